import { Button, Drawer, Tag } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ImportEntry } from '../../../contract/data/imports/index.ts';
import { useCall } from '../../client/api/index.ts';
import { GET_DATA_PATH } from '../../client/filter/index.ts';
import { formatDateTime, formatNumber, formatSpan, MISSING } from '../../client/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { EmptyState, FailedState, LoadingState } from '../../ui/states.tsx';
import { CoverageChart } from './CoverageChart.tsx';
import { CoversDialog } from './CoversDialog.tsx';
import './imports.css';
import { StoredReport } from './StoredReport.tsx';
import { UndoDialog } from './UndoDialog.tsx';

type Task = 'report' | 'covers' | 'undo';

function ReportDrawer({ id, onClose }: { id: number; onClose: () => void }) {
  const { t } = useTranslation();
  const { data, failure, refetch } = useCall('importReport', { id }, { quiet: true });
  return (
    <Drawer isOpen size="min(960px, 92vw)" title={t('imports.history.reportOf', { id })} onClose={onClose}>
      <div className="import-drawer">
        {data ? (
          <StoredReport report={data} />
        ) : failure ? (
          <FailedState failure={failure} onRetry={refetch} />
        ) : (
          <LoadingState />
        )}
      </div>
    </Drawer>
  );
}

function EntryRow({ entry, onTask }: { entry: ImportEntry; onTask: (task: Task) => void }) {
  const { t } = useTranslation();
  const { id, files, datasets, covers, undoneAt } = entry;
  const action = (task: Task, icon: 'document' | 'calendar' | 'undo') => (
    <Button
      variant="minimal"
      size="small"
      icon={icon}
      text={t(`imports.history.${task}`)}
      onClick={() => onTask(task)}
    />
  );
  return (
    <tr className={undoneAt === null ? undefined : 'muted'}>
      <td className="number">{id}</td>
      <td title={entry.user ?? undefined}>{formatDateTime(entry.createdAt)}</td>
      <td className="import-names ellipsis" title={files.join('\n')}>
        {files.join(', ') || MISSING}
      </td>
      <td className="import-names ellipsis" title={datasets.join('\n')}>
        {datasets.join(', ') || MISSING}
      </td>
      <td>
        {formatSpan(covers?.from ?? entry.from, covers?.to ?? entry.to)}{' '}
        {covers && <Tag minimal>{t('imports.history.corrected')}</Tag>}
      </td>
      <td className="number">{formatNumber(entry.imported)}</td>
      <td className="number">{formatNumber(entry.read - entry.imported)}</td>
      <td className="number">{formatNumber(entry.replaced)}</td>
      <td className="row-actions">
        {undoneAt !== null && (
          <Tag minimal htmlTitle={formatDateTime(undoneAt)}>
            {t('imports.history.undone')}
          </Tag>
        )}
        {undoneAt === null && files.length > 0 && (
          <>
            {action('report', 'document')}
            {action('covers', 'calendar')}
            {action('undo', 'undo')}
          </>
        )}
      </td>
    </tr>
  );
}

function History({ entries }: { entries: ImportEntry[] }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState<{ task: Task; id: number }>();
  const entry = entries.find(({ id }) => id === open?.id);
  const close = (): void => setOpen(undefined);
  return (
    <Panel title={t('imports.history.imports')}>
      <div className="plain-table-scroll">
        <table className="plain-table">
          <thead>
            <tr>
              <th className="number">#</th>
              <th>{t('imports.history.when')}</th>
              <th>{t('imports.history.files')}</th>
              <th>{t('imports.history.dataset')}</th>
              <th>{t('imports.dates')}</th>
              <th className="number">{t('imports.counts.imported')}</th>
              <th className="number">{t('imports.history.setAside')}</th>
              <th className="number">{t('imports.counts.replaced')}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {entries.map((row) => (
              <EntryRow key={row.id} entry={row} onTask={(task) => setOpen({ task, id: row.id })} />
            ))}
          </tbody>
        </table>
      </div>
      {entry && open?.task === 'report' && <ReportDrawer id={entry.id} onClose={close} />}
      {entry && open?.task === 'covers' && <CoversDialog entry={entry} onClose={close} />}
      {entry && open?.task === 'undo' && <UndoDialog entry={entry} entries={entries} onClose={close} />}
    </Panel>
  );
}

export function HistoryPage() {
  const { t } = useTranslation();
  const { data: entries, failure, refetch } = useCall('imports', {}, { quiet: true });
  const importButton = <LinkButton intent="primary" icon="import" to="/my-database/import" text={t('imports.title')} />;
  return (
    <Page title={t('imports.history.title')} actions={entries?.length ? importButton : undefined}>
      {!entries && (failure ? <FailedState failure={failure} onRetry={refetch} /> : <LoadingState />)}
      {entries?.length === 0 && (
        <EmptyState icon="history" title={t('imports.history.emptyTitle')} description={t('imports.history.emptyHint')}>
          {importButton}
          <LinkButton icon="cloud-download" to={GET_DATA_PATH} text={t('getData.title')} />
        </EmptyState>
      )}
      {entries && entries.length > 0 && <History entries={entries} />}
      {entries?.some(({ undoneAt }) => undoneAt === null) && <CoverageChart />}
    </Page>
  );
}

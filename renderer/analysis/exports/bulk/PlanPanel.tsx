import { Button, Callout } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_BULK_FILES } from '../../../../contract/desktop/index.ts';
import { useCall } from '../../../client/api/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { useWorkspaceInfo } from '../../../client/workspace.ts';
import { showPanel } from '../../../client/desktop-hooks.ts';
import { host } from '../../../client/host/index.ts';
import { formatNumber } from '../../../client/format.ts';
import { Panel } from '../../../ui/Page.tsx';
import { FailedState } from '../../../ui/states.tsx';
import { toastFailure } from '../../../client/toast.ts';
import { DoubtNotes } from '../index.ts';
import { planFiles, type BulkChoice } from './plan.ts';

/** Shows the files and their record counts before anything is written. `children` are the options. */
export function PlanPanel({ choice, children }: { choice: BulkChoice; children: ReactNode }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [isSaving, setSaving] = useState(false);
  const prefix = useWorkspaceInfo()?.sample ? t('bulk.sampleFilePrefix') : t('bulk.filePrefix');
  const { filter, split, format } = choice;
  const { data, dataInput, isStale, failure, refetch } = useCall(
    'query',
    { filter, by: split, sort: { by: 'key', direction: 'asc' }, page: { offset: 0, limit: MAX_BULK_FILES } },
    { quiet: true },
  );

  const records = data?.total.records ?? 0;
  const answered = { ...choice, split: dataInput?.by ?? [] };
  const groups = answered.split.length > 0 ? data?.rows : data && [{ keys: [], figures: data.total }];
  const files = records > 0 ? planFiles(answered, groups ?? [], prefix, locale) : [];
  const fileCount = answered.split.length > 0 ? (data?.groupCount ?? 0) : files.length;
  const isTooMany = fileCount > MAX_BULK_FILES;

  const save = (): void => {
    setSaving(true);
    host
      .saveExports(files.map(({ request, fileName }) => ({ request, fileName })))
      .then((isQueued) => isQueued && showPanel('downloads'), toastFailure)
      .finally(() => setSaving(false));
  };

  return (
    <Panel title={t('bulk.files')} className="bulk-plan">
      <div className="bulk-options">{children}</div>
      {failure && <FailedState failure={failure} onRetry={refetch} />}
      <ul aria-label={t('bulk.files')} aria-busy={isStale}>
        {!isTooMany &&
          files.map(({ fileName, records: count }, index) => (
            <li key={index} title={fileName}>
              <span className="ellipsis">{`${fileName}.${format}`}</span>
              <span className="number muted">{formatNumber(count)}</span>
            </li>
          ))}
      </ul>
      <div className="bulk-total">
        <DoubtNotes filter={filter} />
        {isTooMany && <Callout intent="warning">{t('bulk.tooMany', { most: MAX_BULK_FILES })}</Callout>}
        {data && records === 0 && <Callout>{t('bulk.noRecords')}</Callout>}
        <output aria-busy={isStale}>
          {data && `${t('common.records', { count: records })} · ${t('bulk.fileCount', { count: fileCount })}`}
        </output>
        <Button
          intent="primary"
          size="large"
          icon="export"
          text={host.kind === 'desktop' ? t('bulk.exportToFolder') : t('bulk.export')}
          disabled={files.length === 0 || isTooMany || isStale || filter.period !== undefined || failure !== undefined}
          loading={isSaving}
          onClick={save}
        />
      </div>
    </Panel>
  );
}

import { Button, SegmentedControl } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { toHttpRequest } from '../../../contract/core/request.ts';
import {
  importCalls,
  SET_ASIDE_KINDS,
  type FileReport,
  type SetAsideKind,
} from '../../../contract/data/imports/index.ts';
import { useCall } from '../../client/api/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { host } from '../../client/host/index.ts';
import { formatNumber } from '../../client/format.ts';
import { Panel } from '../../ui/Page.tsx';
import { FailedState } from '../../ui/states.tsx';
import { toastFailure } from '../../client/toast.ts';
import { fileTitle } from './report-parts.tsx';

const PAGE_SIZE = 50;
const CELL_DIVIDER = ' │ ';
const COUNT_OF = { rejected: 'rejected', totals: 'totalsRows', duplicate: 'duplicates' } as const;

export function SetAsideRows({ importId: id, files }: { importId: number; files: FileReport[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const countOf = (kind: SetAsideKind): number =>
    files.reduce((sum, { counts }) => sum + (counts?.[COUNT_OF[kind]] ?? 0), 0);
  const kinds = SET_ASIDE_KINDS.filter((kind) => countOf(kind) > 0);
  const [{ kind, offset }, setPage] = useState({ kind: kinds[0], offset: 0 });
  const page = useCall('setAsideRows', kind ? { id, kind, offset, limit: PAGE_SIZE } : null, { quiet: true });
  if (!kind) return null;

  const total = countOf(kind);
  const download = (): void => {
    const { url } = toHttpRequest(importCalls.setAsideFile, { id, kind, language: locale });
    host
      .saveFile(url, `${t('imports.setAside.fileName', { id, kind: t(`imports.counts.${COUNT_OF[kind]}`) })}.csv`)
      .catch(toastFailure);
  };
  const turn = (icon: 'chevron-left' | 'chevron-right', label: string, to: number) => (
    <Button
      variant="minimal"
      size="small"
      icon={icon}
      aria-label={label}
      disabled={to < 0 || to >= total}
      onClick={() => setPage({ kind, offset: to })}
    />
  );
  return (
    <Panel
      title={t('imports.setAside.title')}
      hint={t(`imports.countHints.${COUNT_OF[kind]}`)}
      busy={page.isStale}
      actions={
        <>
          <SegmentedControl
            size="small"
            value={kind}
            options={kinds.map((value) => ({
              value,
              label: `${t(`imports.counts.${COUNT_OF[value]}`)} ${formatNumber(countOf(value))}`,
            }))}
            onValueChange={(value) => setPage({ kind: kinds.find((known) => known === value), offset: 0 })}
          />
          <Button variant="minimal" icon="download" text={t('imports.setAside.download')} onClick={download} />
        </>
      }
      footer={
        total > PAGE_SIZE && (
          <div className="toolbar">
            {turn('chevron-left', t('imports.setAside.previous'), offset - PAGE_SIZE)}
            {`${formatNumber(offset + 1)}–${formatNumber(Math.min(offset + PAGE_SIZE, total))} / ${formatNumber(total)}`}
            {turn('chevron-right', t('imports.setAside.next'), offset + PAGE_SIZE)}
          </div>
        )
      }
    >
      {page.failure && <FailedState failure={page.failure} onRetry={page.refetch} />}
      <div className="plain-table-scroll">
        <table className="plain-table import-set-aside">
          <thead>
            <tr>
              {files.length > 1 && <th>{t('imports.setAside.file')}</th>}
              <th className="number">{t('imports.setAside.line')}</th>
              <th>{t('imports.setAside.reason')}</th>
              <th>{t('imports.setAside.cells')}</th>
            </tr>
          </thead>
          <tbody>
            {page.data?.rows.map(({ fileIndex, line, reason, cells }, index) => {
              const [file, text] = [files[fileIndex], cells.filter(Boolean).join(CELL_DIVIDER)];
              return (
                <tr key={index}>
                  {files.length > 1 && <td>{file && fileTitle(file)}</td>}
                  <td className="number">{line}</td>
                  <td>{translateMessage(reason, locale)}</td>
                  <td className="muted ellipsis" title={text}>
                    {text}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}

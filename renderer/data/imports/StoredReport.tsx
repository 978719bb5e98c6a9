import { Tag } from '@blueprintjs/core';
import type { FileReport, ImportReport } from '../../../contract/data/imports/index.ts';
import { Panel } from '../../ui/Page.tsx';
import { Encoding } from './Encoding.tsx';
import { useFieldLabel } from './field-labels.ts';
import { Reconciled } from './Reconciled.tsx';
import { Remembered } from './Remembered.tsx';
import { Counts, fileTitle, Summary, Warnings } from './report-parts.tsx';
import { SetAsideRows } from './SetAsideRows.tsx';

function Mapping({ file }: { file: FileReport }) {
  const fieldLabel = useFieldLabel();
  return (
    <div className="import-mapping toolbar">
      {file.fields.map(({ field, column, constant, scale }) => (
        <Tag key={field} minimal>
          <span className="muted">{fieldLabel(field)}</span> {column === null ? `= ${constant ?? ''}` : `← ${column}`}
          {scale !== 1 && ` × ${scale}`}
        </Tag>
      ))}
    </div>
  );
}

/** What an import stored, how it read each file, and the rows that it set aside. */
export function StoredReport({ report }: { report: ImportReport }) {
  const { importId, summary, files, skipped } = report;
  return (
    <>
      {summary && <Summary summary={summary} />}
      <Remembered files={files} />
      {files.map((file) => (
        <Panel
          key={file.key}
          title={fileTitle(file)}
          hint={[file.dataset?.name, file.layout].filter(Boolean).join(' · ')}
        >
          <Mapping file={file} />
          <Encoding file={file} />
          {file.reconciliation && <Reconciled reconciliation={file.reconciliation} />}
          {file.counts && <Counts counts={file.counts} />}
          <Warnings warnings={file.warnings} />
        </Panel>
      ))}
      <Warnings warnings={skipped.map(({ reason }) => reason)} />
      {importId !== null && <SetAsideRows key={importId} importId={importId} files={files} />}
    </>
  );
}

import { useMemo, useState, type CSSProperties } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileReport, ImportField } from '../../../contract/data/imports/index.ts';
import { InTurn } from '../../ui/turns.ts';
import { useFieldLabel } from './field-labels.ts';
import { FieldSelect } from './FieldSelect.tsx';
import './preview.css';

const ROWS_SHOWN = 10;
const WIDTH = { least: 156, most: 312, character: 7, padding: 16, lines: 56 };

interface PreviewProps {
  file: FileReport;
  onMap: (column: string, field: ImportField | null) => void;
}

function fieldOf(file: FileReport, column: string): ImportField | undefined {
  return file.fields.find((source) => source.column === column)?.field;
}

function ColumnHead({ file, column, onMap }: PreviewProps & { column: string }) {
  const { t } = useTranslation();
  const fieldLabel = useFieldLabel();
  const field = fieldOf(file, column);
  const doubt = field ? undefined : file.doubtful.find((doubtful) => doubtful.column === column);
  const isSpread = file.spreadColumns.includes(column);
  return (
    <div className="import-column" data-state={field || isSpread ? 'read' : doubt ? 'doubtful' : 'unread'}>
      {isSpread ? (
        <span className="import-column-spread ellipsis">{t('imports.spreadColumn')}</span>
      ) : (
        <FieldSelect
          label={t('imports.fieldOf', { column })}
          none={doubt ? t('imports.maybe', { field: fieldLabel(doubt.field) }) : t('imports.notRead')}
          value={field}
          onChange={(chosen) => onMap(column, chosen)}
        />
      )}
      <span className="import-column-name ellipsis" title={column}>
        {column}
      </span>
    </div>
  );
}

/** Each column with its place in the table. It is as wide as its longest cell, within limits. */
function laidOut({ columns, preview, ...file }: FileReport) {
  let end = WIDTH.lines;
  return columns.map((name, index) => {
    const longest = Math.max(name.length, ...preview.map(({ cells }) => cells[index]?.length ?? 0));
    const width = Math.min(WIDTH.most, Math.max(WIDTH.least, longest * WIDTH.character + WIDTH.padding));
    const isRead = file.fields.some(({ column }) => column === name) || file.spreadColumns.includes(name);
    return { name, index, isRead, width, start: end, end: (end += width) };
  });
}

/** The file's first rows, with the field that each column is read as above it. Only the columns near the screen are drawn. */
export function PreviewTable({ file, onMap }: PreviewProps) {
  const { t } = useTranslation();
  const [left, setLeft] = useState(0);
  const columns = useMemo(() => laidOut(file), [file]);
  // One more on each side, so that the Tab key always has a list to go on to.
  const reach = 2 * WIDTH.most;
  const near = columns.filter(({ start, end }) => end > left - reach && start < left + window.screen.width + reach);
  return (
    <div
      className="import-preview"
      role="region"
      aria-label={t('imports.firstRows')}
      tabIndex={0}
      style={{ '--rows': Math.min(file.preview.length, ROWS_SHOWN) } as CSSProperties}
      onScroll={({ currentTarget: { scrollLeft } }) => setLeft(scrollLeft - (scrollLeft % WIDTH.most))}
    >
      <table style={{ width: columns.at(-1)?.end }}>
        <thead>
          <tr>
            <td style={{ width: WIDTH.lines }} />
            <td style={{ width: (near[0]?.start ?? WIDTH.lines) - WIDTH.lines }} />
            {near.map(({ name, width }) => (
              <th key={name} scope="col" style={{ width }}>
                <InTurn>
                  <ColumnHead file={file} column={name} onMap={onMap} />
                </InTurn>
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          <InTurn>
            {file.preview.map(({ line, cells }) => (
              <tr key={line}>
                <th scope="row">{line}</th>
                <td />
                {near.map(({ name, index, isRead }) => (
                  <td key={name} title={cells[index]} data-unread={isRead ? undefined : true}>
                    {cells[index]}
                  </td>
                ))}
                <td />
              </tr>
            ))}
          </InTurn>
        </tbody>
      </table>
    </div>
  );
}

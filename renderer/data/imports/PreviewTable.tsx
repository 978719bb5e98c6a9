import { Cell, Column, ColumnHeaderCell, RenderMode, RowHeaderCell, Table } from '@blueprintjs/table';
import '@blueprintjs/table/lib/css/table.css';
import { useTranslation } from 'react-i18next';
import type { FileReport, ImportField } from '../../../contract/data/imports/index.ts';
import { InTurn } from '../../ui/turns.ts';
import { useFieldLabel } from './field-labels.ts';
import { FieldSelect } from './FieldSelect.tsx';

const ROW_HEIGHT = 22;
const HEADER_HEIGHT = 84;
const ROWS_SHOWN = 10;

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

/** The file's first rows, with the field that each column is read as above it. */
export function PreviewTable({ file, onMap }: PreviewProps) {
  const { preview, columns } = file;
  const isRead = columns.map((column) => fieldOf(file, column) !== undefined || file.spreadColumns.includes(column));
  return (
    <div
      className="import-preview"
      style={{ height: HEADER_HEIGHT + ROW_HEIGHT * Math.min(preview.length, ROWS_SHOWN) }}
    >
      <InTurn>
        <Table
          key={file.key}
          numRows={preview.length}
          defaultColumnWidth={156}
          defaultRowHeight={ROW_HEIGHT}
          enableRowResizing={false}
          renderMode={RenderMode.BATCH}
          selectionModes={[]}
          cellRendererDependencies={[file]}
          rowHeaderCellRenderer={(row) => <RowHeaderCell name={String(preview[row]?.line ?? '')} />}
        >
          {columns.map((column, index) => (
            <Column
              key={column}
              id={column}
              columnHeaderCellRenderer={() => (
                <ColumnHeaderCell>
                  <div className="import-column-room">
                    <InTurn>
                      <ColumnHead file={file} column={column} onMap={onMap} />
                    </InTurn>
                  </div>
                </ColumnHeaderCell>
              )}
              cellRenderer={(row) => (
                <Cell className={isRead[index] ? undefined : 'import-cell-unread'} tooltip={preview[row]?.cells[index]}>
                  {preview[row]?.cells[index]}
                </Cell>
              )}
            />
          ))}
        </Table>
      </InTurn>
    </div>
  );
}

import { Cell, Column, ColumnHeaderCell, FocusMode, RenderMode, Table, type Region } from '@blueprintjs/table';
import { useMemo, useState, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { COMPANY_FIELDS, isOneOf } from '../../../contract/trade/fields.ts';
import { coverageOfFigure } from '../../../contract/trade/figures.ts';
import { formatPercent } from '../../client/format.ts';
import { isCopyKey, widthForNumber } from '../../ui/grid/index.ts';
import { LowCoverageMark, MixedMark } from '../panels/index.ts';
import { exactText, figureText, heatOf } from '../../../presentation/pivot/figures.ts';
import type { Range, Sheet, SheetColumn } from '../../../presentation/pivot/sheet.ts';
import '@blueprintjs/table/lib/css/table.css';

const ROW_HEIGHT = 24;
const HEADER_LINE = 18;
const ROWS_IN_SIGHT = 13;
/** A scroll bar, and the header's padding. */
const MARGINS = 28;

/** About as wide as the text, of which a Chinese character takes two letters' room. */
const widthForText = (text: string): number => text.replace(/[^ -\u2e7f]/gu, '..').length * 6.8 + 22;

function widthsOf(sheet: Sheet, newLabel: string): number[] {
  const largest = sheet.layout.values.map(() => 0);
  for (const { values } of sheet.pivot.cells) {
    for (const [index, figure] of values.entries()) {
      if (typeof figure === 'number') largest[index] = Math.max(largest[index] ?? 0, Math.abs(figure));
    }
  }
  const names = sheet.layout.down.map((field, depth) => {
    const texts = [sheet.fieldNames[depth], ...sheet.rows.map((row) => row.names[depth])];
    const widest = texts.reduce((most, text = '') => Math.max(most, widthForText(text)), 80);
    // The names are frozen, and must leave the figures room.
    return Math.min(widest, (isOneOf(COMPANY_FIELDS, field) ? 300 : 240) - sheet.layout.down.length * 25);
  });
  const figures = sheet.columns.map(({ value, valueIndex, title, names: headers }) =>
    Math.max(
      widthForNumber(figureText(-(largest[valueIndex] ?? 0), value, newLabel)),
      ...[title, ...headers].map((text) => Math.min(widthForText(text), 160)),
    ),
  );
  return [...names, ...figures].map(Math.round);
}

/** A range that holds only names stands for their whole rows. */
function rangeOf(sheet: Sheet, { rows, cols }: Region): Range {
  const frozen = sheet.layout.down.length;
  const { whole } = sheet;
  return {
    rows: rows ?? whole.rows,
    columns: cols && cols[1] >= frozen ? [Math.max(cols[0] - frozen, 0), cols[1] - frozen] : whole.columns,
  };
}

/** Moves the table's one tab stop to the part that scrolls. Its keys still reach the table, which is around it. */
function focusOnScroller(frame: HTMLElement | null): void {
  frame?.querySelector('.bp6-table-container')?.setAttribute('tabindex', '-1');
  frame?.querySelector('.bp6-table-quadrant-main .bp6-table-quadrant-scroll-container')?.setAttribute('tabindex', '0');
}

interface PivotGridProps {
  sheet: Sheet;
  heat: boolean;
  onSelect: (range: Range | undefined) => void;
  onCopy: () => void;
  /** Opens the records of the selected cell. */
  onOpen: () => void;
}

export function PivotGrid({ sheet, heat, onSelect, onCopy, onOpen }: PivotGridProps) {
  const { t } = useTranslation();
  const newLabel = t('views.new');
  const tint = useMemo(() => (heat ? heatOf(sheet) : undefined), [sheet, heat]);
  const fitting = useMemo(() => widthsOf(sheet, newLabel), [sheet, newLabel]);
  const [resized, setResized] = useState<Record<number, number>>({});
  const widths = useMemo(() => fitting.map((width, index) => resized[index] ?? width), [fitting, resized]);
  const { down, across } = sheet.layout;

  const nameCell = (row: number, depth: number) => {
    const [line, above] = [sheet.rows[row], sheet.rows[row - 1]];
    const repeats =
      depth < down.length - 1 &&
      line?.path.length !== depth &&
      line?.path.slice(0, depth + 1).every((key, at) => key === above?.path[at]);
    const kind = line?.isTotal ? 'pivot-total' : repeats ? 'pivot-repeat' : '';
    return (
      <Cell className={`pivot-name ${kind}`} tooltip={line?.names[depth]}>
        {line?.names[depth]}
      </Cell>
    );
  };
  const figureCell = (row: number, column: SheetColumn) => {
    const cell = sheet.cellAt(row, column);
    const coverage = cell && coverageOfFigure(cell, column.value.measure);
    return (
      <Cell
        className={`number ${sheet.rows[row]?.isTotal || column.isTotal ? 'pivot-total' : ''}`}
        style={{ background: tint?.(row, column) }}
        tooltip={[
          exactText(sheet.figureAt(row, column), column.value, newLabel),
          typeof coverage === 'number' && t('views.coverageOf', { share: formatPercent(coverage) }),
        ]
          .filter(Boolean)
          .join(' · ')}
      >
        <>
          {sheet.isWeak(row, column) && <LowCoverageMark />}
          {sheet.isMixed(row, column) ? <MixedMark /> : figureText(sheet.figureAt(row, column), column.value, newLabel)}
        </>
      </Cell>
    );
  };
  const header = (lines: string[], className: string) => (
    <ColumnHeaderCell>
      <div className={`pivot-header ${className}`} title={lines.filter(Boolean).join(' · ')}>
        {lines.map((line, index) => (
          <span key={index} className="ellipsis">
            {line}
          </span>
        ))}
      </div>
    </ColumnHeaderCell>
  );

  // Blueprint would keep Tab inside the table for ever, and use Enter to move down.
  const onKeyDownCapture = (event: KeyboardEvent): void => {
    const act = isCopyKey(event.nativeEvent) ? onCopy : event.key === 'Enter' ? onOpen : undefined;
    if (act ?? event.key === 'Tab') event.stopPropagation();
    if (!act) return;
    event.preventDefault();
    act();
  };
  const height = Math.min(sheet.rows.length, ROWS_IN_SIGHT) * ROW_HEIGHT + (across.length + 1) * HEADER_LINE + MARGINS;
  return (
    <div
      ref={focusOnScroller}
      className="pivot-grid"
      style={{ height }}
      onKeyDownCapture={onKeyDownCapture}
      onDoubleClick={({ target }) => (target as Element).closest('.bp6-table-cell') && onOpen()}
    >
      <Table
        numRows={sheet.rows.length}
        numFrozenColumns={down.length}
        columnWidths={widths}
        defaultRowHeight={ROW_HEIGHT}
        enableRowHeader={false}
        enableRowResizing={false}
        focusMode={FocusMode.CELL}
        renderMode={RenderMode.NONE}
        cellRendererDependencies={[sheet, tint]}
        onColumnWidthChanged={(index, width) => setResized({ ...resized, [index]: width })}
        onSelection={(regions) => {
          const last = regions.at(-1);
          onSelect(last && rangeOf(sheet, last));
        }}
      >
        {[
          ...sheet.fieldNames.map((name, depth) => (
            <Column
              key={`name ${depth}`}
              columnHeaderCellRenderer={() => header([...across.map(() => ''), name], '')}
              cellRenderer={(row) => nameCell(row, depth)}
            />
          )),
          ...sheet.columns.map((column, index) => (
            <Column
              key={index}
              columnHeaderCellRenderer={() => header([...column.names, column.title], 'number')}
              cellRenderer={(row) => figureCell(row, column)}
            />
          )),
        ]}
      </Table>
    </div>
  );
}

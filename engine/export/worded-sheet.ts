import type { Table } from '../../contract/analysis/indicators/table.ts';
import type { Reader } from '../query/index.ts';
import { widthOf } from './cell-text.ts';
import { CELL_KINDS, sheetOfRows, type Sheet } from './sheet.ts';

const MAX_WIDTH = 70;

/** The table of an indicator or of a report's section. `mark` is a column that says the same in every row. */
export function wordedSheet(
  reader: Reader,
  title: string,
  { columns, rows }: Table,
  mark?: { header: string; text: string },
): Sheet {
  const sized = columns.map(({ name, header, kind }, index) => {
    const content = rows.reduce((most, { cells }) => Math.max(most, widthOf(String(cells[index] ?? ''))), 0);
    const needed = kind === 'text' ? content + 2 : kind === 'money' || kind === 'gain' || kind === 'amount' ? 20 : 12;
    return { name, header, kind: CELL_KINDS[kind], width: Math.min(MAX_WIDTH, Math.max(needed, widthOf(header) + 4)) };
  });
  return sheetOfRows(
    reader,
    title,
    mark ? [...sized, { name: 'remark', header: mark.header, kind: 'text', width: 24 }] : sized,
    rows.map(({ cells }) => (mark ? [...cells, mark.text] : cells)),
  );
}

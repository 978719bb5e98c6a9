import { untyped } from '../read/spool.ts';
import type { Scratch } from '../scratch.ts';
import { looksLikeCountry } from '../values/countries.ts';
import { looksLikeNumber } from '../values/numbers.ts';
import type { Row } from './header.ts';
import { readRows, type Table } from './table.ts';
import { surelyIs } from './value-kinds.ts';

const TAIL_ROWS = 60;
const MARK = /^[([]?(\d\d?)[.)\]]?$/;
const OPENS_A_NOTE =
  /^((provisional|preliminary|estimated?|estimates|revised|(in|ex)clud(es|ing)|source|note|figures|values|amounts|data (are|is|for|from))\b|注|包括|包含|不含|不包括|初步|估计|修订|数据[为来截])/i;

const filled = ({ cells }: Row): string[] => [...new Set(cells.filter(Boolean))].map(untyped);
const beginsWithNumber = (row: Row): boolean => looksLikeNumber(filled(row)[0] ?? '');

export function isNote(row: Row): boolean {
  const cells = filled(row);
  return cells.length <= 3 && cells.some((cell) => /\p{L}/u.test(cell)) && !cells.slice(1).some(looksLikeNumber);
}

/**
 * The last rows, if they count 1, 2, 3 and each have one text. "1 | Green tea" may be a dollar of tea, so something
 * more must set them apart from the table. `tail` ends with the sheet.
 */
function numberedIn(tail: Row[], { columns }: Table): Row[] {
  const numberOf = (row: Row): number => Number(MARK.exec(filled(row)[0] ?? '')?.[1]);
  const start = tail.findLastIndex((row) => numberOf(row) === 1);
  const [above, first] = [tail[start - 1], tail[start]];
  if (!above || !first) return [];
  const run = tail.slice(start).filter((row) => !isNote(row) || beginsWithNumber(row));
  const isMarkedText = (row: Row, place: number): boolean =>
    numberOf(row) === place + 1 && isNote(row) && filled(row).length === 2 && !looksLikeCountry(filled(row)[1] ?? '');
  if (!run.every(isMarkedText)) return [];

  const [mark = ''] = filled(first);
  const column = columns[first.cells.findLastIndex(Boolean)];
  const isOfTable = (cell: string): boolean => !run.some(({ cells }) => cells.includes(cell));
  const holdsNumbers = column && surelyIs({ ...column, values: column.values.filter(isOfTable) }, 'number');
  const isAfterGap = first.line > above.line + 1 && !above.cells.some((cell) => cell.includes('\n'));
  const isApart =
    isAfterGap ||
    /^(notes?|footnotes?|备?注释?)[:：]?$/i.test(filled(above).join()) ||
    !/^\d+$/.test(mark) ||
    holdsNumbers ||
    run.some((row) => OPENS_A_NOTE.test(filled(row)[1] ?? ''));
  return isApart ? run : [];
}

export interface Notes {
  /** The lines of text below the last figure. */
  rows: Row[];
  /** Those whose number could be taken for an amount. */
  numbered: Row[];
}

export async function notesOf(scratch: Scratch, table: Table): Promise<Notes> {
  const { grid, isData, preview } = table;
  const last = `SELECT line FROM ${grid.table} WHERE ${isData} ORDER BY line DESC LIMIT ${TAIL_ROWS}`;
  const tail = await readRows(scratch, grid, `line IN (${last})`, TAIL_ROWS);
  const numbered = numberedIn(tail, table);
  // Where the amount comes first, every row has the shape of a numbered note.
  const looksLikeNotes = preview.slice(0, 1).some((row) => isNote(row) && beginsWithNumber(row));
  const hasFigure = (row: Row): boolean =>
    !isNote(row) || (looksLikeNotes && beginsWithNumber(row) && !numbered.includes(row));
  return { rows: tail.slice(tail.findLastIndex(hasFigure) + 1), numbered };
}

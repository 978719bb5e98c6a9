import { untyped } from '../read/spool.ts';
import type { Scratch } from '../scratch.ts';
import { looksLikeCountry } from '../values/countries.ts';
import { looksLikeDate } from '../values/dates.ts';
import { looksLikeNumber, WITHHELD_PATTERN } from '../values/numbers.ts';
import { BLANK_PATTERN } from '../values/text.ts';
import { readHeader } from './header-words.ts';
import type { Row } from './header.ts';
import { statementsIn } from './statements.ts';
import { readRows, type Table } from './table.ts';
import { surelyIs } from './value-kinds.ts';

const TAIL_ROWS = 60;
const HIGHEST_FIRST_NOTE = 9;
const NOTES_HEADING = /^(notes?|footnotes?|备?注释?)[:：]?$/i;
const MARK = /^[([]?(\d\d?)[.)\]]?$/;
/** Goods and companies begin alike: "Note books", "Source Trading", 注射器, 初步加工的羊毛. */
const OPENS_A_NOTE =
  /^((provisional|preliminary|estimated?|estimates|revised|(in|ex)clud(es|ing)|values|amounts|(data|figures) (are|is|for|from|in|(in|ex)clude))\b|(source|note)s? ?[:：]|注释?[:：]|包括|包含|不含|不包括|初步(数|统计|核算|估|$)|估计|修订|数据[为来截])/i;
const OPENS_A_UNIT = /^((in|all|units?|value|weights?|figures|expressed)\b|单位|金额|数量|重量|以)/i;
const STANDS_FOR_A_FIGURE = new RegExp(`^(${WITHHELD_PATTERN}|${BLANK_PATTERN}|保密)$`, 'i');

const filled = ({ cells }: Row): string[] => [...new Set(cells.filter(Boolean))].map(untyped);
const beginsWithNumber = (row: Row): boolean => looksLikeNumber(filled(row)[0] ?? '');

export function isNote(row: Row): boolean {
  const cells = filled(row);
  return cells.length <= 3 && cells.some((cell) => /\p{L}/u.test(cell)) && !cells.slice(1).some(looksLikeNumber);
}

/** Whether its text says what the figures are in, unlike "Paper in thousands" or a cell of a column of units. */
function statesUnit(row: Row, tail: Row[]): boolean {
  const text = filled(row).slice(1).join(', ');
  if (statementsIn(text).length === 0) return false;
  const at = row.cells.findLastIndex(Boolean);
  const isOfColumn = tail.some(({ line, cells }) => line < row.line && statementsIn(cells[at] ?? '').length > 0);
  return OPENS_A_UNIT.test(text) || (readHeader(text).unknown === 0 && !isOfColumn);
}

const isCellOfData = (text: string): boolean =>
  looksLikeCountry(text) || looksLikeDate(text) || STANDS_FOR_A_FIGURE.test(text);

const numberOf = (row: Row): number => Number(MARK.exec((filled(row)[0] ?? '').normalize('NFKC'))?.[1]);

/** The last rows that count upwards, as 2, 3, 4, and each have one text. */
function countingIn(tail: Row[]): Row[] {
  const rows = tail.slice(1).filter((row) => !isNote(row) || beginsWithNumber(row));
  const breaksCount = (row: Row, at: number): boolean => {
    const next = rows[at + 1];
    const counts = numberOf(row) >= 1 && (!next || numberOf(next) === numberOf(row) + 1);
    return !counts || !isNote(row) || filled(row).length !== 2 || isCellOfData(filled(row)[1] ?? '');
  };
  return rows.slice(rows.findLastIndex(breaksCount) + 1);
}

/**
 * The notes among the counting rows. "1 | Green tea" may be a dollar of tea, so something more must set them apart from
 * the table. `tail` ends with the sheet, and `headers` are the lines that repeat the header.
 */
function numberedIn(tail: Row[], { columns }: Table, headers: number[]): Row[] {
  const before = (row: Row): Row[] => tail.slice(0, tail.indexOf(row));
  const readsAsNote = (row: Row): boolean => OPENS_A_NOTE.test(filled(row)[1] ?? '') || statesUnit(row, tail);
  const isAfterGap = (row: Row): boolean => {
    const [above, ...earlier] = before(row).reverse();
    if (!above || above.cells.some((cell) => cell.includes('\n'))) return false;
    // Some files have an empty line after every row.
    const steps = earlier.map(({ line }, at) => (earlier[at - 1] ?? above).line - line);
    const spacing = steps.length > 0 ? Math.min(...steps) : 1;
    return row.line > Math.max(above.line, ...headers.filter((line) => line < row.line)) + spacing;
  };

  const opensNotes = (first: Row, at: number, counting: Row[]): boolean => {
    if (numberOf(first) > HIGHEST_FIRST_NOTE) return false;
    const run = counting.slice(at);
    const [mark = ''] = filled(first);
    const hasAmountLike = (form: RegExp): boolean => before(first).some((row) => form.test(filled(row)[0] ?? ''));
    const isPlain = /^\p{Nd}+$/u.test(mark) || (mark.endsWith('.') && hasAmountLike(/^[\d,]{2,}\.$/));
    const mayBeNegative = /^\(\d\)$/.test(mark);
    const above = before(first).slice(-1).flatMap(filled).join();
    if (NOTES_HEADING.test(above) || readsAsNote(first) || !(isPlain || mayBeNegative)) return true;
    // The other signs are too weak for a lone 7.
    if (numberOf(first) > 1 && run.length === 1) return false;

    const column = columns[first.cells.findLastIndex(Boolean)];
    const isOfTable = (cell: string): boolean => !run.some(({ cells }) => cells.includes(cell));
    return (
      isAfterGap(first) ||
      (mayBeNegative && !hasAmountLike(/^\([\d,.]+\)$/)) ||
      (column !== undefined && surelyIs({ ...column, values: column.values.filter(isOfTable) }, 'number')) ||
      (numberOf(first) === 1 && run.some(readsAsNote) && !run.some(isAfterGap))
    );
  };
  const counting = countingIn(tail);
  const start = counting.findIndex(opensNotes);
  return start < 0 ? [] : counting.slice(start);
}

export interface Notes {
  /** The lines of text below the last figure. */
  rows: Row[];
  /** Those whose number could be taken for an amount. */
  numbered: Row[];
}

export async function notesOf(scratch: Scratch, table: Table): Promise<Notes> {
  const { grid, header, isData, preview } = table;
  const last = `SELECT line FROM ${grid.table} WHERE ${isData} ORDER BY line DESC LIMIT ${TAIL_ROWS}`;
  const tail = await readRows(scratch, grid, `line IN (${last})`, TAIL_ROWS);
  const isRepeat = `line > ${tail[0]?.line ?? header.lastLine} AND NOT (${isData})`;
  const headers = tail.slice(-1).some(isNote) ? await readRows(scratch, grid, isRepeat, TAIL_ROWS) : [];
  const numbered = numberedIn(
    tail,
    table,
    headers.map(({ line }) => line),
  );
  // Where the amount comes first, every row has the shape of a numbered note.
  const looksLikeNotes = preview.slice(0, 1).some(beginsWithNumber) && preview.filter(beginsWithNumber).every(isNote);
  const hasFigure = (row: Row): boolean =>
    !isNote(row) || (looksLikeNotes && beginsWithNumber(row) && !numbered.includes(row) && !statesUnit(row, tail));
  return { rows: tail.slice(tail.findLastIndex(hasFigure) + 1), numbered };
}

import { untyped } from '../read/spool.ts';
import { looksLikeNumber } from '../values/numbers.ts';
import type { Row } from './header.ts';
import {
  beginsWithNumber,
  endsAsCompany,
  filled,
  fitsColumn,
  isCellOfData,
  isNote,
  isProse,
  numberOf,
  opensANote,
  statesUnit,
} from './note-signs.ts';
import type { Column } from './table.ts';
import { surelyIs } from './value-kinds.ts';

/*
 * Where the amount comes first, "1 | Green tea" may be a dollar of tea or the first footnote. Some signs settle that
 * alone. Of the weaker ones, one raises a question, and two settle it if one of them lies in the row's words.
 */

const HIGHEST_FIRST_NOTE = 9;
const NOTES_HEADING = /^(notes?|footnotes?|备?注释?)[:：]?$/i;
/** Fewer rows do not show what a table's rows look like. */
const FEWEST_MODELS = 2;
const USUAL_SHARE = 0.6;

export interface Numbered {
  /** Notes whose number could be taken for an amount. */
  numbered: Row[];
  /** Rows that may be such notes, or records. */
  doubtful: Row[];
}

/** The last rows of a table or a block. */
export interface Tail {
  rows: Row[];
  /** The lines among them that repeat the header. */
  headers: number[];
  columns: Column[];
}

const widthOf = ({ cells }: Row): number => cells.filter(Boolean).length;

function hasNoteShape(row: Row): boolean {
  const [mark, text] = filled(row);
  // In "1 | Tea | 1", the second is an amount.
  const hasOneNumber = row.cells.filter((cell) => untyped(cell) === mark).length === 1;
  return numberOf(row) >= 1 && text !== undefined && hasOneNumber && isNote(row) && !isCellOfData(text);
}

const mayOpenNotes = (row: Row): boolean => hasNoteShape(row) && numberOf(row) <= HIGHEST_FIRST_NOTE;
const before = (row: Row, { rows }: Tail): Row[] => rows.slice(0, rows.indexOf(row));
const countsByOne = (run: Row[]): boolean => run.every((row, at) => numberOf(row) - at === numberOf(run[0] ?? row));

/** Other notes must not pass for the table's usual rows. */
const isSuspect = (row: Row): boolean => mayOpenNotes(row) && filled(row).length === 2;
const modelsFor = (row: Row, tail: Tail): Row[] =>
  before(row, tail).filter((each) => filled(each).some(looksLikeNumber) && !isSuspect(each));

/** The row's texts, each with what the rest of its column holds. */
function textsOf(row: Row, tail: Tail): { text: string; column: Column | undefined; above: string[] }[] {
  const models = modelsFor(row, tail);
  const ofNotes = new Set([row, ...tail.rows.filter(isSuspect)].flatMap(({ cells }) => cells));
  return filled(row)
    .slice(1)
    .map((text) => {
      const at = row.cells.map(untyped).indexOf(text);
      const column = tail.columns[at];
      return {
        text,
        column: column && { ...column, values: column.values.filter((cell) => !ofNotes.has(cell)) },
        above: models.map(({ cells }) => cells[at] ?? ''),
      };
    });
}

const readsAsNote = (row: Row, tail: Tail): boolean => opensANote(filled(row)[1] ?? '') || statesUnit(row, tail.rows);

/** The mark is one that an amount could be: "1", "(1)", or "1." among amounts that end in a point. */
function mayBeAmount(row: Row, tail: Tail): boolean {
  const [mark = ''] = filled(row);
  return /^\p{Nd}+$|^\(\d\)$/u.test(mark) || (mark.endsWith('.') && hasAmountLike(/^[\d,]{2,}\.$/, row, tail));
}

const hasAmountLike = (form: RegExp, row: Row, tail: Tail): boolean =>
  before(row, tail).some((each) => form.test(filled(each)[0] ?? ''));

function mayBeNote(row: Row, tail: Tail): boolean {
  if (!hasNoteShape(row)) return false;
  const [first, second] = textsOf(row, tail);
  if (!first) return false;
  const { text, column, above } = first;
  const isWorded = readsAsNote(row, tail) || isProse(text);
  // A comma may have cut a note in two.
  if (second) return isWorded && (second.column && fitsColumn(second.text, second.column)) !== true;
  const isKnown = above.includes(text) || endsAsCompany(text) || (column && fitsColumn(text, column)) === true;
  return isWorded || !isKnown || !mayBeAmount(row, tail);
}

/** The last rows that may be notes, and whose numbers rise. Text with no number may stand among them. */
function risingIn(tail: Tail): Row[] {
  const rows = tail.rows.slice(1).filter((row) => !isNote(row) || numberOf(row) >= 1 || beginsWithNumber(row));
  const breaksRun = (row: Row, at: number): boolean => {
    const next = numberOf(rows[at + 1] ?? row);
    const rises = next >= numberOf(row) && next <= Math.max(HIGHEST_FIRST_NOTE, numberOf(row) + 1);
    return !rises || !mayBeNote(row, tail);
  };
  return rows.slice(rows.findLastIndex(breaksRun) + 1);
}

function isAfterGap(row: Row, tail: Tail): boolean {
  const [above, ...earlier] = before(row, tail).reverse();
  if (!above || above.cells.some((cell) => cell.includes('\n'))) return false;
  // Some files have an empty line after every row.
  const steps = earlier.map(({ line }, at) => (earlier[at - 1] ?? above).line - line);
  const spacing = steps.length > 0 ? Math.min(...steps) : 1;
  return row.line > Math.max(above.line, ...tail.headers.filter((line) => line < row.line)) + spacing;
}

/** Whether one sign alone shows that the notes begin with `first`, which is the first of `run`. */
function hasSureSign(first: Row, run: Row[], tail: Tail): boolean {
  const above = before(first, tail).slice(-1).flatMap(filled).join();
  if (NOTES_HEADING.test(above) || readsAsNote(first, tail) || !mayBeAmount(first, tail)) return true;
  // The other signs are too weak for a lone 7.
  if (!countsByOne(run) || (numberOf(first) > 1 && run.length === 1)) return false;
  const column = textsOf(first, tail).at(-1)?.column;
  return (
    isAfterGap(first, tail) ||
    (filled(first)[0]?.startsWith('(') === true && !hasAmountLike(/^\([\d,.]+\)$/, first, tail)) ||
    (column !== undefined && surelyIs(column, 'number')) ||
    (numberOf(first) === 1 && run.some((row) => readsAsNote(row, tail)) && !run.some((row) => isAfterGap(row, tail)))
  );
}

function verdictOn(first: Row, run: Row[], tail: Tail): 'note' | 'doubtful' | 'record' {
  if (!mayOpenNotes(first)) return 'record';
  if (hasSureSign(first, run, tail)) return 'note';
  const [{ text, column, above } = { text: '', above: [] }] = textsOf(first, tail);
  const fits = column && fitsColumn(text, column);
  const models = modelsFor(first, tail);
  const fuller = models.filter((row) => widthOf(row) > filled(first).length);

  const isMisfit = fits === false;
  const isSentence = isProse(text) && !above.some(isProse);
  const isShort = fuller.length >= Math.max(FEWEST_MODELS, models.length * USUAL_SHARE);
  const counts = models.length >= FEWEST_MODELS && numberOf(first) === 1 && run.length > 1 && countsByOne(run);
  const signs = [isMisfit, isSentence, isShort, counts].filter(Boolean).length;
  if (signs > 1 && (isMisfit || isSentence) && fits !== true) return 'note';
  return signs > 0 ? 'doubtful' : 'record';
}

/** No record follows a note, so the first note or doubt settles the rows after it too. */
export function numberedIn(tail: Tail): Numbered {
  const run = risingIn(tail);
  const verdicts = run.map((row, at) => verdictOn(row, run.slice(at), tail));
  const [doubts = run.length, notes = run.length] = (['doubtful', 'note'] as const).map((verdict) =>
    verdicts.includes(verdict) ? verdicts.indexOf(verdict) : undefined,
  );
  return { numbered: run.slice(notes), doubtful: run.slice(doubts, notes) };
}

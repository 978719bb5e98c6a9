import { textLiteral } from '../../duckdb/index.ts';
import { cellNames } from '../read/spool.ts';
import type { Scratch } from '../scratch.ts';
import type { Row } from './header.ts';
import { beginsWithNumber, isNote, statesUnit } from './note-signs.ts';
import { numberedIn, type Numbered } from './numbered-notes.ts';
import { readRows, type Table } from './table.ts';

const TAIL_ROWS = 60;
const MAX_BLOCKS_WITH_NOTES = 200;
/** A cell that may be a note's number, in any script. */
const MAY_BE_MARK = '\\x01?\\PL?\\pN\\pN?\\PL?';

export interface Notes extends Numbered {
  /** The lines of text below the last figure. */
  rows: Row[];
}

/** The notes at the table's end, or those that end with the line `last`. */
export async function notesOf(scratch: Scratch, table: Table, last?: number): Promise<Notes> {
  const { grid, header, isData, preview, columns } = table;
  const within = last === undefined ? isData : `${isData} AND line <= ${last}`;
  const lines = `SELECT line FROM ${grid.table} WHERE ${within} ORDER BY line DESC LIMIT ${TAIL_ROWS}`;
  const tail = await readRows(scratch, grid, `line IN (${lines})`, TAIL_ROWS);
  const isRepeat = `line > ${tail[0]?.line ?? header.lastLine} AND NOT (${isData})`;
  const headers = tail.slice(-1).some(isNote) ? await readRows(scratch, grid, isRepeat, TAIL_ROWS) : [];
  const { numbered, doubtful } = numberedIn({ rows: tail, columns, headers: headers.map(({ line }) => line) });
  // Where the amount comes first, every row has the shape of a numbered note.
  const looksLikeNotes = preview.slice(0, 1).some(beginsWithNumber) && preview.filter(beginsWithNumber).every(isNote);
  const hasFigure = (row: Row): boolean =>
    !isNote(row) || (looksLikeNotes && beginsWithNumber(row) && !numbered.includes(row) && !statesUnit(row, tail));
  return { rows: tail.slice(tail.findLastIndex(hasFigure) + 1), numbered, doubtful };
}

/** A block or a page may have notes of its own. They end before one of the `labels`, or before a repeated header. */
export async function notesWithin(scratch: Scratch, table: Table, labels: Row[]): Promise<Numbered[]> {
  const { grid, isData, preview } = table;
  const breaks = `(SELECT line FROM ${grid.table} WHERE line > ${preview[0]?.line ?? 0}
    AND line < (SELECT max(line) FROM ${grid.table} WHERE ${isData})
    AND (NOT (${isData}) OR line IN (${[0, ...labels.map(({ line }) => line)].join(', ')})))`;
  if ((await scratch.count(breaks)) === 0) return [];
  const cells = cellNames(grid.width).join(', ');
  const ends = await scratch.rows<{ line: number }>(
    `SELECT DISTINCT own.line FROM ${breaks} AS break ASOF JOIN ${grid.table} AS own ON own.line < break.line
     WHERE len(list_distinct([${cells}])) <= 3 AND regexp_full_match(coalesce(${cells}), ${textLiteral(MAY_BE_MARK)})
     ORDER BY ALL LIMIT ${MAX_BLOCKS_WITH_NOTES}`,
  );
  const found = [];
  for (const { line } of ends) found.push(await notesOf(scratch, table, line));
  return found;
}

import { textLiteral } from '../../duckdb/index.ts';
import { layoutOf, type Layout } from '../layouts/index.ts';
import type { Book, InputFile } from '../read/book.ts';
import { cellNames, untyped, type Grid } from '../read/spool.ts';
import type { Scratch } from '../scratch.ts';
import { isBlank } from '../values/text.ts';
import { readHeader, type Words } from './header-words.ts';
import { findHeader, uniqueNames, type Header, type Row } from './header.ts';

const HEAD_ROWS = 120;
const SAMPLE_ROWS = 600;
const SAMPLE_CELLS = 200_000;
const PREVIEW_ROWS = 50;
const CELL_LENGTH = 500;

export interface Column {
  index: number;
  /** Unique in its table. */
  name: string;
  label: string;
  plainLabel: string;
  words: Words;
  /** Cells from all over the file, one for each sampled row. */
  sample: string[];
  /** The sample's distinct cells, without those that stand for nothing. */
  values: string[];
  isEmpty: boolean;
}

/** A sheet or a file whose header has been found. */
export interface Table {
  file: InputFile;
  book: Book;
  sheet: string | null;
  grid: Grid;
  header: Header;
  columns: Column[];
  /** The condition for the grid's rows of data. */
  isData: string;
  rows: number;
  preview: Row[];
  layout: Layout | undefined;
  /** The lines of text below it, and those of the workbook's sheets that hold no figures. */
  notes: string[];
  about: string[];
  /** The lines of notes that begin with their number. */
  numberedNotes?: number[];
  /** Rows that may be such notes, or records. */
  doubtfulNotes?: Row[];
  /** Its sheet has other tables too. */
  isStacked?: boolean;
  /** The columns from here on have no header and few cells, so a row that reaches them has slipped. */
  overflowsAt: number | null;
}

export async function readRows(scratch: Scratch, grid: Grid, where: string, limit: number): Promise<Row[]> {
  const cells = cellNames(grid.width).map((name) => `coalesce(left(${name}, ${CELL_LENGTH}), '')`);
  return scratch.rows<Row>(
    `SELECT line, [${cells.join(', ')}] AS cells FROM ${grid.table}
     WHERE rowid IN (SELECT rowid FROM ${grid.table} WHERE ${where} ORDER BY line LIMIT ${limit}) ORDER BY line`,
  );
}

/** Leaves out the header wherever it comes again, as it does in files that were pasted together. */
async function dataCondition(scratch: Scratch, grid: Grid, { lastLine, rows }: Header): Promise<string> {
  const repeats = rows.map(({ cells }) => {
    const same = cells.flatMap((cell, index) =>
      cell && index > 0 ? [`c${index} IS NOT DISTINCT FROM ${textLiteral(cell)}`] : [],
    );
    const first = `replace(c0, chr(65279), '') IS NOT DISTINCT FROM ${cells[0] ? textLiteral(cells[0]) : 'NULL'}`;
    return `NOT (${(same.length > 1 ? same.slice(0, 8) : [...same, first]).join(' AND ')})`;
  });
  const [isBelow, isNoRepeat] = [`line > ${lastLine}`, ['true', ...repeats].join(' AND ')];
  // Every later pass over the rows would pay for a test that most files do not need.
  const mayRepeat =
    grid.merges?.length || (await scratch.count(`${grid.table} WHERE ${isBelow} AND NOT (${isNoRepeat})`)) > 0;
  return mayRepeat ? `${isBelow} AND ${isNoRepeat}` : isBelow;
}

export type TableSource = Pick<Table, 'file' | 'book' | 'sheet' | 'grid'>;

export interface Finding {
  /** Column names that the user gave. */
  mapped?: string[];
  withoutLayouts?: boolean;
  /** The table lies within these lines, without the last. */
  from?: number;
  to?: number;
}

export async function profileTable(
  scratch: Scratch,
  source: TableSource,
  { mapped = [], withoutLayouts, from = 0, to }: Finding = {},
): Promise<Table> {
  const { grid, book, sheet } = source;
  const within = `line >= ${from}${to === undefined ? '' : ` AND line < ${to}`}`;
  const head = await readRows(scratch, grid, within, ['parquet', 'json'].includes(book.format) ? 1 : HEAD_ROWS);
  const header = findHeader(head, mapped);
  const layout = withoutLayouts ? undefined : layoutOf(header.plainLabels, book, sheet, header.titles);
  return describeTable(scratch, source, header, `${within} AND ${await dataCondition(scratch, grid, header)}`, layout);
}

function renamed(label: string, layout: Layout | undefined): string {
  const rules = Object.entries(layout?.rename ?? {});
  return rules.reduce((text, [pattern, name]) => text.replace(new RegExp(pattern, 'iu'), name), label);
}

const sampleSize = ({ width }: Grid): number => Math.min(SAMPLE_ROWS, Math.ceil(SAMPLE_CELLS / width));

export async function describeTable(
  scratch: Scratch,
  source: TableSource,
  header: Header,
  isData: string,
  layout: Layout | undefined,
): Promise<Table> {
  const { grid } = source;
  const counts = cellNames(grid.width).map((name) => `count(${name})`);
  const { rows, filled } = await scratch.row<{ rows: number; filled: number[] }>(
    `SELECT count(*)::DOUBLE AS rows, [${counts.join(', ')}]::DOUBLE[] AS filled FROM ${grid.table} WHERE ${isData}`,
  );
  const wanted = sampleSize(grid);
  const spread = `${isData} AND (line <= ${header.lastLine + 20} OR hash(line) % ${Math.ceil((rows + 1) / wanted)} = 0)`;
  const sample = await readRows(scratch, grid, spread, wanted * 2);
  const preview = await readRows(scratch, grid, isData, PREVIEW_ROWS);
  return tableOf({ ...source, header, layout, isData, rows, preview }, sample, filled);
}

/** A sheet whose rows are in memory, as one table. Nothing if they are more than a sample would hold. */
export function smallTable(
  source: TableSource,
  all: Row[],
  { mapped = [], withoutLayouts }: Finding,
): Table | undefined {
  if (all.length >= sampleSize(source.grid)) return undefined;
  const cut = (cell: string): string =>
    cell.length > CELL_LENGTH ? Array.from(cell).slice(0, CELL_LENGTH).join('') : cell;
  const names = cellNames(source.grid.width);
  const shown = all.map(({ line, cells }) => ({ line, cells: names.map((_, index) => cut(cells[index] ?? '')) }));
  const header = findHeader(shown.slice(0, HEAD_ROWS), mapped);
  const layout = withoutLayouts ? undefined : layoutOf(header.plainLabels, source.book, source.sheet, header.titles);
  const data = shown.filter(({ line }) => line > header.lastLine);
  const filled = names.map((_, index) => data.filter(({ cells }) => cells[index]).length);
  const found = { header, layout, isData: 'true', rows: data.length, preview: data.slice(0, PREVIEW_ROWS) };
  return tableOf({ ...source, ...found }, data, filled);
}

/** `filled` counts each column's cells. */
function tableOf(
  found: Omit<Table, 'columns' | 'notes' | 'about' | 'overflowsAt'>,
  sample: Row[],
  filled: number[],
): Table {
  const { header, layout, book, rows, preview } = found;
  const width = Math.max(header.labels.findLastIndex(Boolean), filled.findLastIndex(Boolean)) + 1;
  const labels = Array.from({ length: width }, (_, index) => header.labels[index] ?? '');
  const columns = uniqueNames(labels).map((name, index): Column => {
    const cells = sample.map((row) => row.cells[index] ?? '');
    const label = renamed(labels[index] ?? '', layout);
    const values = [...new Set(cells)].filter((cell) => !isBlank(cell));
    const isEmpty = !filled[index];
    return {
      index,
      name,
      label,
      plainLabel: header.plainLabels[index] ?? '',
      words: readHeader(label),
      sample: cells,
      values,
      isEmpty,
    };
  });
  const named = labels.findLastIndex(Boolean) + 1;
  const slips = book.format === 'text' && named > 0 && named < width && (filled[named] ?? 0) <= rows / 2;
  return {
    ...found,
    notes: [],
    about: [],
    columns,
    preview: preview.map(({ line, cells }) => ({ line, cells: cells.slice(0, width).map(untyped) })),
    overflowsAt: slips ? named : null,
  };
}

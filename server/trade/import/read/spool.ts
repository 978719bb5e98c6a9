import { open, rm, type FileHandle } from 'node:fs/promises';
import { AppError } from '../../../../contract/catalogue.ts';
import { IMPORT_LIMITS } from '../../../../contract/imports/index.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { Scratch } from '../scratch.ts';

/*
 * Every reader writes its rows in one plain form, which DuckDB loads in parallel: the line number and the trimmed
 * cells, with control characters for separators so that nothing needs quotes.
 */
export const CELL_END = '\x1f';
export const LINE_BREAK = '\x1e';
/** Stands before a fraction that its file holds as a number, and whose point is therefore in no doubt. */
export const TYPED = '\x01';

/** A table with `line` and the text cells `c0`, `c1`… of every row that is not empty. An empty cell is NULL. */
export interface Grid {
  table: string;
  width: number;
  /** A workbook's cells that span several lines. Only the first has the content. */
  merges?: { column: number; first: number; last: number }[];
}

export interface Extent {
  width: number;
  longestRow: number;
  hasLineBreaks: boolean;
}

export const cellNames = (width: number): string[] => Array.from({ length: width }, (_, index) => `c${index}`);

export const untyped = (cell: string): string => (cell.startsWith(TYPED) ? cell.slice(1) : cell);

export function typedNumber(value: number): string {
  return Number.isInteger(value) && Math.abs(value) < 1e21 ? String(value) : TYPED + String(value);
}

export function refuseWideRow(file: string, line: number): never {
  throw new AppError('tooManyColumns', { file, line, limit: IMPORT_LIMITS.columns });
}

export function refuseLongCell(file: string, line: number): never {
  throw new AppError('cellTooLong', { file, line, limit: IMPORT_LIMITS.cellLength });
}

export async function loadSpool(scratch: Scratch, path: string, extent: Extent): Promise<Grid> {
  const table = scratch.newName('grid');
  const width = Math.max(1, extent.width);
  const names = cellNames(width);
  const cells = names.map((name) => (extent.hasLineBreaks ? `replace(${name}, chr(30), chr(10)) AS ${name}` : name));
  const lineSize = Math.max(2 ** 20, extent.longestRow + 1024);
  await scratch.run(
    extent.width === 0
      ? `CREATE TABLE ${table} (line INTEGER, c0 VARCHAR)`
      : `CREATE TABLE ${table} AS SELECT line, ${cells.join(', ')}
         FROM read_csv(${textLiteral(path.replace(/[*?[]/g, '[$&]'))}, auto_detect = false, header = false,
           delim = '${CELL_END}', quote = '', escape = '', new_line = '\\n', null_padding = true, compression = 'none',
           hive_partitioning = false, max_line_size = ${lineSize}, buffer_size = ${lineSize * 8},
           columns = {line: 'INTEGER', ${names.map((name) => `${name}: 'VARCHAR'`).join(', ')}})`,
  );
  await rm(path, { force: true });
  return { table, width };
}

const CONTROL = /[^\P{Cc}\t]/u;

/** Text from a workbook's cell, as the spool holds it. */
export function spoolText(text: string): string {
  if (!CONTROL.test(text)) return text.trim();
  const lines = text.trim().split(/\r\n|[\r\n]/);
  return lines.map((line) => line.replace(new RegExp(CONTROL, 'gu'), '')).join(LINE_BREAK);
}

/** Takes rows of cells that have been through `spoolText` or `typedNumber`. */
export class RowSpool {
  readonly #file: string;
  readonly #extent: Extent = { width: 0, longestRow: 0, hasLineBreaks: false };
  readonly #handle: FileHandle;
  #pending: string[] = [];

  private constructor(file: string, handle: FileHandle) {
    this.#file = file;
    this.#handle = handle;
  }

  static async fill(
    scratch: Scratch,
    file: string,
    write: (spool: RowSpool) => Promise<Grid['merges']>,
  ): Promise<Grid> {
    const path = scratch.newFile();
    const spool = new RowSpool(file, await open(path, 'w'));
    let merges: Grid['merges'];
    try {
      merges = await write(spool);
      await spool.flush();
    } finally {
      await spool.#handle.close();
    }
    return { ...(await loadSpool(scratch, path, spool.#extent)), merges };
  }

  add(line: number, cells: (string | undefined)[]): void {
    const width = cells.findLastIndex(Boolean) + 1;
    if (width === 0) return;
    if (width > IMPORT_LIMITS.columns) refuseWideRow(this.#file, line);
    cells.length = width;
    const row = `${line}${CELL_END}${cells.join(CELL_END)}\n`;
    const isLong = (cell = ''): boolean => cell.length > IMPORT_LIMITS.cellLength;
    if (isLong(row) && cells.some(isLong)) refuseLongCell(this.#file, line);
    const extent = this.#extent;
    extent.width = Math.max(extent.width, width);
    extent.longestRow = Math.max(extent.longestRow, row.length * 3);
    extent.hasLineBreaks ||= row.includes(LINE_BREAK);
    this.#pending.push(row);
  }

  async flush(): Promise<void> {
    const text = this.#pending.join('');
    this.#pending = [];
    if (text) await this.#handle.appendFile(text);
  }
}

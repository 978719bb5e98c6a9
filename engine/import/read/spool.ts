import { open, type FileHandle } from 'node:fs/promises';
import { AppError } from '../../../contract/catalogue.ts';
import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import { discard } from '../../../contract/platform/system/files.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { Scratch } from '../scratch.ts';
import { keepsIndent, type Indent } from './indents.ts';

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
  /** Its `part_no`, in a table that small files share. */
  part?: number;
  /** A workbook's cells that span several lines. Only the first has the content. */
  merges?: { column: number; first: number; last: number }[];
  indents?: Indent[];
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

/** DuckDB loads one part of a spool while the next is written. Smaller parts would give its threads too little to share. */
const PART_BYTES = 2 ** 26;

/** Takes whole rows in the spool's form. `extent` must by then describe them. */
export class SpoolLoader implements AsyncDisposable {
  readonly #scratch: Scratch;
  readonly #extent: Extent;
  readonly #grid: Grid;
  #part: { path: string; file: FileHandle; bytes: number } | undefined;
  #loading: Promise<void> | undefined;

  constructor(scratch: Scratch, extent: Extent) {
    this.#scratch = scratch;
    this.#extent = extent;
    this.#grid = { table: scratch.newName('grid'), width: 0 };
  }

  async write(rows: Buffer): Promise<void> {
    this.#scratch.signal?.throwIfAborted();
    if (rows.length === 0) return;
    if (!this.#part) {
      const path = this.#scratch.newFile();
      this.#part = { path, file: await open(path, 'w'), bytes: 0 };
    }
    await this.#part.file.appendFile(rows);
    if ((this.#part.bytes += rows.length) >= PART_BYTES) await this.#endPart();
  }

  async finish(): Promise<Grid> {
    await this.#endPart();
    await this.#loading;
    await this.#widen(1);
    return this.#grid;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.allSettled([this.#part?.file.close(), this.#loading]);
  }

  async #endPart(): Promise<void> {
    if (!this.#part) return;
    const { path, file } = this.#part;
    this.#part = undefined;
    await file.close();
    await this.#loading;
    this.#loading = this.#load(path, { ...this.#extent });
    // Its failure comes out when it is awaited, which is later.
    this.#loading.catch(() => undefined);
  }

  async #widen(width: number): Promise<void> {
    const { table, width: before } = this.#grid;
    const added = cellNames(width)
      .slice(before)
      .map((name) => `${name} VARCHAR`);
    if (before === 0) await this.#scratch.run(`CREATE TABLE ${table} (line INTEGER, ${added.join(', ')})`);
    else for (const column of added) await this.#scratch.run(`ALTER TABLE ${table} ADD COLUMN ${column}`);
    this.#grid.width = Math.max(before, width);
  }

  async #load(path: string, { width, hasLineBreaks, longestRow }: Extent): Promise<void> {
    await this.#widen(width);
    const names = cellNames(width);
    const cells = names.map((name) => (hasLineBreaks ? `replace(${name}, chr(30), chr(10))` : name));
    const lineSize = Math.max(2 ** 20, longestRow + 1024);
    await this.#scratch.run(
      `INSERT INTO ${this.#grid.table} SELECT line, ${cells.join(', ')}
       FROM read_csv(${textLiteral(path.replace(/[*?[]/g, '[$&]'))}, auto_detect = false, header = false,
         delim = '${CELL_END}', quote = '', escape = '', new_line = '\\n', null_padding = true, compression = 'none',
         hive_partitioning = false, max_line_size = ${lineSize}, buffer_size = ${lineSize * 8},
         columns = {line: 'INTEGER', ${names.map((name) => `${name}: 'VARCHAR'`).join(', ')}})`,
    );
    await discard(path);
  }
}

const CONTROL = /[^\P{Cc}\t]/u;

/** Text from a workbook's cell, as `RowSpool` takes it. */
export function spoolText(text: string): string {
  if (!CONTROL.test(text)) return text.trimEnd();
  const lines = text.trim().split(/\r\n|[\r\n]/);
  return lines.map((line) => line.replace(new RegExp(CONTROL, 'gu'), '')).join(LINE_BREAK);
}

/** Takes rows of cells that have been through `spoolText` or `typedNumber`. */
export class RowSpool {
  readonly #file: string;
  readonly #extent: Extent = { width: 0, longestRow: 0, hasLineBreaks: false };
  readonly #loader: SpoolLoader;
  readonly #indents: Indent[] = [];
  #pending: string[] = [];

  private constructor(scratch: Scratch, file: string) {
    this.#file = file;
    this.#loader = new SpoolLoader(scratch, this.#extent);
  }

  static async fill(
    scratch: Scratch,
    file: string,
    write: (spool: RowSpool) => Promise<Grid['merges']>,
  ): Promise<Grid> {
    const spool = new RowSpool(scratch, file);
    await using loader = spool.#loader;
    const merges = await write(spool);
    await spool.flush();
    return { ...(await loader.finish()), merges, indents: spool.#indents };
  }

  add(line: number, cells: (string | undefined)[]): void {
    const width = cells.findLastIndex(Boolean) + 1;
    if (width === 0) return;
    if (width > IMPORT_LIMITS.columns) refuseWideRow(this.#file, line);
    cells.length = width;
    for (let column = 0; column < width; column++) {
      const cell = cells[column] ?? '';
      const text = cell.trimStart();
      if (text.length === cell.length) continue;
      cells[column] = text;
      if (keepsIndent(line, column)) this.#indents.push([line, column, cell.length - text.length]);
    }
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
    await this.#loader.write(Buffer.from(text));
  }
}

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { identifier, textLiteral } from '../duckdb/index.ts';
import type { Reader } from '../query/index.ts';
import { readParquetSql } from '../store/index.ts';

/** `period` is a DATE that the sheet's `datePrecision` column qualifies. `any` holds text or a number. */
export type CellKind = 'text' | 'period' | 'count' | 'money' | 'amount' | 'price' | 'share' | 'any';

export interface Column {
  /** Its name in Parquet. */
  name: string;
  header: string;
  kind: CellKind;
  /** In characters. */
  width: number;
}

/** A table on its way out: its rows, in order, in a scratch Parquet file. Every format is written from one. */
export interface Sheet {
  title: string;
  columns: Column[];
  file: string;
  rows: number;
  /** Drawn beside its columns, in a workbook. */
  charts?: SheetChart[];
}

/** A chart of two columns of another sheet: its first, and the one at `column`. */
export interface SheetChart {
  type: 'columns' | 'line' | 'bars';
  title: string;
  source: string;
  column: number;
  categoryTitle: string;
  valueTitle: string;
  /** The source's first rows, for readers that do not compute. */
  points: [category: string, value: number | null][];
}

/** All that an export writes. Only a workbook has `further` sheets. */
export interface Prepared {
  main: Sheet;
  further: Sheet[];
  records: number;
}

export type CellValue = string | number | null;

export async function scratchFile(reader: Reader): Promise<string> {
  return join(await reader.engine.scratchDir(), `${randomUUID()}.parquet`);
}

/** The JSON text of each `any` cell keeps a number apart from text that looks like one. */
const SQL_TYPES: Partial<Record<CellKind, string>> = {
  text: 'VARCHAR',

  count: 'BIGINT',
  any: 'JSON',
};

export async function sheetOfRows(
  reader: Reader,
  title: string,
  columns: Column[],
  rows: CellValue[][],
): Promise<Sheet> {
  const file = await scratchFile(reader);
  const cells = columns.map(({ name, kind }, index) => {
    const cell = kind === 'any' ? `cells[${index + 1}]` : `(cells[${index + 1}] ->> '$')`;
    return `${cell}::${SQL_TYPES[kind] ?? 'DOUBLE'} AS ${identifier(name)}`;
  });
  const statement = `COPY (SELECT ${cells.join(', ')}
    FROM (SELECT unnest(from_json($1::VARCHAR, '[["JSON"]]')) AS cells)) TO ${textLiteral(file)} (FORMAT parquet)`;
  await reader.execute(statement, (connection) => connection.run(statement, [JSON.stringify(rows)]));
  return { title, columns, file, rows: rows.length };
}

export interface Rendering {
  /** The text of one row, over the sheet's columns and `file_row_number`. */
  line: string;
  /** The rows to render, counted from 0. */
  start: number;
  end: number;
}

const ROWS_PER_READ = 16_384;

/** Renders rows in SQL, several times faster than JavaScript does, and reads one block ahead of the consumer. */
export async function* renderRows(
  reader: Reader,
  sheet: Sheet,
  { line, start, end }: Rendering,
): AsyncGenerator<{ bytes: Buffer; rows: number }> {
  const read = (from: number): Promise<Buffer> => {
    const statement = `SELECT encode(${line}) FROM ${readParquetSql([sheet.file], ', file_row_number = true')}
      WHERE file_row_number >= ${from} AND file_row_number < ${Math.min(end, from + ROWS_PER_READ)}`;
    const block = reader.execute(statement, async (connection) => {
      const result = await connection.runAndReadAll(statement);
      return Buffer.concat((result.getColumnsJS()[0] ?? []) as Uint8Array[]);
    });
    // If the consumer stops first, nobody awaits the block that was read ahead.
    block.catch(() => undefined);
    return block;
  };
  let next = start < end ? read(start) : undefined;
  for (let from = start; next; from += ROWS_PER_READ) {
    const bytes = await next;
    next = from + ROWS_PER_READ < end ? read(from + ROWS_PER_READ) : undefined;
    yield { bytes, rows: Math.min(ROWS_PER_READ, end - from) };
  }
}

/** Renders one line over no table, such as a header. */
export async function renderLine(reader: Reader, line: string): Promise<string> {
  const [row] = await reader.rows<{ line: string }>(`SELECT ${line} AS line`);
  return row?.line ?? '';
}

export const PERIOD_AS_TEXT = `left("date"::VARCHAR, CASE "datePrecision" WHEN 'year' THEN 4 WHEN 'month' THEN 7 ELSE 10 END)`;

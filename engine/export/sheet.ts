import { hash, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Kind } from '../../contract/analysis/indicators/table.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { isFieldRef } from '../../contract/trade/field-refs.ts';
import type { Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { dateTextSql } from '../store/index.ts';

/** `period` is a DATE that the sheet's `datePrecision` column qualifies. `any` holds text or a number. */
export type CellKind = 'text' | 'day' | 'period' | 'count' | 'money' | 'amount' | 'price' | 'share' | 'any';

/** How each kind of figure in a worded table is stored and shown. */
export const CELL_KINDS = {
  text: 'text',
  count: 'count',
  money: 'money',
  gain: 'money',
  amount: 'amount',
  price: 'price',
  share: 'share',
  growth: 'share',
  index: 'money',
  points: 'money',
  move: 'count',
} as const satisfies Record<Kind, CellKind>;

export interface Column {
  /** Its name in Parquet, where a field's loses its brackets. */
  name: string;
  header: string;
  kind: CellKind;
  /** In characters. */
  width: number;
  /** Growth from zero is infinite. People read this word for it. */
  infinite?: string;
}

/** A table on its way out: every format is written from one. */
export interface Sheet {
  title: string;
  columns: Column[];
  rows: number;
  /** Runs DuckDB's `COPY` of the rows, in order. `selected` is SQL over their `cellSql`, and `target` follows `TO`. */
  copy(selected: Sql, target: Sql): Promise<unknown>;
  /** Drawn beside its columns, in a workbook. */
  charts?: SheetChart[];
}

/** A chart of two columns of another sheet: its first, and the one at `column`. */
export interface SheetChart {
  type: 'columns' | 'line' | 'bars';
  title: string;
  language: Locale;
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
  /** The sources and their terms, for a format that has no sheet to say them in. */
  credits?: string[];
}

export type CellValue = string | number | null;

export async function scratchFile(reader: Reader): Promise<string> {
  return join(await reader.engine.scratchDir(), randomUUID());
}

/** DuckDB's names ignore case, and those of fields do not. */
export const cellSql = (name: string): Sql => sql.quoted(`cell_${isFieldRef(name) ? hash('sha1', name) : name}`);

/** The JSON text of each `any` cell keeps a number apart from text that looks like one. */
const SQL_TYPES: Partial<Record<CellKind, 'VARCHAR' | 'BIGINT' | 'JSON'>> = {
  text: 'VARCHAR',
  count: 'BIGINT',
  any: 'JSON',
};

/** Text in a `share` column is the word for growth from zero. */
export function sheetOfRows(reader: Reader, title: string, given: Column[], values: CellValue[][]): Sheet {
  const isWord = (cell: CellValue | undefined, index: number): cell is string =>
    typeof cell === 'string' && given[index]?.kind === 'share';
  const columns = given.map((column, index) => ({
    ...column,
    infinite: values.map((row) => row[index]).find((cell) => isWord(cell, index)),
  }));
  const rows = values.map((row) => row.map((cell, index) => (isWord(cell, index) ? 'Infinity' : cell)));
  const cells = columns.map(({ name, kind }, index) => {
    const cell = kind === 'any' ? sql`cells[${index + 1}]` : sql`(cells[${index + 1}] ->> '$')`;
    return sql`${cell}::${SQL_TYPES[kind] ?? 'DOUBLE'} AS ${cellSql(name)}`;
  });
  const source = (): Sql =>
    sql`SELECT ${cells} FROM (SELECT unnest(from_json(${sql.text(JSON.stringify(rows))}, '[["JSON"]]')) AS cells)`;
  const copy: Sheet['copy'] = (selected, target) =>
    reader.read(sql`SELECT ${selected} FROM (${source()})`, (select) => sql`COPY (${select}) TO ${target}`);
  return { title, columns, rows: rows.length, copy };
}

/** Writes the text that `line` makes of each row into a scratch file, with nothing between them. Gives its path. */
export async function spoolRows(reader: Reader, sheet: Sheet, line: Sql): Promise<string> {
  const file = await scratchFile(reader);
  await sheet.copy(sql`encode(${line})`, sql`${sql.literal(file)} (FORMAT blob, USE_TMP_FILE false)`);
  return file;
}

export const PERIOD_AS_TEXT = dateTextSql(cellSql('date'), cellSql('datePrecision'));

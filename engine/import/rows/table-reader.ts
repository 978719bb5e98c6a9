import { AppError } from '../../../contract/catalogue.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { Plan, Source } from '../detect/plan.ts';
import type { Scratch } from '../scratch.ts';

/** A column of dates, countries or units has far fewer. */
const MAX_DISTINCT = 500_000;

export const cellSql = ({ column, constant = '' }: Source): string =>
  column ? `c${column.index}` : textLiteral(constant);

/** The cell without the mark of a typed number. `ltrim` is slow, so other cells skip it. */
export const textSql = (cell: string): string =>
  `CASE WHEN starts_with(${cell}, chr(1)) THEN ltrim(${cell}, chr(1)) ELSE ${cell} END`;

export const isNoteSql = ({ numberedNotes = [] }: Plan['table']): string =>
  numberedNotes.length > 0 ? `line IN (${numberedNotes.join(', ')})` : 'false';

export type Lookup = (string | number | null)[][];

/** Where a table's cells are. Small files share a grid, in which `part_no` tells them apart. */
export interface Cells {
  /** A FROM item of the rows of data, with `grid_row` and `part_no`. */
  rows: string;
  /** This table's rows of a statement over `rows`. It must give `part_no`, and group by it. */
  ask<Row>(statement: string, limit?: number): Promise<Row[]>;
  /** Makes a table of the rows. A row of the grid may be joined to those that meet `isOwn`. */
  tableOf(columns: Record<string, string>, rows: Lookup): Promise<{ table: string; isOwn: string }>;
}

export function ownCells(scratch: Scratch, { table: { grid, isData }, measure }: Plan): Cells {
  return {
    rows: `(SELECT *, rowid AS grid_row, 0 AS part_no FROM ${grid.table} WHERE ${isData} AND ${measure?.isData ?? 'true'})`,
    ask: (statement, limit) => scratch.rows(limit ? `${statement} LIMIT ${limit}` : statement),
    tableOf: async (columns, rows) => ({ table: await scratch.tableOf(columns, rows), isOwn: 'true' }),
  };
}

/**
 * Builds the query over one table's cells. Words are understood in TypeScript, once for each distinct cell, and reach
 * the query as small tables that it joins.
 */
export class TableReader {
  readonly scratch: Scratch;
  readonly plan: Plan;
  readonly cells: Cells;
  readonly joins: string[] = [];

  constructor(scratch: Scratch, plan: Plan, cells: Cells) {
    this.scratch = scratch;
    this.plan = plan;
    this.cells = cells;
  }

  async distinct(expression: string, columnName = ''): Promise<string[]> {
    const found = await this.cells.ask<{ cell: string }>(
      `SELECT DISTINCT part_no, ${expression} AS cell FROM ${this.cells.rows} WHERE cell IS NOT NULL ORDER BY cell`,
      MAX_DISTINCT + 1,
    );
    if (found.length > MAX_DISTINCT) {
      throw new AppError('tooManyValues', { file: this.plan.table.file.name, column: columnName, limit: MAX_DISTINCT });
    }
    return found.map(({ cell }) => cell);
  }

  /** Joins a table whose rows begin with a cell, and returns its name. */
  async join(expression: string, columns: Record<string, string>, rows: Lookup): Promise<string> {
    const { table, isOwn } = await this.cells.tableOf({ cell: 'VARCHAR', ...columns }, rows);
    this.joins.push(`LEFT JOIN ${table} ON ${table}.cell = ${expression} AND ${isOwn}`);
    return table;
  }

  cellsOf(source: Source): Promise<string[]> {
    return source.column
      ? this.distinct(cellSql(source), source.column.name)
      : Promise.resolve([source.constant ?? '']);
  }

  /** What `read` makes of each row's cell. */
  async translate(source: Source | undefined, read: (cell: string) => string | null | undefined): Promise<string> {
    if (!source) return 'NULL::VARCHAR';
    const rows = (await this.cellsOf(source)).map((cell) => [cell, read(cell) ?? null]);
    return `${await this.join(cellSql(source), { meaning: 'VARCHAR' }, rows)}.meaning`;
  }
}

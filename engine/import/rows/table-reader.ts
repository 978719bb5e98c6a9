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

/**
 * Builds the query over one table's cells. Words are understood in TypeScript, once for each distinct cell, and reach
 * the query as small tables that it joins.
 */
export class TableReader {
  readonly scratch: Scratch;
  readonly plan: Plan;
  /** A FROM item of the rows of data. */
  readonly rows: string;
  readonly joins: string[] = [];

  constructor(scratch: Scratch, plan: Plan) {
    this.scratch = scratch;
    this.plan = plan;
    const { grid, isData } = plan.table;
    this.rows = `(SELECT *, rowid AS grid_row FROM ${grid.table} WHERE ${isData} AND ${plan.measure?.isData ?? 'true'})`;
  }

  async distinct(expression: string, columnName = ''): Promise<string[]> {
    const found = await this.scratch.rows<{ cell: string }>(
      `SELECT DISTINCT ${expression} AS cell FROM ${this.rows} WHERE cell IS NOT NULL ORDER BY cell LIMIT ${MAX_DISTINCT + 1}`,
    );
    if (found.length > MAX_DISTINCT) {
      throw new AppError('tooManyValues', { file: this.plan.table.file.name, column: columnName, limit: MAX_DISTINCT });
    }
    return found.map(({ cell }) => cell);
  }

  /** Joins a table whose rows begin with a cell, and returns its name. */
  async join(expression: string, columns: Record<string, string>, rows: (string | number | null)[][]): Promise<string> {
    const table = await this.scratch.tableOf({ cell: 'VARCHAR', ...columns }, rows);
    this.joins.push(`LEFT JOIN ${table} ON ${table}.cell = ${expression}`);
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

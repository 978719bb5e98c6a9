import type { MessageCode } from '../../contract/catalogue.ts';
import type { SetAsideKind } from '../../contract/data/imports/index.ts';
import { createInputTableSql, MONTHS } from '../store/index.ts';
import type { Scratch } from './scratch.ts';

/** The rows that are still in the running. What is left at the end is stored. */
export const STAGED = 'staged';
/** The rows that left it, each with its reason. */
export const ASIDE = 'aside';

/** What the checks need to know of a row, beside its record. */
const WORKING_COLUMNS = {
  row_no: 'BIGINT',
  /** Rises through the import's tables, periods and lines, with gaps. Records of one date are listed by it. */
  place: 'UINTEGER',
  /** The sheets of one file share it. */
  source_no: 'INTEGER',
  problem: 'VARCHAR',
  problem_cell: 'VARCHAR',
  /** One of `LABEL`. */
  label: 'TINYINT',
  filled_cells: 'SMALLINT',
  flow_level: 'VARCHAR',
  /** A bit for each column by which this row is a share of a total. */
  splits: 'INTEGER',
  /** Of rows of statistics only: the keys by which they are compared with their totals. */
  key_period: 'VARCHAR',
  key_goods: 'VARCHAR',
};
export type WorkingColumn = keyof typeof WORKING_COLUMNS;

/** How much a row's cells read like those of a sum: "Total Energies", "Total" and "Grand total". */
export const LABEL = { none: 0, loose: 1, exact: 2, sure: 3 } as const;

/** A `row_no` is made of a file's number, a line, and the place of a period or flow within the line. */
export const SLOTS_PER_LINE = 2048;
export const rowNoSql = (fileNo: string, slot: string): string =>
  `(${fileNo}::BIGINT * ${2 ** 31} + line) * ${SLOTS_PER_LINE} + ${slot}`;

/** The figure by which a total is compared with its parts. */
export const AMOUNT = 'coalesce(value_usd, value, weight_kg, quantity)::DOUBLE';
export const NAMES_NO_COMPANY = 'coalesce(importer, exporter, manufacturer) IS NULL';
export const IS_STATISTIC = `(date_precision <> 'day' AND ${NAMES_NO_COMPANY})`;

export const sameSql = (columns: string[], a: string, b: string): string =>
  columns.map((column) => `${a}.${column} IS NOT DISTINCT FROM ${b}.${column}`).join(' AND ');

export async function createStaging(scratch: Scratch): Promise<void> {
  await scratch.run(createInputTableSql(STAGED));
  for (const [name, type] of Object.entries(WORKING_COLUMNS)) {
    await scratch.run(`ALTER TABLE ${STAGED} ADD COLUMN ${name} ${type}`);
  }
  await scratch.run(
    `CREATE TABLE ${ASIDE} (row_no BIGINT, file_no INTEGER, line INTEGER, kind VARCHAR, code VARCHAR, cell VARCHAR,
       value_usd DOUBLE, value DOUBLE, weight_kg DOUBLE, quantity DOUBLE, move VARCHAR)`,
  );
}

export async function nextPlace(scratch: Scratch): Promise<number> {
  return (await scratch.row<{ next: number }>(`SELECT coalesce(max(place) + 1, 0)::DOUBLE AS next FROM ${STAGED}`))
    .next;
}

/** Moves the staged rows that meet the condition. Without a reason, each row's own problem is given. */
export async function setAside(
  scratch: Scratch,
  where: string,
  kind: SetAsideKind,
  reason?: MessageCode,
): Promise<number> {
  // A `rowid` cannot tell the new rows: in a large job's file, any statement may renumber them.
  const move = `'${scratch.newName('move')}'`;
  const moved = await scratch.run(
    `INSERT INTO ${ASIDE} SELECT row_no, file_no, line, '${kind}', ${reason ? `'${reason}', NULL` : 'problem, problem_cell'},
       value_usd, value, weight_kg, quantity, ${move}
     FROM ${STAGED} WHERE ${where}`,
  );
  if (moved > 0) {
    await scratch.run(`DELETE FROM ${STAGED} WHERE row_no IN (SELECT row_no FROM ${ASIDE} WHERE move = ${move})`);
  }
  return moved;
}

/** Takes back all that was read of one table. */
export async function unstage(scratch: Scratch, fileNo: number): Promise<void> {
  for (const table of [STAGED, ASIDE]) await scratch.run(`DELETE FROM ${table} WHERE file_no = ${fileNo}`);
}

/** The records with `usd`, as views will show it. Needs `loadRates`. */
export const withUsd = (records: string): string =>
  `(SELECT record.*, coalesce(value_usd::DOUBLE, CASE WHEN currency = 'USD' THEN value::DOUBLE END,
      value::DOUBLE / coalesce(import_rate, rate)) AS usd
    FROM ${records} AS record LEFT JOIN rates ON rate_currency = currency
      AND rate_start = date_trunc('month', date)::DATE AND rate_months = ${MONTHS.text})`;

import { addMonths } from '../../contract/trade/periods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { textLiteral } from '../../engine/duckdb/index.ts';
import { YEARS } from '../records.ts';
import { UNITS, type Table } from './asker.ts';

/** A baseline's database, as one caller sees it. */
export interface Source {
  run: (statement: string) => Promise<Table>;
  /** The clauses FROM and WHERE, for the records that the filter selects and the caller holds. */
  from: (filter: Filter) => string;
}

const CODE_COLUMNS: Record<string, string> = { hsExact: 'hs', hs4: 'left(hs, 4)', hs6: 'left(hs, 6)' };

export const columnOf = (field: string): string =>
  CODE_COLUMNS[field] ?? field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** The table has one dataset, and so no column for it. */
export function conditionOf({ include: { dataset, hs, ...include } = {}, exclude = {}, from, to }: Filter): string {
  const among = ([field, values]: [string, (string | null)[]]): string =>
    `${columnOf(field)} IN (${values.map((value) => textLiteral(value ?? '')).join(', ')})`;
  return [
    'true',
    ...(hs ?? []).map((prefix) => `hs LIKE '${prefix}%'`),
    ...Object.entries(include).map(among),
    ...Object.entries(exclude).map((entry) => `(${among(entry)}) IS NOT TRUE`),
    ...(from ? [`date >= DATE '${from}-01'`] : []),
    ...(to ? [`date < DATE '${addMonths(to, 1)}-01'`] : []),
  ].join(' AND ');
}

/** DuckDB is a little faster with CASE than with FILTER. */
export const sumOf = (column: string, condition?: string): string =>
  `sum(${condition ? `CASE WHEN ${condition} THEN ${column} END` : column})::VARCHAR::FLOAT8`;

export const IS_PRICED = 'value_usd > 0 AND weight_kg > 0';
export const PRICE = `CASE WHEN ${IS_PRICED} THEN value_usd::FLOAT8 / weight_kg::FLOAT8 END`;
export const PRICE_COVERAGE = `coalesce(${sumOf('value_usd', IS_PRICED)}, 0) / ${sumOf('value_usd', 'value_usd > 0')}`;

function amounts(during?: string): string[] {
  const priced = `${IS_PRICED} ${during ? `AND ${during}` : ''}`;
  return [during, priced].flatMap((condition) => [sumOf('value_usd', condition), sumOf('weight_kg', condition)]);
}

export const FIGURES = [
  'count(*)::FLOAT8',
  ...amounts(),
  ...UNITS.map((unit) => sumOf('quantity', `unit = '${unit}'`)),
  'min(date)::VARCHAR',
  'max(date)::VARCHAR',
];

/** The last year against the one before. Portolan has to find out which periods it may compare. */
export const GROWTH = YEARS.slice(-2)
  .toReversed()
  .flatMap((year) => amounts(`date BETWEEN DATE '${year}-01-01' AND DATE '${year}-12-31'`));

/** What is grouped by, and how that is shown. */
export function keyOf(field: string): [string, string] {
  const [month, quarter] = [`date_trunc('month', date)::DATE`, `date_trunc('quarter', date)::DATE`];
  if (field === 'month') return [month, `left(${month}::VARCHAR, 7)`];
  if (field === 'quarter') return [quarter, `left(${quarter}::VARCHAR, 5) || 'Q' || extract(quarter FROM ${quarter})`];
  return [columnOf(field), columnOf(field)];
}

import { DuckDBDecimalValue, type DuckDBValue } from '@duckdb/node-api';
import { UNKNOWN_UNIT, type Dimension } from '../../../contract/trade/fields.ts';
import type { Filter, GroupSort, Query } from '../../../contract/trade/query.ts';
import { hasKeyword } from './conditions.ts';
import { groupingKey, nameKindOf, visibleKey } from './dimensions.ts';
import { KEYWORD_TEXT } from './keyword-pattern.ts';
import { perSql } from './outlier-rule.ts';
import type { Reader } from './reader.ts';
import type { Cell, Millionths } from './tally.ts';

export interface Aggregation extends Pick<Query, 'by' | 'priceBasis' | 'currency' | 'keywords'> {
  filters: Filter[];
  /** Without it, groups come in no order. */
  sort?: Query['sort'];
  /** The ranks to return, from 1. All other groups come back as one. */
  window?: { first: number; last: number };
}

export interface Aggregate {
  groups: { keys: (string | null)[]; cells: Cell[] }[];
  rest: Cell[];
  groupCount: number;
}

/** Each record once for every word that it has, with that word as its description. Those with none have no description. */
function byKeyword(reader: Reader, records: string, keywords: string[]): string {
  const found = keywords.map(
    (word) => `CASE WHEN ${hasKeyword(word, reader.parameters, 'text')} THEN ${reader.parameters.text(word)} END`,
  );
  // Descriptions repeat, so each is searched once.
  const words = `SELECT text, unnest(list_distinct([${found.join(', ')}]::VARCHAR[])) AS word
    FROM (SELECT DISTINCT ${KEYWORD_TEXT} AS text FROM ${records})`;
  return `(SELECT worded.* REPLACE (word AS description) FROM ${records} AS worded
    LEFT JOIN (${words}) ON text = ${KEYWORD_TEXT})`;
}

/** The records with `money`, the value to add up, and `per`, the amount that a price divides it by. */
export function pricedRecords(reader: Reader, aggregation: Omit<Aggregation, 'by'>): string {
  const { filters, priceBasis, currency, keywords } = aggregation;
  const records = reader.records(...filters, ...(currency ? [{ include: { currency: [currency] } }] : []));
  return `(SELECT *, ${currency ? 'value' : 'usd'} AS money, ${perSql(priceBasis, reader.parameters)} AS per
    FROM ${keywords ? byKeyword(reader, records, keywords) : records})`;
}

export function keyColumns(by: Dimension[]): { names: string[]; selected: string[] } {
  const names = by.map((_, index) => `key${index}`);
  return { names, selected: by.map((dimension, index) => `${groupingKey(dimension)} AS key${index}`) };
}

export function visibleKeyColumns(reader: Reader, by: Dimension[], table: string): string[] {
  return by.map((dimension, index) => {
    const names = nameKindOf(dimension) ? reader.lookup('names') : '';
    return `${visibleKey(dimension, `${table}.key${index}`, names)} AS shown${index}`;
  });
}

const SUMS = {
  value: 'money',
  positive_value: 'CASE WHEN money > 0 THEN money END',
  weight: 'weight_kg',
  priced_value: 'CASE WHEN money > 0 AND per > 0 THEN money END',
  priced_amount: 'CASE WHEN money > 0 AND per > 0 THEN per END',
  quantity: 'quantity',
  unconverted: 'CASE WHEN money IS NULL THEN value END',
};
const RESUMMED = Object.keys(SUMS).map((name) => `sum(${name}_sum) AS ${name}_sum`);

const ORDERS: Record<Exclude<GroupSort, 'key'>, string[]> = {
  amount: ['value_sum', 'weight_sum', 'sole_quantity', 'records'],
  records: ['records'],
  valueUsd: ['value_sum'],
  weightKg: ['weight_sum'],
  quantity: ['sole_quantity'],
  price: ['priced_value_sum / priced_amount_sum'],
  priceCoverage: ['coalesce(priced_value_sum, 0) / positive_value_sum'],
  firstSeen: ['first_date'],
  lastSeen: ['last_date'],
};

function orderSql({ by, sort }: Aggregation): string {
  if (!sort) return '';
  const byKey = by.flatMap((_, index) => [`lower(shown${index})`, `shown${index}`]);
  const leading = sort.by === 'key' ? byKey : ORDERS[sort.by];
  return `ORDER BY ${[...leading.map((term) => `${term} ${sort.direction}`), ...byKey].map((term) => `${term} NULLS LAST`).join(', ')}`;
}

/** Sums `pricedRecords` by the selected keys, and by what makes a `Cell`. */
export function cellsSql(records: string, selected: string[]): string {
  return `SELECT ${[
    ...selected,
    `CASE WHEN quantity IS NOT NULL THEN coalesce(unit, '${UNKNOWN_UNIT}') END AS cell_unit`,
    `CASE WHEN money IS NULL AND value IS NOT NULL THEN coalesce(currency, 'XXX') END AS cell_currency`,
    'date_precision, count(*) AS records, min(date) AS first_date, max(date) AS last_date',
    ...Object.entries(SUMS).map(([name, amount]) => `sum(${amount}) AS ${name}_sum`),
  ].join(', ')} FROM ${records} GROUP BY ALL`;
}

/** Over `cellsSql`, grouped again: the columns that `cellOf` reads. */
export const CELL_COLUMNS = `cell_unit, cell_currency, date_precision, sum(records)::DOUBLE AS records,
  min(first_date)::VARCHAR AS first_date, max(last_date)::VARCHAR AS last_date, ${RESUMMED.join(', ')}`;

function aggregateSql(reader: Reader, aggregation: Aggregation): string {
  const { by, window } = aggregation;
  const keys = keyColumns(by);
  const cells = cellsSql(pricedRecords(reader, aggregation), keys.selected);
  if (by.length === 0) return `SELECT 1 AS place, 1 AS group_count, ${CELL_COLUMNS} FROM (${cells}) GROUP BY ALL`;

  const shown = by.map((_, index) => `shown${index}`);
  const inWindow = window ? `place BETWEEN ${window.first} AND ${window.last}` : 'true';
  return `WITH cells AS MATERIALIZED (${cells}),
    groups AS (
      SELECT ${keys.names.join(', ')}, sum(records) AS records, min(first_date) AS first_date, max(last_date) AS last_date,
        CASE WHEN min(cell_unit) = max(cell_unit) THEN sum(cells.quantity_sum) END AS sole_quantity, ${RESUMMED.join(', ')}
      FROM cells GROUP BY ALL),
    ranked AS MATERIALIZED (
      SELECT ${[...keys.names, ...shown].join(', ')}, row_number() OVER (${orderSql(aggregation)}) AS place
      FROM (SELECT *, ${visibleKeyColumns(reader, by, 'groups').join(', ')} FROM groups))
    SELECT place::INTEGER AS place, (SELECT count(*) FROM ranked)::INTEGER AS group_count, ${shown.join(', ')}, ${CELL_COLUMNS}
    FROM cells LEFT JOIN (FROM ranked WHERE ${inWindow}) AS chosen
      ON ${keys.names.map((key) => `cells.${key} IS NOT DISTINCT FROM chosen.${key}`).join(' AND ')}
    GROUP BY place, ${shown.join(', ')}, cell_unit, cell_currency, date_precision ORDER BY place`;
}

const PERIOD_LENGTHS: Record<string, number> = { year: 4, month: 7, day: 10 };

const textOf = (value: DuckDBValue | undefined): string | null => (typeof value === 'string' ? value : null);

function millionths(value: DuckDBValue | undefined): Millionths {
  return value instanceof DuckDBDecimalValue ? value.value * 10n ** BigInt(6 - value.scale) : null;
}

export function cellOf(row: Record<string, DuckDBValue>): Cell {
  const periodLength = PERIOD_LENGTHS[textOf(row.date_precision) ?? 'day'];
  return {
    records: Number(row.records),
    value: millionths(row.value_sum),
    positiveValue: millionths(row.positive_value_sum),
    weight: millionths(row.weight_sum),
    pricedValue: millionths(row.priced_value_sum),
    pricedAmount: millionths(row.priced_amount_sum),
    unit: textOf(row.cell_unit),
    quantity: millionths(row.quantity_sum),
    currency: textOf(row.cell_currency),
    unconverted: millionths(row.unconverted_sum),
    firstSeen: textOf(row.first_date)?.slice(0, periodLength) ?? null,
    lastSeen: textOf(row.last_date)?.slice(0, periodLength) ?? null,
  };
}

/** Groups, ranks and windows in one statement, so that nothing can fall between the rows and the rest. */
export async function aggregate(reader: Reader, aggregation: Aggregation): Promise<Aggregate> {
  const statement = aggregateSql(reader, aggregation);
  const result = await reader.read(statement);
  const outcome: Aggregate = { groups: [], rest: [], groupCount: 0 };
  let lastPlace: DuckDBValue | undefined;
  for (const row of result.getRowObjects()) {
    outcome.groupCount = Number(row.group_count);
    if (row.place !== null && row.place !== lastPlace) {
      outcome.groups.push({ keys: aggregation.by.map((_, index) => textOf(row[`shown${index}`])), cells: [] });
    }
    lastPlace = row.place;
    (row.place === null ? outcome.rest : outcome.groups.at(-1)?.cells)?.push(cellOf(row));
  }
  return outcome;
}

export function allCells({ groups, rest }: Aggregate): Cell[] {
  return [...groups.flatMap(({ cells }) => cells), ...rest];
}

export const identityOf = (keys: (string | null)[]): string => JSON.stringify(keys);

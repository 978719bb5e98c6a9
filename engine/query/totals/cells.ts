import { DuckDBDecimalValue, type DuckDBValue } from '@duckdb/node-api';
import { UNKNOWN_UNIT, type DatePrecision } from '../../../contract/trade/fields.ts';
import { dateText } from '../../../contract/trade/periods.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { summands } from '../../store/index.ts';
import { COVERED_SUMS } from '../sources/summed-rows.ts';
import type { Cell, Millionths } from './tally.ts';

const sumOf = (name: string): Sql => sql`sum(${sql.id(name)})`;
const named = (sums: Record<string, Sql>): Sql[] =>
  Object.entries(sums).map(([name, sum]) => sql`${sum} AS ${sql.id(name)}`);
const sumsOf = (names: string[]): Record<string, Sql> => Object.fromEntries(names.map((name) => [name, sumOf(name)]));

const BY_SIGN = summands(sumOf('value_sum'), sumOf('weight_sum'));

export const SUMS = named(sumsOf([...Object.keys(BY_SIGN), ...COVERED_SUMS, 'unconverted_sum']));

/** Among records whose values and weights have the same signs, the priced sums follow from three plain ones. */
const SUMS_BY_SIGN = [
  sql`summed.value_sum > 0 AS has_value, summed.weight_sum > 0 AS has_weight`,
  ...named({ ...BY_SIGN, ...sumsOf(['weight_sum', 'quantity_sum', ...COVERED_SUMS, 'unconverted_sum']) }),
];

/**
 * Adds up summed rows by the selected keys, and by what makes a `Cell`. Further aggregates may be among them. It takes a
 * quarter less time if told that the rows `areRecords`, priced by weight.
 */
export function cellsSql(summed: Sql, selected: Sql[], { areRecords = false } = {}): Sql {
  const columns = [
    ...selected,
    sql`unit AS cell_unit, unconverted_currency AS cell_currency, date_precision`,
    sql`sum(records) AS records, min(first_date) AS first_date, max(last_date) AS last_date`,
    ...(areRecords ? SUMS_BY_SIGN : SUMS),
  ];
  return sql`SELECT * REPLACE (
      CASE WHEN quantity_sum IS NOT NULL THEN coalesce(cell_unit, ${sql.literal(UNKNOWN_UNIT)}) END AS cell_unit)
    FROM (SELECT ${columns} FROM ${summed} AS summed GROUP BY ALL)`;
}

/** Over `cellsSql`, grouped again. */
export const CELL_COLUMNS = sql`cell_unit, cell_currency, date_precision, sum(records) AS records,
  min(first_date) AS first_date, max(last_date) AS last_date, ${SUMS}`;

export const textOf = (value: DuckDBValue | undefined): string | null => (typeof value === 'string' ? value : null);

function millionths(value: DuckDBValue | undefined): Millionths {
  return value instanceof DuckDBDecimalValue ? value.value * 10n ** BigInt(6 - value.scale) : null;
}

/** Of a row of `cellsSql` or `CELL_COLUMNS`. */
export function cellOf(row: Record<string, DuckDBValue>): Cell {
  const seen = (date: DuckDBValue | undefined): string | null =>
    date ? dateText(date.toString(), row.date_precision as DatePrecision) : null;
  return {
    records: Number(row.records),
    value: millionths(row.value_sum),
    positiveValue: millionths(row.positive_value_sum),
    weight: millionths(row.weight_sum),
    pricedValue: millionths(row.priced_value_sum),
    pricedAmount: millionths(row.priced_amount_sum),
    weighed: millionths(row.weighed_sum),
    counted: millionths(row.counted_sum),
    unit: textOf(row.cell_unit),
    quantity: millionths(row.quantity_sum),
    currency: textOf(row.cell_currency),
    unconverted: millionths(row.unconverted_sum),
    firstSeen: seen(row.first_date),
    lastSeen: seen(row.last_date),
  };
}

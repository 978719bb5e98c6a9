import { DuckDBDecimalValue, type DuckDBValue } from '@duckdb/node-api';
import { UNKNOWN_UNIT, type DatePrecision } from '../../../contract/trade/fields.ts';
import { dateText } from '../../../contract/trade/periods.ts';
import { summands } from '../../store/index.ts';
import { COVERED_SUMS } from '../sources/summed-rows.ts';
import type { Cell, Millionths } from './tally.ts';

export const SUMS = [...Object.keys(summands('', '')), ...COVERED_SUMS, 'unconverted_sum'].map(
  (name) => `sum(${name}) AS ${name}`,
);

/** Among records whose values and weights have the same signs, the priced sums follow from three plain ones. */
const SUMS_BY_SIGN = [
  'summed.value_sum > 0 AS has_value, summed.weight_sum > 0 AS has_weight',
  ...Object.entries({
    ...summands('sum(value_sum)', 'sum(weight_sum)'),
    ...Object.fromEntries(
      ['weight_sum', 'quantity_sum', ...COVERED_SUMS, 'unconverted_sum'].map((name) => [name, `sum(${name})`]),
    ),
  }).map(([name, sum]) => `${sum} AS ${name}`),
];

/**
 * Adds up summed rows by the selected keys, and by what makes a `Cell`. Further aggregates may be among them. It takes a
 * quarter less time if told that the rows `areRecords`, priced by weight.
 */
export function cellsSql(summed: string, selected: string[], { areRecords = false } = {}): string {
  const columns = [
    ...selected,
    'unit AS cell_unit, unconverted_currency AS cell_currency, date_precision',
    'sum(records) AS records, min(first_date) AS first_date, max(last_date) AS last_date',
    ...(areRecords ? SUMS_BY_SIGN : SUMS),
  ];
  return `SELECT * REPLACE (
      CASE WHEN quantity_sum IS NOT NULL THEN coalesce(cell_unit, '${UNKNOWN_UNIT}') END AS cell_unit)
    FROM (SELECT ${columns.join(', ')} FROM ${summed} AS summed GROUP BY ALL)`;
}

/** Over `cellsSql`, grouped again. */
export const CELL_COLUMNS = `cell_unit, cell_currency, date_precision, sum(records) AS records,
  min(first_date) AS first_date, max(last_date) AS last_date, ${SUMS.join(', ')}`;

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

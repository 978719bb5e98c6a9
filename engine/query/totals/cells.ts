import { DuckDBDecimalValue, type DuckDBValue } from '@duckdb/node-api';
import { UNKNOWN_UNIT, type DatePrecision } from '../../../contract/trade/fields.ts';
import { dateText } from '../../../contract/trade/periods.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { summands, type Snapshot } from '../../store/index.ts';
import { COVERED_SUMS } from '../sources/summed-rows.ts';
import type { Cell, Millionths } from './tally.ts';

/** How rows are added up into cells. */
export interface Summing {
  /** Adds up the rows by the selected keys, and by what makes a `Cell`. Further aggregates may be among them. */
  cells(rows: Sql, selected: Sql[]): Sql;
  /** The columns of such cells, grouped again. */
  again: Sql;
  /** Over such cells: one of the `summands`, added up. */
  sumOf: (name: string) => Sql;
}

const sumOf = (name: string): Sql => sql`sum(${sql.id(name)})`;
const sumsOf = (names: string[]): Sql[] => names.map((name) => sql`${sumOf(name)} AS ${sql.id(name)}`);
const COUNT_AND_DATES = sql`sum(records) AS records, min(first_date) AS first_date, max(last_date) AS last_date`;
const SUMS = sumsOf([...Object.keys(summands(sql`usd`, sql`weight_kg`)), ...COVERED_SUMS, 'unconverted_sum']);

/** For summed rows. */
export const OF_SUMMED: Summing = {
  cells: (summed, selected) => sql`SELECT * REPLACE (
      CASE WHEN quantity_sum IS NOT NULL THEN coalesce(cell_unit, ${sql.literal(UNKNOWN_UNIT)}) END AS cell_unit)
    FROM (SELECT ${[...selected, sql`unit AS cell_unit, unconverted_currency AS cell_currency, date_precision`, COUNT_AND_DATES, ...SUMS]}
      FROM ${summed} AS summed GROUP BY ALL)`,
  again: sql`cell_unit, cell_currency, date_precision, ${COUNT_AND_DATES}, ${SUMS}`,
  sumOf,
};

const BY_SIGN: Record<string, Sql> = {
  positive_value_sum: sql`sum(CASE WHEN has_value THEN value_sum END)`,
  priced_value_sum: sql`sum(CASE WHEN has_value AND has_weight THEN value_sum END)`,
  priced_amount_sum: sql`sum(CASE WHEN has_weight AND has_value AND value_sum IS NOT NULL THEN weight_sum END)`,
};

/**
 * For `heldRecords`, priced by weight. Among records whose amounts have the same signs, every sum follows from the plain
 * ones. For one market, planning a statement takes longer than running it, and this one is half as long.
 */
export function ofRecords({ segments }: Snapshot): Summing {
  const mayLackRate = segments.some(({ hasLocalValues }) => hasLocalValues);
  const unconverted = sql`CASE WHEN usd IS NULL AND value IS NOT NULL THEN coalesce(currency, 'XXX') END AS cell_currency,
    sum(CASE WHEN usd IS NULL THEN value END) AS unconverted_sum, coalesce(usd, value)`;
  return {
    cells: (records, selected) => sql`SELECT ${[...selected, sql`date_precision`]},
        CASE WHEN quantity IS NOT NULL THEN coalesce(unit, ${sql.literal(UNKNOWN_UNIT)}) END AS cell_unit,
        ${mayLackRate ? unconverted : 'usd'} > 0 AS has_value, weight_kg > 0 AS has_weight, quantity > 0 AS has_quantity,
        count(*) AS records, min(date) AS first_date, max(date) AS last_date,
        sum(usd) AS value_sum, sum(weight_kg) AS weight_sum, sum(quantity) AS quantity_sum
      FROM ${records} AS summed GROUP BY ALL`,
    again: sql`cell_unit, date_precision, has_value, has_weight, has_quantity, ${COUNT_AND_DATES},
      ${sumsOf(['value_sum', 'weight_sum', 'quantity_sum'])}${mayLackRate ? sql`, cell_currency, ${sumsOf(['unconverted_sum'])}` : ''}`,
    sumOf: (name) => BY_SIGN[name] ?? sumOf(name),
  };
}

export const textOf = (value: DuckDBValue | undefined): string | null => (typeof value === 'string' ? value : null);

function millionths(value: DuckDBValue | undefined): Millionths {
  return value instanceof DuckDBDecimalValue ? value.value * 10n ** BigInt(6 - value.scale) : null;
}

type PlainSums = Omit<Cell, 'positiveValue' | 'pricedValue' | 'pricedAmount' | 'weighed' | 'counted'>;

/** Of records whose amounts have the same signs. The money is the value, or else the unconverted one. */
export function cellBySigns(sums: PlainSums, isPositive: Record<'money' | 'weight' | 'quantity', boolean>): Cell {
  const { records, value, weight, unit, quantity, currency, unconverted, firstSeen, lastSeen } = sums;
  const isPriced = isPositive.money && isPositive.weight;
  return {
    records,
    value,
    positiveValue: isPositive.money ? value : null,
    weight,
    pricedValue: isPriced ? value : null,
    pricedAmount: isPriced && value !== null ? weight : null,
    weighed: isPriced ? (value ?? unconverted) : null,
    counted: isPositive.money && isPositive.quantity ? (value ?? unconverted) : null,
    unit,
    quantity,
    currency,
    unconverted,
    firstSeen,
    lastSeen,
  };
}

/** Of a row of either `Summing`. */
export function cellOf(row: Record<string, DuckDBValue>): Cell {
  const seen = (date: DuckDBValue | undefined): string | null =>
    date ? dateText(date.toString(), row.date_precision as DatePrecision) : null;
  const sums = {
    records: Number(row.records),
    value: millionths(row.value_sum),
    weight: millionths(row.weight_sum),
    unit: textOf(row.cell_unit),
    quantity: millionths(row.quantity_sum),
    currency: textOf(row.cell_currency),
    unconverted: millionths(row.unconverted_sum),
    firstSeen: seen(row.first_date),
    lastSeen: seen(row.last_date),
  };
  const isPositive = {
    money: row.has_value === true,
    weight: row.has_weight === true,
    quantity: row.has_quantity === true,
  };
  const cell = cellBySigns(sums, isPositive);
  if ('has_value' in row) return cell;
  cell.positiveValue = millionths(row.positive_value_sum);
  cell.pricedValue = millionths(row.priced_value_sum);
  cell.pricedAmount = millionths(row.priced_amount_sum);
  cell.weighed = millionths(row.weighed_sum);
  cell.counted = millionths(row.counted_sum);
  return cell;
}

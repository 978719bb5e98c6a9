import { readParquetSql, segmentFile, STATED, summands } from '../../store/index.ts';
import type { Choice } from './roll-up-choice.ts';

/** The value of the rows that have a weight, and of those that have a quantity. With no rate, it is the declared one. */
export const COVERED_SUMS = ['weighed_sum', 'counted_sum'];

/**
 * Records in the shape of a roll-up's rows, each standing for itself alone, so that one statement can add up either.
 * `money` is the value to add up, and `per` the amount that a price divides it by.
 */
export function asSummed(records: string, money = 'usd', per = 'weight_kg'): string {
  const sums = Object.entries(summands(money, per)).map(([name, amount]) => `${amount} AS ${name}`);
  const valueWith = (amount: string): string =>
    `CASE WHEN ${amount} > 0 AND coalesce(${money}, value) > 0 THEN coalesce(${money}, value) END`;
  return `(SELECT *, 1 AS records, date AS first_date, date AS last_date, ${sums.join(', ')},
    ${valueWith('weight_kg')} AS weighed_sum, ${valueWith('quantity')} AS counted_sum,
    CASE WHEN ${money} IS NULL THEN value END AS unconverted_sum,
    CASE WHEN ${money} IS NULL AND value IS NOT NULL THEN coalesce(currency, 'XXX') END AS unconverted_currency
    FROM ${records})`;
}

const hasFigures = (columns: string[]): boolean => columns.includes('quantity_sum');

/** The chosen roll-ups' rows. They have only their own columns, so a statement that reads any other fails. */
export function rolledUpSql(dir: string, { names, columns, segments }: Choice): string {
  const files = readParquetSql(segments.map(({ id }) => segmentFile(dir, id, 'rollups')));
  const covered = [
    'priced_value_sum AS weighed_sum',
    'CASE WHEN quantity_sum > 0 THEN positive_value_sum END AS counted_sum',
  ];
  return `(SELECT ${[...columns, ...(hasFigures(columns) ? covered : [])].join(', ')}, NULL::DECIMAL(18, 6) AS unconverted_sum, NULL::VARCHAR AS unconverted_currency
    FROM ${files} WHERE roll_up IN (${names.map((name) => `'${name}'`).join(', ')}))`;
}

/** Records as summed rows with these of a roll-up's columns. */
export function likeRolledUp(records: string, columns: string[]): string {
  const selected = [...columns, ...(hasFigures(columns) ? COVERED_SUMS : [])].map((column) => {
    const stated = column.startsWith('stated_') && STATED[column.slice('stated_'.length)];
    return stated ? `(${stated} IS NOT NULL)::INTEGER AS ${column}` : column;
  });
  return `(SELECT ${selected.join(', ')}, unconverted_sum, unconverted_currency FROM ${asSummed(records)})`;
}

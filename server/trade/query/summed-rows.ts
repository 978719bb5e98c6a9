import { readParquetSql, segmentFile, STATED, summands } from '../store/index.ts';
import type { Choice } from './roll-up-choice.ts';

/**
 * Records in the shape of a roll-up's rows, each standing for itself alone, so that one statement can add up either.
 * `money` is the value to add up, and `per` the amount that a price divides it by.
 */
export function asSummed(records: string, money = 'usd', per = 'weight_kg'): string {
  const sums = Object.entries(summands(money, per)).map(([name, amount]) => `${amount} AS ${name}`);
  return `(SELECT *, 1 AS records, date AS first_date, date AS last_date, ${sums.join(', ')},
    CASE WHEN ${money} IS NULL THEN value END AS unconverted_sum, currency AS unconverted_currency FROM ${records})`;
}

/** The chosen roll-ups' rows. They have only their own columns, so a statement that reads any other fails. */
export function rolledUpSql(dir: string, { names, columns, segments }: Choice): string {
  const files = readParquetSql(segments.map(({ id }) => segmentFile(dir, id, 'rollups')));
  return `(SELECT ${columns.join(', ')}, NULL::DECIMAL(18, 6) AS unconverted_sum, NULL::VARCHAR AS unconverted_currency
    FROM ${files} WHERE roll_up IN (${names.map((name) => `'${name}'`).join(', ')}))`;
}

/** Records as summed rows with these of a roll-up's columns. */
export function likeRolledUp(records: string, columns: string[]): string {
  const selected = columns.map((column) => {
    const stated = column.startsWith('stated_') && STATED[column.slice('stated_'.length)];
    return stated ? `(${stated} IS NOT NULL)::INTEGER AS ${column}` : column;
  });
  return `(SELECT ${selected.join(', ')}, unconverted_sum, unconverted_currency FROM ${asSummed(records)})`;
}

import type { TimeDimension } from '../../contract/trade/fields.ts';
import { lengthOf, monthsIn, monthSpan } from '../../contract/trade/periods.ts';

// The rules of contract/trade/periods.ts over the columns `date` and `date_precision`, in SQL that Trino can run too.

export const WITHIN_A_MONTH = `(date_precision IN ('day', 'month'))`;

// DuckDB takes milliseconds to plan each few hundred characters, so these are kept short.
const RUN_MONTHS = `try_cast(replace(date_precision, ' months', '') AS INTEGER)`;

/** How many months a record covers. */
export const MONTHS = `(CASE WHEN ${WITHIN_A_MONTH} THEN 1 WHEN date_precision = 'year' THEN 12
  WHEN date_precision = 'quarter' THEN 3 WHEN date_precision = 'half' THEN 6 ELSE ${RUN_MONTHS} END)`;

/** The `monthNumber` of a record's last month. */
export const LAST_MONTH = `(year(date) * 12 + month(date) + ${MONTHS} - 1)`;

/** A period as a number, which groups much faster than text: the digits of its first year and month, and its length. */
export const periodCode = (period: string): number =>
  Number(monthSpan(period).from.replace('-', '')) * 100 + lengthOf(period);

const ownCode = (date: string): string => `year(${date}) * 10000 + month(${date}) * 100 + ${MONTHS}`;

/** The `periodCode` of a record's `timeKey`. */
export function timeCodeSql(dimension: TimeDimension): string {
  if (dimension === 'month') return ownCode('date');
  const months = monthsIn(dimension);
  const start = dimension === 'year' ? '100' : 'quarter(date) * 300 - 200';
  return `CASE WHEN ${WITHIN_A_MONTH} OR (month(date) - 1) % ${months} + ${MONTHS} <= ${months}
    THEN year(date) * 10000 + ${start} + ${months} ELSE ${ownCode('date')} END`;
}

/** `YYYY-MM` of a month that is counted from 0. */
const monthText = (index: string): string =>
  `(${index} // 12)::VARCHAR || '-' || lpad((${index} % 12 + 1)::VARCHAR, 2, '0')`;

/** The key of a `periodCode`. */
export function keyOfCodeSql(code: string): string {
  const [year, month, months] = [`(${code} // 10000)`, `(${code} // 100 % 100)`, `(${code} % 100)`];
  const first = `${year}::VARCHAR || '-' || lpad(${month}::VARCHAR, 2, '0')`;
  const part = (length: number, letter: string): string =>
    `WHEN ${months} = ${length} AND ${month} % ${length} = 1
     THEN ${year}::VARCHAR || '-${letter}' || (${month} // ${length} + 1)::VARCHAR`;
  return `CASE WHEN ${months} = 1 THEN ${first} WHEN ${code} % 10000 = 112 THEN ${year}::VARCHAR
    ${part(3, 'Q')} ${part(6, 'H')} ELSE ${first} || '/' || ${monthText(`(${year} * 12 + ${month} + ${months} - 2)`)} END`;
}

/** The key of the period that begins on a date. A day's is its month. */
export function periodSql(date = 'date'): string {
  const start = (length: number): string => `left(${date}::VARCHAR, ${length})`;
  return `(CASE WHEN ${WITHIN_A_MONTH} THEN ${start(7)} WHEN date_precision = 'year' THEN ${start(4)}
    WHEN date_precision = 'quarter' THEN ${start(5)} || 'Q' || quarter(${date})::VARCHAR
    WHEN date_precision = 'half' THEN ${start(5)} || 'H' || (month(${date}) // 6 + 1)::VARCHAR
    ELSE ${start(7)} || '/' || ${monthText(`(year(${date}) * 12 + month(${date}) + ${RUN_MONTHS} - 2)`)} END)`;
}

/** The same, but a day stays a day. */
export const dateTextSql = (date = 'date'): string =>
  `(CASE WHEN date_precision = 'day' THEN ${date}::VARCHAR ELSE ${periodSql(date)} END)`;

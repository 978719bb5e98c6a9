import { DATE_PRECISIONS, type TimeDimension } from '../../../contract/trade/fields.ts';
import { lengthOf, monthsIn, monthSpan } from '../../../contract/trade/periods.ts';

// The rules of contract/trade/periods.ts over the columns `date` and `date_precision`, in SQL that Trino can run too.

export const WITHIN_A_MONTH = `(date_precision IN ('day', 'month'))`;

/** How many months a record covers. */
export const MONTHS = `(CASE date_precision ${DATE_PRECISIONS.map((name) => `WHEN '${name}' THEN ${monthsIn(name)}`).join(' ')} END)`;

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

function keySql(year: string, month: string, months: string): string {
  const monthText = (own: string, number: string): string =>
    `(${own})::VARCHAR || CASE WHEN ${number} < 10 THEN '-0' ELSE '-' END || (${number})::VARCHAR`;
  const part = (length: number, letter: string): string =>
    `WHEN ${months} = ${length} AND ${month} % ${length} = 1
     THEN ${year}::VARCHAR || '-${letter}' || (${month} // ${length} + 1)::VARCHAR`;
  const last = `(${month} + ${months} - 2)`;
  return `CASE WHEN ${months} = 1 THEN ${monthText(year, month)} WHEN ${months} = 12 AND ${month} = 1 THEN ${year}::VARCHAR
    ${part(3, 'Q')} ${part(6, 'H')}
    ELSE ${monthText(year, month)} || '/' || ${monthText(`${year} + ${last} // 12`, `${last} % 12 + 1`)} END`;
}

/** The key of a `periodCode`. */
export const keyOfCodeSql = (code: string): string =>
  keySql(`(${code} // 10000)`, `(${code} // 100 % 100)`, `(${code} % 100)`);

/** The key of the period that begins on a date. A day's is its month. */
export const periodSql = (date = 'date'): string =>
  `(CASE WHEN ${WITHIN_A_MONTH} THEN left(${date}::VARCHAR, 7) ELSE ${keySql(`year(${date})`, `month(${date})`, MONTHS)} END)`;

/** The same, but a day stays a day. */
export const dateTextSql = (date = 'date'): string =>
  `(CASE WHEN date_precision = 'day' THEN ${date}::VARCHAR ELSE ${periodSql(date)} END)`;

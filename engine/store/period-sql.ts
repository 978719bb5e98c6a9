import type { TimeDimension } from '../../contract/trade/fields.ts';
import { lengthOf, monthsIn, monthSpan, periodKey } from '../../contract/trade/periods.ts';
import { sql, type Sql } from '../sql/index.ts';

// The rules of contract/trade/periods.ts over the columns `date` and `date_precision`, in SQL that Trino can run too.

/** The date, where only its month matters. Roll-ups have that much of it. */
export const MONTH_OF_DATE = sql.raw('date', [{ kind: 'column', of: 'month' }]);
export const PRECISION = sql.column('date_precision');

const withinAMonth = (precision: Sql): Sql => sql`(${precision} IN ('day', 'month'))`;
export const WITHIN_A_MONTH = withinAMonth(PRECISION);

// DuckDB takes milliseconds to plan each few hundred characters, so these are kept short.
const runMonths = (precision: Sql): Sql => sql`try_cast(replace(${precision}, ' months', '') AS INTEGER)`;

/** How many months a record covers. */
export const MONTHS = sql`(CASE WHEN ${WITHIN_A_MONTH} THEN 1 WHEN date_precision = 'year' THEN 12
  WHEN date_precision = 'quarter' THEN 3 WHEN date_precision = 'half' THEN 6 ELSE ${runMonths(PRECISION)} END)`;

/** The `monthNumber` of a record's last month. */
export const LAST_MONTH = sql`(year(${MONTH_OF_DATE}) * 12 + month(${MONTH_OF_DATE}) + ${MONTHS} - 1)`;

/** A period as a number, which groups much faster than text: the digits of its first year and month, and its length. */
export const periodCode = (period: string): number =>
  Number(monthSpan(period).from.replace('-', '')) * 100 + lengthOf(period);

/** The key of a `periodCode`, as `keyOfCodeSql` gives it. */
export const keyOfCode = (code: number): string =>
  periodKey(`${Math.floor(code / 10_000)}-${String(Math.floor(code / 100) % 100).padStart(2, '0')}`, code % 100);

const OWN_CODE = sql`year(${MONTH_OF_DATE}) * 10000 + month(${MONTH_OF_DATE}) * 100 + ${MONTHS}`;

/** The `periodCode` of a record's `timeKey`. */
export function timeCodeSql(dimension: TimeDimension): Sql {
  if (dimension === 'month') return OWN_CODE;
  const months = monthsIn(dimension);
  const start = dimension === 'year' ? 100 : sql`quarter(${MONTH_OF_DATE}) * 300 - 200`;
  return sql`CASE WHEN ${WITHIN_A_MONTH} OR (month(${MONTH_OF_DATE}) - 1) % ${months} + ${MONTHS} <= ${months}
    THEN year(${MONTH_OF_DATE}) * 10000 + ${start} + ${months} ELSE ${OWN_CODE} END`;
}

/** `YYYY-MM` of a month that is counted from 0. */
const monthText = (index: Sql): Sql =>
  sql`(${index} // 12)::VARCHAR || '-' || lpad((${index} % 12 + 1)::VARCHAR, 2, '0')`;

/** The key of a `periodCode`. */
export function keyOfCodeSql(code: Sql): Sql {
  const [year, month, months] = [sql`(${code} // 10000)`, sql`(${code} // 100 % 100)`, sql`(${code} % 100)`];
  const first = sql`${year}::VARCHAR || '-' || lpad(${month}::VARCHAR, 2, '0')`;
  const part = (length: number, letter: 'Q' | 'H'): Sql =>
    sql`WHEN ${months} = ${length} AND ${month} % ${length} = 1
     THEN ${year}::VARCHAR || '-${letter}' || (${month} // ${length} + 1)::VARCHAR`;
  return sql`CASE WHEN ${months} = 1 THEN ${first} WHEN ${code} % 10000 = 112 THEN ${year}::VARCHAR
    ${part(3, 'Q')} ${part(6, 'H')} ELSE ${first} || '/' || ${monthText(sql`(${year} * 12 + ${month} + ${months} - 2)`)} END`;
}

/** The key of the period that begins on a date. A day's is its month. */
export function periodSql(date = MONTH_OF_DATE, precision = PRECISION): Sql {
  const start = (length: number): Sql => sql`left(${date}::VARCHAR, ${length})`;
  return sql`(CASE WHEN ${withinAMonth(precision)} THEN ${start(7)} WHEN ${precision} = 'year' THEN ${start(4)}
    WHEN ${precision} = 'quarter' THEN ${start(5)} || 'Q' || quarter(${date})::VARCHAR
    WHEN ${precision} = 'half' THEN ${start(5)} || 'H' || (month(${date}) // 6 + 1)::VARCHAR
    ELSE ${start(7)} || '/' || ${monthText(sql`(year(${date}) * 12 + month(${date}) + ${runMonths(precision)} - 2)`)} END)`;
}

/** The same, but a day stays a day. */
export const dateTextSql = (date = sql.column('date'), precision = PRECISION): Sql =>
  sql`(CASE WHEN ${precision} = 'day' THEN ${date}::VARCHAR ELSE ${periodSql(date, precision)} END)`;

/** The `fiscalYearOf` a record, given the column `fiscal_start`. */
export function fiscalYearSql(): Sql {
  const start = sql.column('fiscal_start');
  const first = sql`(year(${MONTH_OF_DATE}) - CASE WHEN month(${MONTH_OF_DATE}) < ${start} THEN 1 ELSE 0 END)`;
  return sql`(CASE WHEN ${LAST_MONTH} >= ${first} * 12 + ${start} + 12 THEN ${periodSql()} WHEN ${start} = 1 THEN ${first}::VARCHAR
    ELSE ${first}::VARCHAR || '/' || lpad(((${first} + 1) % 100)::VARCHAR, 2, '0') END)`;
}

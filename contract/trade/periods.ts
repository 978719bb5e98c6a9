import type { DatePrecision, TimeDimension } from './fields.ts';

/*
 * A period is a month (`2024-03`), a quarter (`2024-Q1`), a half year (`2024-H1`), a year (`2024`), or any other run of
 * up to twelve months, such as a fiscal year (`2024-04/2025-03`). Each run has only one key.
 */

export type MonthSpan = Record<'from' | 'to', string>;

const NAMED_LENGTHS: Partial<Record<DatePrecision, number>> = { day: 1, month: 1, quarter: 3, half: 6, year: 12 };

/** How many months a record of this precision covers, from the month of its date. */
export const monthsIn = (precision: DatePrecision): number => NAMED_LENGTHS[precision] ?? parseInt(precision);

/** Of 1 to 12 months that begin in this month of the year. */
export function precisionOfRun(month: number, months: number): DatePrecision {
  const named = (['month', 'quarter', 'half', 'year'] as const).find((name) => monthsIn(name) === months);
  return named && (month - 1) % months === 0 ? named : (`${months} months` as DatePrecision);
}

export const isMonth = (period: string): boolean => /^\d{4}-\d\d$/.test(period);

export const monthNumber = (month: string): number => Number(month.slice(0, 4)) * 12 + Number(month.slice(5, 7));

export function addMonths(month: string, count: number): string {
  const index = monthNumber(month) - 1 + count;
  return `${String(Math.floor(index / 12)).padStart(4, '0')}-${String((index % 12) + 1).padStart(2, '0')}`;
}

/** Also takes a fiscal year's key, such as `2024/25`. */
export function addYears(period: string, count: number): string {
  if (/^\d{4}\/\d\d$/.test(period))
    return `${addYears(period.slice(0, 4), count)}/${addYears(period.slice(0, 4), count + 1).slice(2)}`;
  return period.replace(/\d{4}/g, (year) => String(Number(year) + count).padStart(4, '0'));
}

export const yearBefore = (period: string): string => addYears(period, -1);

/** The year in which it begins. */
export const yearOf = (period: string): number => Number(period.slice(0, 4));

export function monthsBetween(from: string, to: string): string[] {
  const months = [];
  for (let month = from; month.length === 7 && month <= to; month = addMonths(month, 1)) months.push(month);
  return months;
}

/** The first and last month of a day or a period. */
export function monthSpan(key: string): MonthSpan {
  const year = key.slice(0, 4);
  if (key.length === 4) return { from: `${year}-01`, to: `${year}-12` };
  const months = key[5] === 'Q' ? 3 : key[5] === 'H' ? 6 : undefined;
  if (!months) return { from: key.slice(0, 7), to: key[7] === '/' ? key.slice(8) : key.slice(0, 7) };
  const from = addMonths(`${year}-01`, (Number(key[6]) - 1) * months);
  return { from, to: addMonths(from, months - 1) };
}

export function lengthOf(period: string): number {
  const { from, to } = monthSpan(period);
  return monthNumber(to) - monthNumber(from) + 1;
}

export function precisionOf(period: string): DatePrecision {
  return precisionOfRun(Number(monthSpan(period).from.slice(5)), lengthOf(period));
}

/** The months that any of the periods holds, oldest first. */
export function monthsOfAll(periods: readonly string[]): string[] {
  return [...new Set(periods.map(monthSpan).flatMap(({ from, to }) => monthsBetween(from, to)))].sort();
}

/** The key of 1 to 12 months. */
export function periodKey(from: string, months: number): string {
  const [year, month] = [from.slice(0, 4), Number(from.slice(5, 7))];
  const precision = precisionOfRun(month, months);
  if (precision === 'month') return from;
  if (precision === 'year') return year;
  if (precision !== 'quarter' && precision !== 'half') return `${from}/${addMonths(from, months - 1)}`;
  return `${year}-${precision === 'half' ? 'H' : 'Q'}${(month - 1) / months + 1}`;
}

/** Whether the text is the key of a period. */
export function isPeriod(text: string): boolean {
  if (!/^\d{4}(-Q[1-4]|-H[12]|-(0[1-9]|1[0-2])(\/\d{4}-\d\d)?)?$/.test(text)) return false;
  const months = lengthOf(text);
  return months >= 1 && months <= 12 && periodKey(monthSpan(text).from, months) === text;
}

/** A record's date as people read it: its day, or the key of its period. */
export function dateText(firstDay: string, precision: DatePrecision): string {
  return precision === 'day' ? firstDay : periodKey(firstDay.slice(0, 7), monthsIn(precision));
}

/** The period of a `dateText`. A day's is its month. */
export const periodOfDate = (date: string): string => (date[7] === '-' ? date.slice(0, 7) : date);

const sortable = (key: string): string =>
  key[5] === 'Q' || key[5] === 'H' ? Object.values(monthSpan(key)).join('/') : key;

/** Orders days and periods by their beginnings. */
export function byPeriod(a: string, b: string): number {
  const first = sortable(a);
  const second = sortable(b);
  return first < second ? -1 : first > second ? 1 : 0;
}

/** The key of the row that a period falls in: the month, quarter or year that holds all of it, or else its own. */
export function timeKey(period: string, dimension: TimeDimension): string {
  const { from, to } = monthSpan(period);
  const months = monthsIn(dimension);
  const start = addMonths(from, -((monthNumber(from) - 1) % months));
  return to < addMonths(start, months) ? periodKey(start, months) : period;
}

/** Whether a row by this field can have the text as its key. */
export function isTimeKey(field: TimeDimension | 'date', text: string): boolean {
  if (field === 'date') return /^\d{4}-\d\d-\d\d$/.test(text) || isPeriod(text);
  return isPeriod(text) && timeKey(text, field) === text;
}

/** The shortest of month, quarter and year that holds the period. A fiscal year goes by years too. */
export function grainOf(period: string): TimeDimension {
  if (isMonth(period)) return 'month';
  return precisionOf(timeKey(period, 'quarter')) === 'quarter' ? 'quarter' : 'year';
}

export function daysInMonth(month: string): number {
  return new Date(Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5, 7)), 0)).getUTCDate();
}

import type { DatePrecision, TimeDimension } from './fields.ts';

/** How many months a record of this precision covers, from the month of its date. */
export const monthsIn = (precision: DatePrecision): number => (precision === 'year' ? 12 : 1);

/** A period is a month (`YYYY-MM`) or, for yearly records, a year (`YYYY`). */
export function isYear(period: string): boolean {
  return period.length === 4;
}

export function addMonths(month: string, count: number): string {
  const index = Number(month.slice(0, 4)) * 12 + Number(month.slice(5, 7)) - 1 + count;
  return `${String(Math.floor(index / 12)).padStart(4, '0')}-${String((index % 12) + 1).padStart(2, '0')}`;
}

export function yearBefore(period: string): string {
  return String(Number(period.slice(0, 4)) - 1).padStart(4, '0') + period.slice(4);
}

export function monthsBetween(from: string, to: string): string[] {
  const months = [];
  for (let month = from; month.length === 7 && month <= to; month = addMonths(month, 1)) months.push(month);
  return months;
}

/** The first and last month of a day, month, quarter (`YYYY-Qn`) or year. */
export function monthSpan(key: string): { from: string; to: string } {
  const year = key.slice(0, 4);
  if (isYear(key)) return { from: `${year}-01`, to: `${year}-12` };
  if (key[5] !== 'Q') return { from: key.slice(0, 7), to: key.slice(0, 7) };
  const from = addMonths(`${year}-01`, (Number(key[6]) - 1) * 3);
  return { from, to: addMonths(from, 2) };
}

/** The key of the row that a period falls in. */
export function timeKey(period: string, dimension: TimeDimension): string {
  if (dimension === 'year' || isYear(period)) return period.slice(0, 4);
  return dimension === 'month' ? period : `${period.slice(0, 4)}-Q${Math.ceil(Number(period.slice(5, 7)) / 3)}`;
}

export function daysInMonth(month: string): number {
  return new Date(Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5, 7)), 0)).getUTCDate();
}

import { addMonths, monthNumber, monthSpan, type MonthSpan } from './periods.ts';

/** Periods that follow the data. Each is counted back from a selection's latest whole month. */
export const RELATIVE_PERIODS = [
  ...(['last-month', 'last-3-months', 'last-12-months', 'last-36-months'] as const),
  ...(['ytd', 'last-year', 'fiscal-ytd', 'last-fiscal-year'] as const),
] as const;
export type RelativePeriod = (typeof RELATIVE_PERIODS)[number];

export const isFiscal = (period: RelativePeriod | undefined): boolean => period?.includes('fiscal') ?? false;

/** The first month of the year that holds this month, for years that begin in month `start`. */
const yearStart = (month: string, start: number): string => addMonths(month, -((monthNumber(month) - start) % 12));

export function monthsOfRelative(period: RelativePeriod, latest: string, fiscalStart = 1): MonthSpan {
  const start = isFiscal(period) ? fiscalStart : 1;
  if (period.endsWith('ytd')) return { from: yearStart(latest, start), to: latest };
  if (period.endsWith('year')) {
    const next = yearStart(addMonths(latest, 1), start);
    return { from: addMonths(next, -12), to: addMonths(next, -1) };
  }
  return { from: addMonths(latest, 1 - Number(/\d+/.exec(period)?.[0] ?? 1)), to: latest };
}

/** The fiscal year that holds all of a period, as `2024/25`, or else the period's own key. */
export function fiscalYearOf(period: string, start = 1): string {
  const { from, to } = monthSpan(period);
  const first = yearStart(from, start);
  if (to > addMonths(first, 11)) return period;
  return start === 1 ? first.slice(0, 4) : `${first.slice(0, 4)}/${addMonths(first, 12).slice(2, 4)}`;
}

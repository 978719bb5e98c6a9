import { TIME_DIMENSIONS, type PERIOD_FIELDS } from '../../../contract/trade/fields.ts';
import { monthSpan, periodOfDate, timeKey } from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { fiscalYearOf } from '../../../contract/trade/relative-periods.ts';

export function withoutTime({ from, to, period, include, exclude, ...rest }: Filter): Filter {
  const timeless = ({ date, month, quarter, year, fiscalYear, ...others }: Filter['include'] = {}): Filter['include'] =>
    others;
  return { ...rest, include: timeless(include), exclude: timeless(exclude) };
}

export function onlyTime({ from, to, fiscalStart, include, exclude }: Filter): Filter {
  const times = ({ date, month, quarter, year, fiscalYear }: Filter['include'] = {}) => ({
    date,
    month,
    quarter,
    year,
    fiscalYear,
  });
  return { from, to, fiscalStart, include: times(include), exclude: times(exclude) };
}

/** The key of the row that a period's records fall in. By date, it is that of their days' month. */
export function keyOfPeriod(period: string, field: (typeof PERIOD_FIELDS)[number], { fiscalStart }: Filter): string {
  return field === 'date'
    ? period
    : field === 'fiscalYear'
      ? fiscalYearOf(period, fiscalStart)
      : timeKey(period, field);
}

/** Whether the filter lets through the records of this period. */
export function allowsPeriod({ from, to, fiscalStart, include = {}, exclude = {} }: Filter, period: string): boolean {
  const span = monthSpan(period);
  if ((from && span.from < from) || (to && span.to > to)) return false;
  if (include.date?.length && !include.date.some((date) => periodOfDate(date ?? '') === period)) return false;
  return [...TIME_DIMENSIONS, 'fiscalYear' as const].every((dimension) => {
    if (!include[dimension]?.length && !exclude[dimension]?.length) return true;
    const key = keyOfPeriod(period, dimension, { fiscalStart });
    return (!include[dimension]?.length || include[dimension].includes(key)) && !exclude[dimension]?.includes(key);
  });
}

/** Whether the filter takes or drops single days of the period, so that it cannot be compared as a whole. */
export function splitsPeriod({ include, exclude }: Filter, period: string): boolean {
  const dates = [...(include?.date ?? []), ...(exclude?.date ?? [])];
  return dates.some((date) => periodOfDate(date ?? '') === period);
}

export function inPeriods(periods: string[]): Filter {
  return { include: { month: periods } };
}

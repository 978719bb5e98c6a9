import { TIME_DIMENSIONS } from '../../../contract/trade/fields.ts';
import { monthSpan, periodOfDate, timeKey } from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';

export function withoutTime({ from, to, include, exclude, ...rest }: Filter): Filter {
  const timeless = ({ date, month, quarter, year, ...others }: Filter['include'] = {}): Filter['include'] => others;
  return { ...rest, include: timeless(include), exclude: timeless(exclude) };
}

export function onlyTime({ from, to, include, exclude }: Filter): Filter {
  const times = ({ date, month, quarter, year }: Filter['include'] = {}) => ({ date, month, quarter, year });
  return { from, to, include: times(include), exclude: times(exclude) };
}

/** Whether the filter lets through the records of this period. */
export function allowsPeriod({ from, to, include = {}, exclude = {} }: Filter, period: string): boolean {
  const span = monthSpan(period);
  if ((from && span.from < from) || (to && span.to > to)) return false;
  if (include.date?.length && !include.date.some((date) => periodOfDate(date ?? '') === period)) return false;
  return TIME_DIMENSIONS.every((dimension) => {
    const key = timeKey(period, dimension);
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

import { monthSpan } from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { monthsOfRelative } from '../../../contract/trade/relative-periods.ts';
import { allowsPeriod } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { coverageOf } from './coverage.ts';

/** The end of the last period that all of a selection's data has whole. Where none is, the last that it has at all. */
async function latestWholeMonth(reader: Reader, filter: Filter): Promise<string | undefined> {
  const { periods, stopsEarly, incomplete } = await coverageOf(reader, filter);
  const selected = periods.filter((period) => allowsPeriod(filter, period));
  const whole = selected.filter((period) => !stopsEarly.has(period) && !incomplete.has(period));
  return (whole.length > 0 ? whole : selected)
    .map((period) => monthSpan(period).to)
    .sort()
    .at(-1);
}

/** The filter with the months that its relative period now means. One that selects no record gets none. */
export async function withDates(reader: Reader, { period, ...filter }: Filter): Promise<Filter> {
  const latest = period && (await latestWholeMonth(reader, filter));
  if (!period || !latest) return filter;
  const { from, to } = monthsOfRelative(period, latest, filter.fiscalStart);
  return { ...filter, from: filter.from && filter.from > from ? filter.from : from, to };
}

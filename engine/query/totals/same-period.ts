import { addYears, byPeriod, isMonth, monthsBetween, yearBefore } from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Coverage } from '../coverage/coverage.ts';
import { allowsPeriod, splitsPeriod, withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { segmentsFor } from '../sources/segments.ts';

/** Which periods of a selection stand against earlier ones, and how far they can. */
export interface Pairing {
  /** Those of the total, and of any row that is no period. None if there is nothing to set them against. */
  overall: string[];
  /** Those among which a row that is a period finds its own. */
  each: string[];
  /** Whether the data has all of these periods a year before. */
  hasBefore(periods: string[]): boolean;
  /** Whether both sides are whole, and hold the same strands of data. */
  areAlike: (periods: string[], yearsBack?: number) => boolean;
}

/**
 * All the selected periods. Among shipments, a month between the first and the last may be one without any, so its
 * figures are given, though no growth follows from them. Among statistics it is unpublished.
 */
export function samePeriods(reader: Reader, coverage: Coverage, filter: Filter): Pairing {
  const segments = segmentsFor(reader, [withoutTime(filter)]);
  const isDaily = segments.every((segment) => segment.coverage.every(({ lastDay }) => lastDay !== null));
  const months = coverage.periods.filter(isMonth);
  const [first = '', last = ''] = [months[0], months.at(-1)];
  const covered = new Set(coverage.periods);
  const known = new Set([...covered, ...(isDaily && first ? monthsBetween(first, last) : [])]);
  const selected = [...known].filter((period) => allowsPeriod(filter, period)).sort(byPeriod);
  const hasBefore = (periods: string[]): boolean =>
    periods.every((period) => known.has(yearBefore(period)) && !splitsPeriod(filter, period)) &&
    periods.some((period) => covered.has(yearBefore(period)));
  return {
    overall: hasBefore(selected) ? selected : [],
    each: selected,
    hasBefore,
    areAlike: (periods, yearsBack = 1) =>
      periods.every((period) => coverage.alike(period, addYears(period, -yearsBack))),
  };
}

import type { TimeDimension } from '../../trade/fields.ts';
import {
  byPeriod,
  lengthOf,
  monthsBetween,
  monthsOfAll,
  monthSpan,
  precisionOf,
  timeKey,
} from '../../trade/periods.ts';
import type { Selection } from '../../trade/query.ts';

export interface TimeStep {
  key: string;
  /** A covered step without records is a zero. Any other is a gap. */
  covered: boolean;
  /** The data holds only a part of it. */
  partial: boolean;
}

/** Every step of a time axis from the first period to the last. Records of longer periods keep a step of their own. */
export function timeSteps(
  { covered, partial }: Pick<Selection, 'covered' | 'partial'>,
  grain: TimeDimension,
  keysWithRecords: readonly string[],
): TimeStep[] {
  const periodsByKey = Map.groupBy(covered, (period) => timeKey(period, grain));
  const known = [...new Set([...periodsByKey.keys(), ...keysWithRecords])].sort(byPeriod);
  const regular = known.filter((key) => precisionOf(key) === grain);
  const [first, last] = [regular[0], regular.at(-1)];
  const between = first && last ? monthsBetween(monthSpan(first).from, monthSpan(last).to) : [];
  return [...new Set([...known, ...between.map((month) => timeKey(month, grain))])].sort(byPeriod).map((key) => {
    const periods = periodsByKey.get(key) ?? [];
    const lacksMonths = periods.length > 0 && monthsOfAll(periods).length < lengthOf(key);
    return {
      key,
      covered: periods.length > 0,
      partial: lacksMonths || periods.some((period) => partial.includes(period)),
    };
  });
}

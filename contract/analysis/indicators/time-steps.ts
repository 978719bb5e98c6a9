import type { Grain } from '../../trade/fields.ts';
import {
  addMonths,
  byPeriod,
  lengthOf,
  monthsBetween,
  monthsOfAll,
  monthSpan,
  periodKey,
  precisionOf,
  timeKey,
} from '../../trade/periods.ts';
import type { Selection } from '../../trade/query.ts';
import { fiscalYearOf } from '../../trade/relative-periods.ts';

export interface TimeStep {
  key: string;
  /** A covered step without records is a zero. Any other is a gap. */
  covered: boolean;
  /** The data holds only a part of it. */
  partial: boolean;
}

const isFiscalYear = (key: string): boolean => /^\d{4}\/\d\d$/.test(key);

/** Whether the key is a step of this grain, and not that of a record of a longer period. */
export const isStepOf = (key: string, grain: Grain): boolean =>
  isFiscalYear(key) || precisionOf(key) === (grain === 'fiscalYear' ? 'year' : grain);

/** Every step of a time axis from the first period to the last. Records of longer periods keep a step of their own. */
export function timeSteps(
  { covered, partial }: Pick<Selection, 'covered' | 'partial'>,
  grain: Grain,
  keysWithRecords: readonly string[],
  fiscalStart = 1,
): TimeStep[] {
  const isFiscal = grain === 'fiscalYear' && fiscalStart > 1;
  const keyOf = (period: string): string =>
    grain === 'fiscalYear' ? fiscalYearOf(period, fiscalStart) : timeKey(period, grain);
  const periodOf = (key: string): string =>
    isFiscalYear(key) ? periodKey(addMonths(`${key.slice(0, 4)}-01`, fiscalStart - 1), 12) : key;
  const inOrder = (a: string, b: string): number => byPeriod(periodOf(a), periodOf(b));
  const periodsByKey = Map.groupBy(covered, keyOf);
  const known = [...new Set([...periodsByKey.keys(), ...keysWithRecords])].sort(inOrder);
  const regular = known.filter((key) => (isFiscal ? isFiscalYear(key) : isStepOf(key, grain))).map(periodOf);
  const [first, last] = [regular[0], regular.at(-1)];
  const between = first && last ? monthsBetween(monthSpan(first).from, monthSpan(last).to) : [];
  return [...new Set([...known, ...between.map(keyOf)])].sort(inOrder).map((key) => {
    const periods = periodsByKey.get(key) ?? [];
    const lacksMonths = periods.length > 0 && monthsOfAll(periods).length < lengthOf(periodOf(key));
    return {
      key,
      covered: periods.length > 0,
      partial: lacksMonths || periods.some((period) => partial.includes(period)),
    };
  });
}

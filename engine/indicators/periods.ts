import { AppError, message } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import type { Period, TwoPeriods } from '../../contract/analysis/indicators/index.ts';
import { narrowed } from '../../contract/analysis/indicators/reach.ts';
import {
  addMonths,
  addYears,
  isMonth,
  lengthOf,
  monthsBetween,
  monthsOfAll,
  monthSpan,
  precisionOf,
  timeKey,
  yearBefore,
  yearOf,
} from '../../contract/trade/periods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import {
  allowsPeriod,
  coverageOf,
  latestWindow,
  splitsPeriod,
  withoutTime,
  type Coverage,
  type Reader,
} from '../query/index.ts';

export interface Compared {
  base: Period;
  current: Period;
  /** The first month of the current period. */
  start: string;
  notes: Message[];
}

const inYear = (periods: string[], year: number): string[] => periods.filter((period) => yearOf(period) === year);
const movedTo = (year: number, period: string): string => addYears(period, year - yearOf(period));

export const isWholeYear = (periods: string[]): boolean => monthsOfAll(periods).length >= 12;

/** The covered periods that the filter lets through entirely, and that do not stop early. Oldest first. */
export function wholePeriods(coverage: Coverage, filter: Filter): string[] {
  return coverage.periods.filter(
    (period) => allowsPeriod(filter, period) && !splitsPeriod(filter, period) && !coverage.stopsEarly.has(period),
  );
}

/** The filter with these periods in place of its own dates. */
function during(coverage: Coverage, filter: Filter, periods: string[]): Period {
  const [first = '', last = first] = [periods[0], periods.at(-1)];
  const [from, to] = [monthSpan(first).from, monthSpan(last).to];
  const isRun = monthsBetween(from, to).length === monthsOfAll(periods).length;
  // A range would also take the records of any other period that it holds.
  const isRange =
    isRun &&
    periods.every(isMonth) &&
    coverage.periods.every((period) => isMonth(period) || !allowsPeriod({ from, to }, period));
  return {
    label:
      isRun && from.endsWith('-01') && to === addMonths(from, 11)
        ? from.slice(0, 4)
        : [...new Set([first, last])].join(' – '),
    filter: isRange ? { ...withoutTime(filter), from, to } : narrowed(withoutTime(filter), { month: periods }),
  };
}

/** The months between the first and the last that none of the periods holds. */
function gapsIn(periods: string[]): string[] {
  const months = monthsOfAll(periods);
  return monthsBetween(months[0] ?? '', months.at(-1) ?? '').filter((month) => !months.includes(month));
}

function ofPeriods(coverage: Coverage, filter: Filter, base: string[], current: string[]): Compared {
  const start = monthSpan(current[0] ?? '').from;
  // A label names only a period's ends.
  const gaps = [base, current].flatMap(gapsIn);
  const notes = gaps.length > 0 ? [message('monthsNotCompared', { months: gaps.join(', ') })] : [];
  return { base: during(coverage, filter, base), current: during(coverage, filter, current), start, notes };
}

/** As in a view's headline: the last twelve months against a year before. Shorter data is cut in two halves. */
function latest(coverage: Coverage, filter: Filter): Compared | Message {
  const whole = wholePeriods(coverage, filter);
  const current = latestWindow(whole.filter((period) => coverage.alike(period, yearBefore(period))));
  if (current.length > 0) return ofPeriods(coverage, filter, current.map(yearBefore), current);

  const last = whole.at(-1);
  if (!last) return message('needsTwoPeriods');
  const alike = whole.filter((period) => precisionOf(period) === precisionOf(last) && coverage.alike(period, last));
  const half = Math.min(Math.floor(alike.length / 2), Math.floor(12 / lengthOf(last)));
  return half > 0
    ? ofPeriods(coverage, filter, alike.slice(-2 * half, -half), alike.slice(-half))
    : message('needsTwoPeriods');
}

/**
 * Whether the data is a series that starts, ends or breaks within these years, so that a missing month is unpublished.
 * In a list of scattered shipments, it is only a month without any.
 */
function isSeries(before: string[], after: string[]): boolean {
  const crossesNewYear = before.some((month) => month.endsWith('-12')) && after.some((month) => month.endsWith('-01'));
  return before.length === 12 || after.length === 12 || crossesNewYear;
}

function ofYears(coverage: Coverage, filter: Filter, base: number, year: number, rule: TwoPeriods['months']) {
  const allowed = (within: Filter, wanted: number): string[] =>
    inYear(coverage.periods, wanted).filter((period) => allowsPeriod(within, period));
  // As with growth, the base may lie before the filter's dates.
  const baseFilter = allowed(filter, base).length > 0 ? filter : withoutTime(filter);
  const [before, after] = [allowed(baseFilter, base), allowed(filter, year)];
  if (after.length === 0 || before.length === 0) return message('yearNotCovered', { year: after.length ? base : year });

  const isEqual = isWholeYear(before) && isWholeYear(after);
  // Sums for longer periods cannot be cut to the months in common, and a part of a year is no stand-in for the whole.
  const hasSums = ![...before, ...after].every(isMonth);
  if (rule === 'same' || (!rule && !isEqual && (hasSums || isSeries(before, after)))) {
    const common = after.filter(
      (period) => before.includes(movedTo(base, period)) && coverage.alike(period, movedTo(base, period)),
    );
    if (common.length > 0) {
      const compared = ofPeriods(
        coverage,
        filter,
        common.map((period) => movedTo(base, period)),
        common,
      );
      const note = message('sameMonthsCompared', { base: compared.base.label, current: compared.current.label });
      return { ...compared, notes: isWholeYear(common) ? [] : [note, ...compared.notes] };
    }
    if (rule ?? hasSums) return message('noMonthsInCommon', { base, year });
  }
  const whole = (within: Filter, periods: string[]): Period => {
    const keys = [...new Set(periods.map((period) => timeKey(period, 'year')))];
    return { label: keys.join(', '), filter: narrowed(within, { year: keys }) };
  };
  const isAlike =
    before.length === after.length && after.every((period) => coverage.alike(period, movedTo(base, period)));
  return {
    base: whole(baseFilter, before),
    current: whole(filter, after),
    start: monthSpan(after[0] ?? '').from,
    notes: isAlike ? [] : [message('unlikeYearsCompared', { base, year })],
  };
}

/** The two periods that a question compares, or why there are none. */
export async function comparedPeriods(reader: Reader, filter: Filter, asked: TwoPeriods): Promise<Compared | Message> {
  const coverage = await coverageOf(reader, filter);
  const year = asked.year ?? (asked.base === undefined ? undefined : asked.base + 1);
  if (year === undefined) return latest(coverage, filter);
  const base = asked.base ?? year - 1;
  if (base >= year) throw new AppError('baseNotBeforeYear', { base, year });
  return ofYears(coverage, filter, base, year, asked.months);
}

import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { isOneOf, TIME_FIELDS } from '../../../contract/trade/fields.ts';
import {
  addMonths,
  monthsIn,
  monthSpan,
  periodOfDate,
  precisionOf,
  timeKey,
  yearBefore,
  type MonthSpan,
} from '../../../contract/trade/periods.ts';
import type { Change, Figures, Filter, Query } from '../../../contract/trade/query.ts';
import { mapInSlices } from '../../runtime/turns.ts';
import { aggregate, identityOf, type Aggregate, type Group, type Sums } from './aggregate.ts';
import type { Coverage } from '../coverage/coverage.ts';
import type { Reader } from '../gate/reader.ts';
import { isSeries } from './series.ts';
import { figuresOf, type Cell } from './tally.ts';
import { allowsPeriod, splitsPeriod, withoutTime } from '../fields/time-filter.ts';

export interface Comparison {
  total?: Change;
  ofRow(group: Group): Change | undefined;
}

/** The periods of one kind among the last twelve months. A longer kind is taken only if it begins after the shorter ends. */
export function latestWindow(periods: string[]): string[] {
  const kinds = [...Map.groupBy(periods, precisionOf)].sort(([a], [b]) => monthsIn(a) - monthsIn(b));
  const lastOf = (own: string[]): MonthSpan => monthSpan(own.at(-1) ?? '');
  let chosen: string[] = [];
  for (const [, own] of kinds) if (chosen.length === 0 || lastOf(own).from > lastOf(chosen).to) chosen = own;
  return chosen.filter((period) => monthSpan(period).from > addMonths(lastOf(chosen).to, -12));
}

export function comparablePeriods(coverage: Coverage, filter: Filter): string[] {
  return coverage.periods.filter(
    (period) =>
      allowsPeriod(filter, period) && !splitsPeriod(filter, period) && coverage.alike(period, yearBefore(period)),
  );
}

/** A dollar sum that lacks the amounts without a rate would turn a missing rate into a fall or a rise. */
export function comparableFigures(cells: Cell[] | undefined, { priceBasis }: Pick<Query, 'priceBasis'>): Figures {
  const figures = figuresOf(cells ?? [], priceBasis);
  return Object.keys(figures.unconverted).length > 0 ? { ...figures, valueUsd: null } : figures;
}

const withYearBefore = (periods: string[]): string[][] => [periods, periods.map(yearBefore)];

/**
 * The spans that an aggregate needs for a comparison: the latest comparable periods, and those a year before. A series
 * also gets the same of all comparable periods.
 */
export function comparedSpans(coverage: Coverage, query: Query): string[][] {
  const comparable = comparablePeriods(coverage, query.filter);
  const latest = latestWindow(comparable);
  if (latest.length === 0) return [];
  return [...withYearBefore(latest), ...(isSeries(query) ? withYearBefore(comparable) : [])];
}

/** The groups of the periods and of those a year before, with these two as their last spans. */
async function groupsOfBothYears(reader: Reader, query: Query, periods: string[], narrowed: Filter): Promise<Group[]> {
  const { by, filter, priceBasis, currency, keywords } = query;
  const spans = withYearBefore(periods);
  const months = spans
    .flat()
    .flatMap((period) => Object.values(monthSpan(period)))
    .sort();
  const filters = [withoutTime(filter), withoutTime(narrowed), { from: months[0], to: months.at(-1) }];
  return (await aggregate(reader, { by, filters, priceBasis, currency, keywords, spans })).groups;
}

/** A row that is a period compares its own months, with those of another row, which the selection may not have. */
async function compareOverTime(query: Query, periods: string[], groups: Group[]): Promise<Comparison['ofRow']> {
  const { by } = query;
  const sums = new Map<string, Cell[][]>();
  await mapInSlices(groups, ({ keys, bySpan }) => sums.set(identityOf(keys), bySpan.slice(-2)));
  const times = by.flatMap((dimension, index) => (isOneOf(TIME_FIELDS, dimension) ? { dimension, index } : []));
  const byTime = Map.groupBy(periods, (period) =>
    identityOf(times.map(({ dimension }) => (dimension === 'date' ? period : timeKey(period, dimension)))),
  );

  return ({ keys }) => {
    const time = times.map(({ dimension, index }) =>
      dimension === 'date' ? periodOfDate(keys[index] ?? '') : (keys[index] ?? null),
    );
    const own = byTime.get(identityOf(time)) ?? [];
    if (own.length === 0) return undefined;
    const earlier = keys.map((key, index) => (key && isOneOf(TIME_FIELDS, by[index] ?? '') ? yearBefore(key) : key));
    return {
      periods: own,
      current: comparableFigures(sums.get(identityOf(keys))?.[0], query),
      previous: comparableFigures(sums.get(identityOf(earlier))?.[1], query),
    };
  };
}

/**
 * Like with like: only periods that are fully covered both now and a year before. `found` was added up with
 * `comparedSpans`, and `narrowed` holds the rows wanted.
 */
export async function compareWithYearBefore(
  reader: Reader,
  query: Query,
  { coverage, found, narrowed }: { coverage: Coverage; found: Aggregate; narrowed: Filter },
): Promise<Comparison> {
  const comparable = comparablePeriods(coverage, query.filter);
  const periods = latestWindow(comparable);
  if (periods.length === 0) return { ofRow: () => undefined };
  const changeIn = ({ bySpan: [current, previous] }: Pick<Sums, 'bySpan'>): Change => ({
    periods,
    current: comparableFigures(current, query),
    previous: comparableFigures(previous, query),
  });
  const total = changeIn(found);
  if (!query.by.some((dimension) => isOneOf(TIME_FIELDS, dimension))) return { total, ofRow: changeIn };
  const groups = isSeries(query) ? found.withSpans : await groupsOfBothYears(reader, query, comparable, narrowed);
  return { total, ofRow: await compareOverTime(query, comparable, groups) };
}

const NAMED_DATASETS = 5;

/** Names the selection's datasets that are in its totals but not in their growth. */
export function notesOnGrowth(coverage: Coverage, filter: Filter, datasets: string[]): Message[] {
  const latest = latestWindow(comparablePeriods(coverage, filter));
  const compared = coverage.datasetsCovering(latest);
  const leftOut = datasets.filter((dataset) => !compared.has(dataset)).sort();
  if (latest.length === 0 || leftOut.length === 0) return [];
  const names = leftOut.length > NAMED_DATASETS ? [...leftOut.slice(0, NAMED_DATASETS), '…'] : leftOut;
  const periods = [...new Set([latest[0], latest.at(-1)])].join(' – ');
  return [message('growthLeavesOutDatasets', { periods, datasets: names.join(', ') })];
}

import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { isOneOf, TIME_DIMENSIONS, type Dimension } from '../../../contract/trade/fields.ts';
import { addMonths, isYear, timeKey, yearBefore } from '../../../contract/trade/periods.ts';
import type { Change, Figures, Filter, Query } from '../../../contract/trade/query.ts';
import { aggregate, identityOf } from './aggregate.ts';
import { coverageOf, type Coverage } from './coverage.ts';
import type { Reader } from './reader.ts';
import { figuresOf, type Cell } from './tally.ts';
import { allowsPeriod, inPeriods, splitsPeriod, TIME_FIELDS, withoutTime } from './time-filter.ts';

type Keys = (string | null)[];

export interface Comparison {
  total?: Change;
  ofRow(keys: Keys): Change | undefined;
}

/** The comparable months among the last twelve, else the last comparable year. */
export function latestWindow(periods: string[]): string[] {
  const months = periods.filter((period) => !isYear(period));
  const lastMonth = months.at(-1);
  const lastYear = periods.filter(isYear).at(-1);
  if (lastYear && (!lastMonth || lastYear > lastMonth.slice(0, 4))) return [lastYear];
  return lastMonth ? months.filter((month) => month > addMonths(lastMonth, -12)) : [];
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

async function compareGroups(
  reader: Reader,
  query: Query,
  { by, periods, narrowed }: { by: Dimension[]; periods: string[]; narrowed: Filter },
): Promise<Comparison['ofRow']> {
  if (periods.length === 0) return () => undefined;
  const cellsByGroup = async (within: string[]) => {
    const filters = [withoutTime(query.filter), narrowed, inPeriods(within)];
    const { priceBasis, currency, keywords } = query;
    const { groups } = await aggregate(reader, { by, filters, priceBasis, currency, keywords });
    return new Map(groups.map(({ keys, cells }) => [identityOf(keys), cells]));
  };
  const [current, previous] = await Promise.all([cellsByGroup(periods), cellsByGroup(periods.map(yearBefore))]);

  return (keys) => {
    const inRow = (period: string): boolean =>
      by.every((dimension, index) => {
        if (dimension === 'date') return keys[index]?.slice(0, 7) === period;
        return !isOneOf(TIME_DIMENSIONS, dimension) || timeKey(period, dimension) === keys[index];
      });
    const own = periods.filter(inRow);
    if (own.length === 0) return undefined;
    const earlier = keys.map((key, index) => (key && isOneOf(TIME_FIELDS, by[index] ?? '') ? yearBefore(key) : key));
    return {
      periods: own,
      current: comparableFigures(current.get(identityOf(keys)), query),
      previous: comparableFigures(previous.get(identityOf(earlier)), query),
    };
  };
}

/** Like with like: only periods that are fully covered both now and a year before. `narrowed` holds the rows wanted. */
export async function compareWithYearBefore(reader: Reader, query: Query, narrowed: Filter): Promise<Comparison> {
  const { filter, by } = query;
  const coverage = await coverageOf(reader, filter);
  const comparable = comparablePeriods(coverage, filter);
  const latest = latestWindow(comparable);
  const overTime = by.some((dimension) => isOneOf(TIME_FIELDS, dimension));
  const ofTotal = compareGroups(reader, query, { by: [], periods: latest, narrowed: {} });
  const ofRows =
    by.length > 0
      ? compareGroups(reader, query, { by, periods: overTime ? comparable : latest, narrowed: withoutTime(narrowed) })
      : ofTotal;
  const [total, ofRow] = await Promise.all([ofTotal, ofRows]);
  return { total: total([]), ofRow };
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

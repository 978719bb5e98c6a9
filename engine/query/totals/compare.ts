import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { isOneOf, PERIOD_FIELDS } from '../../../contract/trade/fields.ts';
import {
  addMonths,
  addYears,
  monthsIn,
  monthSpan,
  periodOfDate,
  precisionOf,
  yearBefore,
  type MonthSpan,
} from '../../../contract/trade/periods.ts';
import type { Change, Figures, Filter, Query } from '../../../contract/trade/query.ts';
import { mapInSlices } from '../../runtime/turns.ts';
import { aggregate } from './aggregate.ts';
import { identityOf, type Aggregate, type Group } from './groups.ts';
import type { Coverage } from '../coverage/coverage.ts';
import type { Reader } from '../gate/reader.ts';
import { isSeries } from './series.ts';
import { figuresOf, type Cell } from './tally.ts';
import { allowsPeriod, keyOfPeriod, splitsPeriod, withoutTime } from '../fields/time-filter.ts';
import { samePeriods, type Pairing } from './same-period.ts';

export interface Comparison {
  total?: Change;
  others?: Change;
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

/** Like with like: only the periods that are fully covered both now and a year before. */
function likePeriods(coverage: Coverage, filter: Filter): Pairing {
  const each = comparablePeriods(coverage, filter);
  return {
    overall: latestWindow(each),
    each,
    hasBefore: () => true,
    areAlike: (periods, yearsBack = 1) =>
      yearsBack === 1 || periods.every((period) => coverage.alike(period, addYears(period, -yearsBack))),
  };
}

export const pairingOf = (
  reader: Reader,
  coverage: Coverage,
  { filter, compare }: Pick<Query, 'filter' | 'compare'>,
): Pairing => (compare === 'samePeriod' ? samePeriods(reader, coverage, filter) : likePeriods(coverage, filter));

const withYearBefore = (periods: string[]): string[][] => [periods, periods.map(yearBefore)];

export const isOverTime = ({ by }: Pick<Query, 'by'>): boolean => by.some((field) => isOneOf(PERIOD_FIELDS, field));

/** The years back to which the whole selection can be compared as well. */
const yearsBackOf = ({ overall, areAlike }: Pairing, { compare, yearsBack }: Query): number | undefined =>
  compare === 'samePeriod' && yearsBack && overall.length > 0 && areAlike(overall, yearsBack) ? yearsBack : undefined;

/**
 * The spans that an aggregate needs for a comparison: the overall periods, those a year before, and those further back.
 * A series also gets the first two of all its periods, as its last spans.
 */
export function comparedSpans(pairing: Pairing, query: Query): string[][] {
  const { overall, each } = pairing;
  if (overall.length === 0 && (each.length === 0 || !isSeries(query))) return [];
  const years = yearsBackOf(pairing, query);
  return [
    ...withYearBefore(overall),
    ...(years ? [overall.map((period) => addYears(period, -years))] : []),
    ...(isSeries(query) ? withYearBefore(each) : []),
  ];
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

function changeOf({ areAlike }: Pairing, query: Query, periods: string[], current?: Cell[], previous?: Cell[]): Change {
  return {
    periods,
    current: comparableFigures(current, query),
    previous: comparableFigures(previous, query),
    ...(!areAlike(periods) && { isUnlike: true }),
  };
}

/** A row that is a period compares its own months, with those of another row, which the selection may not have. */
async function compareOverTime(query: Query, pairing: Pairing, groups: Group[]): Promise<Comparison['ofRow']> {
  const { by, filter } = query;
  const sums = new Map<string, Cell[][]>();
  await mapInSlices(groups, ({ keys, bySpan }) => sums.set(identityOf(keys), bySpan.slice(-2)));
  const times = by.flatMap((dimension, index) => (isOneOf(PERIOD_FIELDS, dimension) ? { dimension, index } : []));
  const byTime = Map.groupBy(pairing.each, (period) =>
    identityOf(times.map(({ dimension }) => keyOfPeriod(period, dimension, filter))),
  );

  return ({ keys }) => {
    const time = times.map(({ dimension, index }) =>
      dimension === 'date' ? periodOfDate(keys[index] ?? '') : (keys[index] ?? null),
    );
    const own = byTime.get(identityOf(time)) ?? [];
    if (own.length === 0 || !pairing.hasBefore(own)) return undefined;
    const earlier = keys.map((key, index) => (key && isOneOf(PERIOD_FIELDS, by[index] ?? '') ? yearBefore(key) : key));
    return changeOf(pairing, query, own, sums.get(identityOf(keys))?.[0], sums.get(identityOf(earlier))?.[1]);
  };
}

/** `found` was added up with `comparedSpans`, and `narrowed` holds the rows wanted. */
export async function compareWithYearBefore(
  reader: Reader,
  query: Query,
  { pairing, found, narrowed }: { pairing: Pairing; found: Aggregate; narrowed: Filter },
): Promise<Comparison> {
  const { overall, each } = pairing;
  const hasEarlier = yearsBackOf(pairing, query) !== undefined;
  const changeIn = ({
    bySpan: [current, previous, earlier],
    ranks,
  }: Pick<Group, 'bySpan' | 'ranks'>): Change | undefined =>
    overall.length === 0
      ? undefined
      : {
          ...changeOf(pairing, query, overall, current, previous),
          ...(hasEarlier && { earlier: comparableFigures(earlier, query) }),
          ...(ranks && { ranks }),
        };
  const total = changeIn(found);
  if (each.length === 0) return { ofRow: () => undefined };
  if (!isOverTime(query)) return { total, ofRow: changeIn, others: changeIn({ bySpan: found.restBySpan }) };
  const groups = isSeries(query) ? found.withSpans : await groupsOfBothYears(reader, query, each, narrowed);
  return { total, ofRow: await compareOverTime(query, pairing, groups) };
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

import {
  addMonths,
  byPeriod,
  daysInMonth,
  isMonth,
  monthsBetween,
  monthSpan,
  yearBefore,
} from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { sql } from '../../sql/index.ts';
import { allowsPeriod, onlyTime, withoutTime } from '../fields/time-filter.ts';
import { heldCondition, MAX_TRIED_IN_TURN } from '../gate/held.ts';
import type { Reader } from '../gate/reader.ts';
import { declaredRecords } from '../sources/held-records.ts';
import { mergedColumns, withDeclaredKeys } from '../sources/merged-records.ts';
import { ORIGIN, summedRows } from '../sources/summed-rows.ts';
import { keysOf, ORIGIN_COLUMNS, warmRecords } from '../warm/index.ts';
import { answeredPeriods } from './fetched.ts';
import { extend, sourceId, sourcesBehind, WHOLE_MONTH, type Reach, type Source } from './sources.ts';
import { countEach } from './touched.ts';

/** A month may end on a weekend or a holiday with no shipments, and still be whole. */
const QUIET_DAYS = 3;

interface Strand {
  importId: number;
  fileNo: number;
  dataset: string;
  reporter: string | null;
  flow: string;
}

export interface EarlyStop {
  dataset: string;
  month: string;
  date: string;
}

export interface Coverage {
  /** Oldest first, whatever the filter's dates. */
  periods: string[];
  /** Months that are the last of their data and stop early, each with what stops in it. */
  stopsEarly: Map<string, EarlyStop[]>;
  /** The dates of the caller's purchases behind the selection. Those of the same goods go together. */
  purchases: Filter[][];
  /** Periods that lack some of the data that the year before them had. */
  incomplete: Set<string>;
  /** Whether both periods are whole, and hold the same strands of data. */
  alike(period: string, other: string): boolean;
  datasetsCovering(periods: string[]): Set<string>;
}

/** Whether a file would have held the strand's trade, had there been any: a file of Peru's coffee says nothing of Chile or tea. */
function speaksFor({ file, dataset }: Source, strand: Strand, goods: Set<string>): boolean {
  return (
    dataset === strand.dataset &&
    (file.soleReporter ?? strand.reporter) === strand.reporter &&
    (file.soleFlow ?? strand.flow) === strand.flow &&
    (file.goods.length === 0 || goods.size === 0 || file.goods.some((good) => goods.has(good)))
  );
}

function reachesOf(
  { snapshot }: Reader,
  sources: ReadonlyMap<string, Source>,
  strands: Strand[],
  filter: Filter,
): { dataset: string; reach: Reach }[] {
  const reaches = new Map<string, { dataset: string; reach: Reach }>();
  const seen = new Set<string>();
  for (const strand of strands) {
    const { goods = [], askedCode } = sources.get(sourceId(strand))?.file ?? {};
    const question = JSON.stringify([strand.dataset, strand.reporter, strand.flow, askedCode ?? goods]);
    if (seen.has(question)) continue;
    seen.add(question);
    const wanted = new Set(goods);
    const reach: Reach = new Map();
    const fetched = snapshot.fetched.find(({ dataset }) => dataset === strand.dataset);
    const answered = fetched && askedCode ? answeredPeriods(fetched, strand, askedCode, filter) : undefined;
    for (const period of answered ?? []) extend(reach, period, WHOLE_MONTH);
    for (const source of answered ? [] : sources.values()) {
      if (speaksFor(source, strand, wanted))
        for (const [period, lastDay] of source.reach) extend(reach, period, lastDay);
    }
    reaches.set([strand.dataset, ...Array.from(reach, ([period, day]) => `${period} ${day}`).sort()].join('\n'), {
      dataset: strand.dataset,
      reach,
    });
  }
  return [...reaches.values()];
}

function earlyStop({ dataset, reach }: { dataset: string; reach: Reach }): EarlyStop[] {
  const month = [...reach.keys()].sort(byPeriod).at(-1) ?? '';
  const lastDay = reach.get(month) ?? WHOLE_MONTH;
  if (!isMonth(month) || lastDay >= daysInMonth(month) - QUIET_DAYS) return [];
  return [{ dataset, month, date: `${month}-${String(lastDay).padStart(2, '0')}` }];
}

function droppedOut(reach: Reach, period: string): boolean {
  if (reach.has(period)) return false;
  if (!isMonth(period)) return reach.has(yearBefore(period));
  return monthsBetween(addMonths(period, -12), monthSpan(period).to).some((month) => reach.has(month));
}

/**
 * The purchases that bear on a selection. Those of the same goods go together, since years are bought one by one. Only
 * their dates matter here, so one stands for all that have the same.
 */
async function purchasesBehind(reader: Reader, filter: Filter): Promise<Filter[][]> {
  const holdings = reader.holdingsFor([filter]);
  if (!holdings) return [[{}]];
  const alike = [...Map.groupBy(holdings, (held) => JSON.stringify(withoutTime(held))).values()];
  const byDates = [...Map.groupBy(alike, (terms) => JSON.stringify(terms.map(onlyTime))).values()];
  const goodsOf = (purchases: Filter[][]): Filter[] => purchases.map(([held = {}]) => withoutTime(held));
  const hasAny = async (goods: Filter[], within: Filter): Promise<boolean> => {
    const isBought = heldCondition(goods, reader);
    return (
      (await reader.rows(sql`SELECT 1 FROM ${declaredRecords(reader, filter, within)} WHERE ${isBought} LIMIT 1`))
        .length > 0
    );
  };
  const bears = async (purchases: Filter[][]): Promise<boolean> => {
    const goods = goodsOf(purchases);
    // The first usually does, and its code alone is quick to look for.
    const [first = {}] = goods;
    return (await hasAny([first], { include: { hs: first.include?.hs } })) || (goods.length > 1 && hasAny(goods, {}));
  };
  const inOnePass = async (): Promise<boolean[]> => {
    const counts = await countEach(reader, filter, byDates.flatMap(goodsOf));
    return byDates.map(({ length }) => counts.splice(0, length).some(Boolean));
  };
  const inMemory = async (): Promise<boolean[] | undefined> => {
    // A holding takes records by what they declare, and a market has them as merged.
    if (mergedColumns(reader).length > 0) return undefined;
    const areBought = byDates.map((purchases) => heldCondition(goodsOf(purchases), reader));
    const warm = await warmRecords(reader, [filter], areBought);
    return warm && areBought.map((column) => warm.rowsWith(column, 'true').length > 0);
  };
  const inTurn = async (): Promise<boolean[]> => (await inMemory()) ?? Promise.all(byDates.map(bears));
  const isMany = holdings.length > MAX_TRIED_IN_TURN;
  const bearing = byDates.length > 1 ? await (isMany ? inOnePass() : inTurn()) : [true];
  return byDates.flatMap(([terms = []], index) => (bearing[index] ? [terms] : []));
}

const purchasesFound = new WeakMap<Reader, Map<string, Promise<Filter[][]>>>();

/** The parts of a report ask for the same goods again and again. */
function purchasesOnce(reader: Reader, filter: Filter): Promise<Filter[][]> {
  const [known, key] = [purchasesFound.get(reader) ?? new Map<string, Promise<Filter[][]>>(), JSON.stringify(filter)];
  const purchases = known.get(key) ?? purchasesBehind(reader, filter);
  purchasesFound.set(reader, known.set(key, purchases));
  return purchases;
}

/** A strand that stands for any of the selection's, where the files that it can come from all speak for each other. */
function anyStrand(sources: Source[], { include }: Filter): Strand | undefined {
  const possible = sources.filter(({ dataset }) => !include?.dataset?.length || include.dataset.includes(dataset));
  const scopeOf = ({ dataset, file }: Source): string =>
    JSON.stringify([dataset, file.soleReporter, file.soleFlow, file.goods.toSorted()]);
  const [first] = possible;
  // A fetched file may have several countries, each with periods of its own.
  if (!first || possible.some(({ file }) => file.askedCode) || new Set(possible.map(scopeOf)).size > 1)
    return undefined;
  const { importId, fileNo, soleReporter, soleFlow } = first.file;
  return { importId, fileNo, dataset: first.dataset, reporter: soleReporter, flow: soleFlow ?? '' };
}

async function warmStrands(reader: Reader, filter: Filter): Promise<Strand[] | undefined> {
  const reporter = mergedColumns(reader).includes('reporter') ? sql`declared_reporter` : keysOf('reporter');
  const columns = [...ORIGIN_COLUMNS, keysOf('dataset'), keysOf('flow'), reporter];
  const warm = await warmRecords(reader, [filter], columns);
  return warm?.distinct(columns).map(({ values: [importId, fileNo, dataset, flow, reporter = null] }) => ({
    importId: Number(importId),
    fileNo: Number(fileNo),
    dataset: dataset ?? '',
    reporter,
    flow: flow ?? '',
  }));
}

async function strandsOf(reader: Reader, sources: Source[], filter: Filter, hasRecords: boolean): Promise<Strand[]> {
  const any = anyStrand(sources, filter);
  if (any && hasRecords) return [any];
  const warm = await warmStrands(reader, filter);
  if (warm) return warm;
  const rows = withDeclaredKeys(reader, summedRows(reader, [ORIGIN], filter), ['reporter']);
  const columns = sql`import_id AS importId, file_no AS fileNo, dataset, reporter, flow`;
  return reader.rows(any ? sql`SELECT ${columns} FROM ${rows} LIMIT 1` : sql`SELECT DISTINCT ${columns} FROM ${rows}`);
}

/**
 * Which periods the data behind a selection speaks for, within what the caller holds. A caller who knows that the
 * selection has records often spares a statement by saying so.
 */
export async function coverageOf(reader: Reader, filter: Filter, { hasRecords = false } = {}): Promise<Coverage> {
  const sources = await sourcesBehind(reader);
  const [strands, purchases] = await Promise.all([
    strandsOf(reader, [...sources.values()], withoutTime(filter), hasRecords),
    purchasesOnce(reader, withoutTime(filter)),
  ]);
  const byDataset = reachesOf(reader, sources, strands, filter);
  const reaches = byDataset.map(({ reach }) => reach);
  const bought = (period: string): boolean[] =>
    purchases.map((terms) => terms.some((held) => allowsPeriod(held, period)));
  const periods = [...new Set(reaches.flatMap((reach) => [...reach.keys()]))]
    .filter((period) => bought(period).includes(true))
    .sort(byPeriod);
  const signatures = new Map(
    periods.map((period) => [period, [...reaches.map((reach) => reach.has(period)), ...bought(period)].join()]),
  );
  const stopsEarly = Map.groupBy(byDataset.flatMap(earlyStop), ({ month }) => month);
  const whole = (period: string): boolean => signatures.has(period) && !stopsEarly.has(period);
  return {
    periods,
    stopsEarly,
    purchases,
    incomplete: new Set(periods.filter((period) => reaches.some((reach) => droppedOut(reach, period)))),
    alike: (period, other) => whole(period) && whole(other) && signatures.get(period) === signatures.get(other),
    datasetsCovering: (wanted) =>
      new Set(
        byDataset.filter(({ reach }) => wanted.some((period) => reach.has(period))).map(({ dataset }) => dataset),
      ),
  };
}

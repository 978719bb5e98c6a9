import {
  addMonths,
  byPeriod,
  daysInMonth,
  isMonth,
  lengthOf,
  monthNumber,
  monthsBetween,
  monthSpan,
  periodKey,
  precisionOf,
  yearBefore,
  type MonthSpan,
} from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Snapshot, StoredFile } from '../store/index.ts';
import { heldCondition } from './conditions.ts';
import type { Reader } from './reader.ts';
import { allowsPeriod, onlyTime, withoutTime } from './time-filter.ts';

/** A month may end on a weekend or a holiday with no shipments, and still be whole. */
const QUIET_DAYS = 3;

/** Periods with rows, each with the last day that has any. */
type Reach = Map<string, number>;

/** What one file says about one dataset. */
interface Source {
  file: StoredFile;
  dataset: string;
  reach: Reach;
}

interface Strand {
  importId: number;
  fileNo: number;
  dataset: string;
  reporter: string | null;
  flow: string;
}

export interface Coverage {
  /** Oldest first, whatever the filter's dates. */
  periods: string[];
  /** Months that are the last of their data and stop early, each with its last date. */
  stopsEarly: Map<string, string>;
  /** Periods that lack some of the data that the year before them had. */
  incomplete: Set<string>;
  /** Whether both periods are whole, and hold the same strands of data. */
  alike(period: string, other: string): boolean;
  datasetsCovering(periods: string[]): Set<string>;
}

const WHOLE_MONTH = 31;

function extend(reach: Reach, period: string, lastDay: number): void {
  reach.set(period, Math.max(reach.get(period) ?? 0, lastDay));
}

/** A file of one kind of period that follows on itself, such as quarters, covers each of them in the range. */
function corrected(reach: Reach, covers: MonthSpan): Reach {
  const own = [...reach.keys()];
  const [first = ''] = own;
  const length = lengthOf(first);
  const isRegular = 12 % length === 0 && own.every((period) => precisionOf(period) === precisionOf(first));
  const months = monthsBetween(covers.from, covers.to);
  const isStart = (month: string): boolean => (monthNumber(month) - monthNumber(monthSpan(first).from)) % length === 0;
  const periods = isRegular
    ? months.filter(isStart).map((month) => periodKey(month, length))
    : [...own, ...(own.some(isMonth) ? months : [])];
  return new Map(periods.filter((period) => allowsPeriod(covers, period)).map((period) => [period, WHOLE_MONTH]));
}

const sourceId = (importId: number, fileNo: number, dataset: string): string => `${importId}/${fileNo}/${dataset}`;

function sourcesOf({ imported, files }: Snapshot): Map<string, Source> {
  const filesById = new Map(files.map((file) => [`${file.importId}/${file.fileNo}`, file]));
  const sources = new Map<string, Source>();
  for (const { importId, coverage } of imported) {
    for (const { fileNo, dataset, period, lastDay } of coverage) {
      const file = filesById.get(`${importId}/${fileNo}`);
      if (!file) continue;
      const source = sources.get(sourceId(importId, fileNo, dataset)) ?? {
        file,
        dataset,
        reach: new Map<string, number>(),
      };
      sources.set(sourceId(importId, fileNo, dataset), source);
      extend(source.reach, period, lastDay ?? WHOLE_MONTH);
    }
  }
  for (const source of sources.values())
    if (source.file.covers) source.reach = corrected(source.reach, source.file.covers);
  return sources;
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

function reachesOf(sources: Map<string, Source>, strands: Strand[]): { dataset: string; reach: Reach }[] {
  const reaches = new Map<string, { dataset: string; reach: Reach }>();
  const seen = new Set<string>();
  for (const strand of strands) {
    const goods = sources.get(sourceId(strand.importId, strand.fileNo, strand.dataset))?.file.goods ?? [];
    const question = JSON.stringify([strand.dataset, strand.reporter, strand.flow, goods]);
    if (seen.has(question)) continue;
    seen.add(question);
    const wanted = new Set(goods);
    const reach: Reach = new Map();
    for (const source of sources.values()) {
      if (speaksFor(source, strand, wanted))
        for (const [period, lastDay] of source.reach) extend(reach, period, lastDay);
    }
    reaches.set(JSON.stringify([strand.dataset, [...reach].sort()]), { dataset: strand.dataset, reach });
  }
  return [...reaches.values()];
}

function earlyStops(reaches: Reach[]): Map<string, string> {
  const stops = new Map<string, string>();
  for (const reach of reaches) {
    const last = [...reach.keys()].sort(byPeriod).at(-1) ?? '';
    const lastDay = reach.get(last) ?? WHOLE_MONTH;
    if (!isMonth(last) || lastDay >= daysInMonth(last) - QUIET_DAYS) continue;
    stops.set(last, `${last}-${String(lastDay).padStart(2, '0')}`);
  }
  return stops;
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
  const hasAny = async (goods: Filter[], within: Filter): Promise<boolean> => {
    const isBought = heldCondition(goods, reader.parameters);
    return (await reader.rows(`SELECT 1 FROM ${reader.declared(filter, within)} WHERE ${isBought} LIMIT 1`)).length > 0;
  };
  const bears = async (purchases: Filter[][]): Promise<boolean> => {
    const goods = purchases.map(([held = {}]) => withoutTime(held));
    // The first usually does, and its code alone is quick to look for.
    const [first = {}] = goods;
    return (await hasAny([first], { include: { hs: first.include?.hs } })) || (goods.length > 1 && hasAny(goods, {}));
  };
  const bearing = byDates.length > 1 ? await Promise.all(byDates.map(bears)) : [true];
  return byDates.flatMap(([terms = []], index) => (bearing[index] ? [terms] : []));
}

/** A strand that stands for any of the selection's, where the files that it can come from all speak for each other. */
function anyStrand(sources: Source[], { include }: Filter): Strand | undefined {
  const possible = sources.filter(({ dataset }) => !include?.dataset?.length || include.dataset.includes(dataset));
  const scopeOf = ({ dataset, file }: Source): string =>
    JSON.stringify([dataset, file.soleReporter, file.soleFlow, file.goods.toSorted()]);
  const [first] = possible;
  if (!first || new Set(possible.map(scopeOf)).size > 1) return undefined;
  const { importId, fileNo, soleReporter, soleFlow } = first.file;
  return { importId, fileNo, dataset: first.dataset, reporter: soleReporter, flow: soleFlow ?? '' };
}

async function strandsOf(reader: Reader, sources: Source[], filter: Filter, hasRecords: boolean): Promise<Strand[]> {
  const any = anyStrand(sources, filter);
  if (any && hasRecords) return [any];
  const rows = reader.restored(reader.summed(['origin'], filter), ['reporter']);
  const columns = 'import_id AS importId, file_no AS fileNo, dataset, reporter, flow';
  return reader.rows(any ? `SELECT ${columns} FROM ${rows} LIMIT 1` : `SELECT DISTINCT ${columns} FROM ${rows}`);
}

/**
 * Which periods the data behind a selection speaks for, within what the caller holds. A caller who knows that the
 * selection has records often spares a statement by saying so.
 */
export async function coverageOf(reader: Reader, filter: Filter, { hasRecords = false } = {}): Promise<Coverage> {
  const sources = sourcesOf(reader.snapshot);
  const [strands, purchases] = await Promise.all([
    strandsOf(reader, [...sources.values()], withoutTime(filter), hasRecords),
    purchasesBehind(reader, withoutTime(filter)),
  ]);
  const byDataset = reachesOf(sources, strands);
  const reaches = byDataset.map(({ reach }) => reach);
  const bought = (period: string): boolean[] =>
    purchases.map((terms) => terms.some((held) => allowsPeriod(held, period)));
  const periods = [...new Set(reaches.flatMap((reach) => [...reach.keys()]))]
    .filter((period) => bought(period).includes(true))
    .sort(byPeriod);
  const signatures = new Map(
    periods.map((period) => [period, [...reaches.map((reach) => reach.has(period)), ...bought(period)].join()]),
  );
  const stopsEarly = earlyStops(reaches);
  const whole = (period: string): boolean => signatures.has(period) && !stopsEarly.has(period);
  return {
    periods,
    stopsEarly,
    incomplete: new Set(periods.filter((period) => reaches.some((reach) => droppedOut(reach, period)))),
    alike: (period, other) => whole(period) && whole(other) && signatures.get(period) === signatures.get(other),
    datasetsCovering: (wanted) =>
      new Set(
        byDataset.filter(({ reach }) => wanted.some((period) => reach.has(period))).map(({ dataset }) => dataset),
      ),
  };
}

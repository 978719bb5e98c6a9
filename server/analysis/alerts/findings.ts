import type { Watched, WatchEvent, WatchRules } from '../../../contract/analysis/alerts/index.ts';
import { monthSpan, periodOfDate } from '../../../contract/trade/periods.ts';
import {
  coverageOf,
  IN_ORDER_OF_TIME,
  runQuery,
  sourcesBehind,
  withoutTime,
  type Reader,
} from '../../../engine/query/index.ts';
import { companyFacts, keyOf, lossesThatStand, priceFacts, type Fact } from './facts.ts';

/** What is so now in a watch's records. All but `imports` rests on the records that its user holds. */
export interface Findings {
  /** The events that were looked for. */
  events: WatchEvent[];
  /** Large companies come first. Prices are among them however little they moved. */
  facts: Fact[];
  /** Of the facts that were told, the keys of the losses that stay true although their company came back. */
  standing: Set<string>;
  /** By covered period, a text that changes when its figures do. */
  prints: Record<string, string>;
  /** The periods with amounts that wait for a rate. */
  unconverted: string[];
  /** The last month that the data covers or, with no watched record, that any held data does. */
  latest: string | null;
  /** By dataset, reporter and flow, the last month with a watched record. */
  lanes: Record<string, string>;
  imports: number[];
  /** By import, the periods in which it has held records. */
  imported: [importId: number, periods: string[]][];
  holdings: string[];
  /** Changes with the merges and placeholders. */
  naming: string;
}

const lastMonthOf = (periods: string[]): string | null =>
  periods
    .map((period) => monthSpan(period).to)
    .sort()
    .at(-1) ?? null;

export async function findingsOf(
  reader: Reader,
  watched: Watched,
  rules: WatchRules,
  { told = [], maxCompanies = Infinity }: { told?: Fact[]; maxCompanies?: number },
): Promise<Findings> {
  const { snapshot, entitlement } = reader;
  const filter = withoutTime(watched.filter);
  const coverage = await coverageOf(reader, filter);
  const months = await runQuery(reader, { ...watched, filter, by: ['month'], sort: IN_ORDER_OF_TIME });
  const lanes = await runQuery(reader, { filter, by: ['dataset', 'reporter', 'flow'] });
  const facts = [
    ...(await companyFacts(reader, filter, rules, coverage, maxCompanies)),
    ...(rules.events.includes('priceMove') ? priceFacts(months.rows, coverage).toReversed() : []),
  ];
  const found = new Set(facts.map(({ key }) => key));
  const missing = told.filter(({ key }) => !found.has(key));
  const figuresIn = new Map(months.rows.map(({ keys, figures }) => [keys[0], figures]));
  const imported = [...(await sourcesBehind(reader)).values()].map(({ file, reach }): Findings['imported'][number] => [
    file.importId,
    [...reach.keys()],
  ]);
  const printOf = (period: string): string =>
    keyOf(figuresIn.get(period), coverage.stopsEarly.has(period), coverage.incomplete.has(period));
  return {
    events: rules.events,
    facts,
    standing: await lossesThatStand(reader, filter, missing, coverage),
    prints: Object.fromEntries(coverage.periods.map((period) => [period, printOf(period)])),
    unconverted: coverage.periods.filter((period) => Object.keys(figuresIn.get(period)?.unconverted ?? {}).length > 0),
    latest: lastMonthOf(coverage.periods) ?? lastMonthOf(imported.flatMap(([, periods]) => periods)),
    lanes: Object.fromEntries(
      lanes.rows.map(({ keys, figures }) => [keyOf(...keys), monthSpan(periodOfDate(figures.lastSeen ?? '')).to]),
    ),
    imports: [...new Set(snapshot.files.map(({ importId }) => importId))],
    imported,
    holdings: entitlement.all ? ['all'] : [...new Set(entitlement.held.map((held) => keyOf(held)))],
    naming: keyOf(reader.merges, snapshot.placeholders),
  };
}

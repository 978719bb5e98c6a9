import { hash } from 'node:crypto';
import type { Watched, WatchEvent, WatchRules } from '../../../contract/boards/index.ts';
import { hasReliablePrice } from '../../../contract/trade/figures.ts';
import { lengthOf, periodOfDate, precisionOf, yearBefore } from '../../../contract/trade/periods.ts';
import type { Figures } from '../../../contract/trade/query.ts';
import { coverageOf, runQuery, withoutTime, type Coverage, type Reader } from '../../trade/query/index.ts';
import { mergedNames, mergeKey, normalizeName } from '../../trade/store/index.ts';

export interface PricePoint {
  period: string;
  price: number;
  figures: Figures;
}

/** Something that is so in the watched records. It is news the first time that an import brings it about. */
export type Fact = {
  /** The same whenever this is found again. */
  key: string;
  /** Its keys under the other names that merges have given its company. */
  aliases?: string[];
  /** An import of one of these can have brought it about. A purchase, a merge or an undo is no import. */
  periods: string[];
} & (
  | { event: Exclude<WatchEvent, 'priceMove'>; company: string; seen: string }
  | { event: 'priceMove'; before: PricePoint; after: PricePoint; change: number }
);

const SIDES = [
  { field: 'exporter', came: 'newSupplier', went: 'lostSupplier' },
  { field: 'importer', came: 'newCustomer', went: 'lostCustomer' },
] as const;

/** So that a move from 2.00 to 2.20 reaches 10%, whatever binary fractions make of it. */
const TOLERANCE = 1e-9;

const keyOf = (...parts: string[]): string => hash('sha1', JSON.stringify(parts), 'base64url').slice(0, 11);
const isLater = (period: string, than: string): boolean => period > than && precisionOf(period) === precisionOf(than);

/**
 * The later periods that can be compared with this one: whole, and with the same files and purchases behind them.
 * Any other is not published or not held, so nothing follows from a company's absence in it.
 */
function comparableAfter(coverage: Coverage, period: string): string[] {
  return coverage.periods.filter((later) => isLater(later, period) && coverage.alike(period, later));
}

/** A month that stops early becomes whole through the import of the next. */
function withNext({ periods }: Coverage, period: string): string[] {
  return [period, ...periods.filter((later) => isLater(later, period)).slice(0, 1)];
}

/** For a company as the filter shows it, the normalised names that merges count under it. */
function mergedSpellings({ merges }: Reader, { subsidiaries }: Watched['filter']): (company: string) => string[] {
  const merged = mergedNames({ merges }).company;
  const groupOf = (name: string): string => merged[subsidiaries ? 'own' : 'top'](mergeKey('company', name) ?? '');
  const spellings = merges.flatMap(({ kind, target, names }) => (kind === 'company' ? [target, ...names] : []));
  const groups = Map.groupBy(new Set(spellings), groupOf);
  return (company) => groups.get(groupOf(company))?.map(normalizeName) ?? [];
}

async function companyFacts(
  reader: Reader,
  { filter }: Watched,
  { events, quietMonths }: WatchRules,
  coverage: Coverage,
  maxCompanies: number,
): Promise<Fact[]> {
  const quietAfter = new Map(coverage.periods.map((period) => [period, comparableAfter(coverage, period)]));
  const spellingsOf = mergedSpellings(reader, filter);
  const facts: Fact[] = [];
  for (const { field, came, went } of SIDES) {
    if (!events.includes(came) && !events.includes(went)) continue;
    for (const { keys, figures } of (await runQuery(reader, { filter, by: [field] }, maxCompanies)).rows) {
      const [company] = keys;
      const { firstSeen, lastSeen } = figures;
      if (!company || !firstSeen || !lastSeen) continue;
      const [name, spellings] = [normalizeName(company), spellingsOf(company)];
      const keyed = (event: WatchEvent, ...more: string[]) => ({
        key: keyOf(event, name, ...more),
        aliases: spellings.map((spelling) => keyOf(event, spelling, ...more)),
      });
      if (events.includes(came))
        facts.push({ event: came, company, seen: firstSeen, ...keyed(came), periods: [periodOfDate(firstSeen)] });

      const last = periodOfDate(lastSeen);
      const needed = Math.ceil(quietMonths / lengthOf(last));
      const quiet = quietAfter.get(last)?.slice(0, needed) ?? [];
      const deciding = quiet[needed - 1];
      if (deciding && events.includes(went)) {
        const periods = [...quiet, ...withNext(coverage, deciding)];
        facts.push({ event: went, company, seen: lastSeen, ...keyed(went, last), periods });
      }
    }
  }
  return facts;
}

/** Each whole period's price against the last one before it, within a year, that can be trusted and compared. */
async function priceFacts(reader: Reader, watched: Watched, threshold: number, coverage: Coverage): Promise<Fact[]> {
  const { rows } = await runQuery(reader, { ...watched, by: ['month'], sort: { by: 'key', direction: 'asc' } });
  const points = rows.flatMap(({ keys: [period], figures }): PricePoint[] =>
    period && figures.price && hasReliablePrice(figures) ? [{ period, price: figures.price, figures }] : [],
  );
  return points.flatMap((after): Fact[] => {
    const before = points.findLast(
      ({ period }) =>
        isLater(after.period, period) && period >= yearBefore(after.period) && coverage.alike(period, after.period),
    );
    const change = before ? after.price / before.price - 1 : 0;
    if (!before || Math.abs(change) + TOLERANCE < threshold / 100) return [];
    const periods = withNext(coverage, after.period);
    return [{ event: 'priceMove', before, after, change, key: keyOf('priceMove', after.period), periods }];
  });
}

/** All that the rules look for and that is so now, in the records that the reader holds. Large companies come first. */
export async function factsOf(
  reader: Reader,
  watched: Watched,
  rules: WatchRules,
  maxCompanies = Infinity,
): Promise<Fact[]> {
  const ongoing = { ...watched, filter: withoutTime(watched.filter) };
  const coverage = await coverageOf(reader, ongoing.filter);
  const prices = rules.events.includes('priceMove') ? await priceFacts(reader, ongoing, rules.threshold, coverage) : [];
  return [...(await companyFacts(reader, ongoing, rules, coverage, maxCompanies)), ...prices.toReversed()];
}

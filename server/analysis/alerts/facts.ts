import { hash } from 'node:crypto';
import { z } from 'zod';
import type { WatchEvent, WatchRules } from '../../../contract/analysis/alerts/index.ts';
import { narrowed } from '../../../contract/analysis/indicators/reach.ts';
import { hasReliablePrice } from '../../../contract/trade/figures.ts';
import { lengthOf, periodOfDate, precisionOf, yearBefore } from '../../../contract/trade/periods.ts';
import type { Filter, Group } from '../../../contract/trade/query.ts';
import { runQuery, type Coverage, type Reader } from '../../../engine/query/index.ts';
import { mergedNames, mergeKey, normalizeName } from '../../../engine/store/index.ts';

const pricePointSchema = z.object({ period: z.string(), price: z.number(), coverage: z.number() });
export type PricePoint = z.infer<typeof pricePointSchema>;

const anyFact = z.object({
  /** The same whenever this is found again. */
  key: z.string(),
  /** Its keys under the other names that merges have given its company. */
  aliases: z.array(z.string()).optional(),
  /** When it came about. */
  period: z.string(),
  /** A change in the figures of one of these can have brought it about. */
  periods: z.array(z.string()),
});

export const factSchema = z.discriminatedUnion('event', [
  anyFact.extend({
    event: z.enum(['newSupplier', 'lostSupplier', 'newCustomer', 'lostCustomer']),
    company: z.string(),
    seen: z.string(),
  }),
  anyFact.extend({
    event: z.literal('priceMove'),
    before: pricePointSchema,
    after: pricePointSchema,
    change: z.number(),
  }),
]);
/** Something that is so in the watched records. */
export type Fact = z.infer<typeof factSchema>;

const SIDES = [
  { field: 'exporter', came: 'newSupplier', went: 'lostSupplier' },
  { field: 'importer', came: 'newCustomer', went: 'lostCustomer' },
] as const;

/** As many as one filter can name. */
const MAX_NAMED = 5000;

export const keyOf = (...parts: unknown[]): string => hash('sha1', JSON.stringify(parts), 'base64url').slice(0, 11);
export const keysOf = ({ key, aliases = [] }: Fact): string[] => [key, ...aliases];

const isLater = (period: string, than: string): boolean => period > than && precisionOf(period) === precisionOf(than);

/**
 * The later periods that can be compared with this one: whole, and with the same files and purchases behind them.
 * Any other is not published or not held, so nothing follows from a company's absence in it.
 */
function comparableAfter(coverage: Coverage, period: string): string[] {
  return coverage.periods.filter((later) => isLater(later, period) && coverage.alike(period, later));
}

/** For a company as the filter shows it, the normalised names that merges count under it. */
function mergedSpellings({ merges }: Reader, { subsidiaries }: Filter): (company: string) => string[] {
  const merged = mergedNames({ merges }).company;
  const groupOf = (name: string): string => merged[subsidiaries ? 'own' : 'top'](mergeKey('company', name) ?? '');
  const spellings = merges.flatMap(({ kind, target, names }) => (kind === 'company' ? [target, ...names] : []));
  const groups = Map.groupBy(new Set(spellings), groupOf);
  return (company) => groups.get(groupOf(company))?.map(normalizeName) ?? [];
}

export async function companyFacts(
  reader: Reader,
  filter: Filter,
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
      const first = periodOfDate(firstSeen);
      if (events.includes(came))
        facts.push({ event: came, company, seen: firstSeen, ...keyed(came), period: first, periods: [first] });

      const last = periodOfDate(lastSeen);
      const needed = Math.ceil(quietMonths / lengthOf(last));
      const quiet = quietAfter.get(last)?.slice(0, needed) ?? [];
      const deciding = quiet[needed - 1];
      if (deciding && events.includes(went))
        facts.push({ event: went, company, seen: lastSeen, ...keyed(went, last), period: deciding, periods: quiet });
    }
  }
  return facts;
}

/** The keys of the losses among these facts whose quiet months are still covered, and still quiet. */
export async function lossesThatStand(
  reader: Reader,
  filter: Filter,
  facts: Fact[],
  coverage: Coverage,
): Promise<Set<string>> {
  const standing = new Set<string>();
  for (const { field, went } of SIDES) {
    const losses = facts.flatMap((fact) => (fact.event === went ? fact : []));
    if (losses.length === 0) continue;
    const names = [...new Set(losses.map(({ company }) => company))];
    const among = names.length <= MAX_NAMED ? narrowed(filter, { [field]: names }) : filter;
    const spellingsOf = mergedSpellings(reader, filter);
    const { rows } = await runQuery(reader, { filter: among, by: [field, 'month'] });
    const active = new Set(
      rows.flatMap(({ keys: [company, period] }) =>
        company ? [normalizeName(company), ...spellingsOf(company)].map((name) => keyOf(name, period)) : [],
      ),
    );
    for (const { key, company, seen, periods } of losses) {
      const isActiveIn = (period: string): boolean => active.has(keyOf(normalizeName(company), period));
      const isQuiet = periods.every((period) => coverage.periods.includes(period) && !isActiveIn(period));
      if (isQuiet && isActiveIn(periodOfDate(seen))) standing.add(key);
    }
  }
  return standing;
}

/** Each whole period's price against the last one before it, within a year, that can be trusted and compared. */
export function priceFacts(months: Group[], coverage: Coverage): Fact[] {
  const points = months.flatMap(({ keys: [period], figures }): PricePoint[] =>
    period && figures.price && hasReliablePrice(figures)
      ? [{ period, price: figures.price, coverage: figures.priceCoverage ?? 0 }]
      : [],
  );
  return points.flatMap((after): Fact[] => {
    const before = points.findLast(
      ({ period }) =>
        isLater(after.period, period) && period >= yearBefore(after.period) && coverage.alike(period, after.period),
    );
    if (!before) return [];
    const { period } = after;
    const change = after.price / before.price - 1;
    const periods = [before.period, period];
    return [{ event: 'priceMove', before, after, change, key: keyOf('priceMove', period), period, periods }];
  });
}

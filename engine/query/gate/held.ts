import type { Filter } from '../../../contract/trade/query.ts';
import { allOf, anyOf, sql, type Sql } from '../../sql/index.ts';
import { nameKey, periodCode, storedPeriods, timeCodeSql, type Snapshot } from '../../store/index.ts';
import { filterCondition, withinCodes } from '../fields/conditions.ts';
import { prefixesOf } from '../fields/pruning.ts';
import { allowsPeriod } from '../fields/time-filter.ts';

/*
 * Holdings as SQL. A few are tried one by one. Hundreds mostly differ only in code, countries, flow and months, so those
 * become lists of keys, which are joined.
 */

export const MAX_TRIED_IN_TURN = 24;
/** A join builds a key for every record, which costs more than trying a few holdings, and it has memory of its own. */
const MAX_JOINS = 12;
const MIN_JOINED = 4;
/** Each value multiplies a holding's keys. */
const MAX_KEYED_PARTNERS = 8;

interface Context {
  snapshot: Snapshot;
}

/** A holding takes records by what they declare, so that no merge can widen or narrow it. */
function holdingCondition(held: Filter): Sql {
  return filterCondition(held, { mergedKey: (_kind, key) => key });
}

/** The holdings whose records are those that pass `condition` and have one of their keys. */
export interface Family {
  condition: Sql;
  key: Sql;
  keysOf: Map<Filter, string[]>;
}

/** One part of a key: its SQL, and the values that a holding allows. */
type Part = [part: Sql, values: string[]];

/** For each length of code, those that no shorter one takes in. So a record has one key of a holding at most. */
function codeParts(codes: string[]): Part[] {
  const own = [...new Set(codes)];
  const widest = own.filter((code) => !own.some((other) => other !== code && code.startsWith(other)));
  return [...Map.groupBy(widest, ({ length }) => length)].map(([length, alike]) => [
    sql`left(${sql.column('hs')}, ${length})`,
    alike,
  ]);
}

/** Values that cannot be taken for the separator of a key's parts. */
const arePlain = (values: (string | null)[] | undefined): values is string[] =>
  values !== undefined && values.length > 0 && values.every((value) => value !== null && /^\w+$/.test(value));

export function familiesOf(held: Filter[], { snapshot }: Context): Family[] {
  const families = new Map<string, Family>();
  const stored = storedPeriods(snapshot);
  const periodsByRange = new Map<string, string[]>();
  for (const holding of held) {
    const { from, to, include: { ...include } = {}, ...rest } = holding;
    const parts: Part[] = [];
    if (from ?? to) {
      const range = `${from ?? ''} ${to ?? ''}`;
      const periods =
        periodsByRange.get(range) ??
        stored.flatMap((period) => (allowsPeriod({ from, to }, period) ? String(periodCode(period)) : []));
      periodsByRange.set(range, periods);
      parts.push([sql`(${timeCodeSql('month')})::VARCHAR`, periods]);
    }
    for (const field of ['flow', 'reporter'] as const) {
      const values = include[field];
      if (!arePlain(values)) continue;
      parts.push([sql.column(field), [...new Set(values)]]);
      include[field] = undefined;
    }
    const { partner = [] } = include;
    if (partner.length <= MAX_KEYED_PARTNERS && arePlain(partner.map((value) => value ?? 'none'))) {
      const marked = partner.map((value) => (value === null ? '' : `=${value}`));
      parts.push([sql`coalesce('=' || ${sql.column('partner')}, '')`, [...new Set(marked)]]);
      include.partner = undefined;
    }
    const codes = include.hs && prefixesOf(include.hs);
    const isCoded = arePlain(codes);
    const condition = holdingCondition({ ...rest, include: isCoded ? { ...include, hs: [] } : include });
    for (const all of isCoded ? codeParts(codes).map((part) => [...parts, part]) : [parts]) {
      const joints = all.map(([part]) => sql` || ${part} || '|'`);
      const key = sql`(''${sql.join(joints, '')})`;
      const keys = all.reduce(
        (starts, [, values]) => starts.flatMap((start) => values.map((value) => `${start}${value}|`)),
        [''],
      );
      const family = families.get(key.text + condition.text) ?? { condition, key, keysOf: new Map<Filter, string[]>() };
      families.set(key.text + condition.text, family);
      family.keysOf.set(holding, keys);
    }
  }
  return [...families.values()];
}

function triedCondition(held: Filter[]): Sql {
  const alternatives = held.map(holdingCondition);
  const codes = held.length > 1 ? withinCodes(held) : [];
  if (codes.length === 0) return anyOf(alternatives);
  // A CASE is tried only on the records with a held code, and leaves each alternative at its first failed test.
  const tries = alternatives.map((own) => sql`WHEN ${own} THEN true`);
  return allOf([...codes, sql`CASE ${sql.join(tries, ' ')} ELSE false END`]);
}

function joinedCondition(held: Filter[], context: Context): Sql {
  const families = familiesOf(held, context).sort((a, b) => b.keysOf.size - a.keysOf.size);
  const joined = families.slice(0, MAX_JOINS).filter(({ keysOf }) => keysOf.size >= MIN_JOINED);
  const others = new Set(families.slice(joined.length).flatMap(({ keysOf }) => [...keysOf.keys()]));
  return anyOf([
    ...joined.map(({ condition, key, keysOf }) =>
      allOf([sql`${key} IN ${sql.list([...keysOf.values()].flat())}`, condition]),
    ),
    ...(others.size > 0 ? [triedCondition([...others])] : []),
  ]);
}

/** A report asks for the same holdings a hundred times. */
const known = new WeakMap<Context, { held: Filter[]; condition: Sql }[]>();

/** One condition for all that is held, so that overlapping holdings never count a record twice. */
export function heldCondition(held: Filter[], context: Context): Sql {
  const earlier = known.get(context) ?? [];
  const same = earlier.find(
    (each) => each.held.length === held.length && each.held.every((one, at) => one === held[at]),
  );
  if (same) return same.condition;
  const condition = held.length > MAX_TRIED_IN_TURN ? joinedCondition(held, context) : triedCondition(held);
  known.set(context, [...earlier, { held, condition }]);
  return condition;
}

const COMPANY_KEYS = ['importer_key', 'exporter_key', 'manufacturer_key'] as const;

/** Takes the keys of the user's placeholders away, which no holding can name. `present` are the rows' columns, if not all. */
export function withoutPlaceholders(rows: Sql, { placeholders }: Snapshot, present?: string[]): Sql {
  const unnamed = placeholders.map(nameKey).filter((key) => key !== null);
  const blanked = COMPANY_KEYS.filter((key) => unnamed.length > 0 && (present?.includes(key) ?? true)).map(
    (key) => sql`CASE WHEN ${key} NOT IN (${unnamed}) THEN ${key} END AS ${key}`,
  );
  return blanked.length > 0 ? sql`(SELECT * REPLACE (${blanked}) FROM ${rows})` : rows;
}

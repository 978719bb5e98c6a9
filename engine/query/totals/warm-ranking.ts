import { isFieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';
import { FIELDS_WITH_RESTS, isOneOf, isRest, WORLD } from '../../../contract/trade/fields.ts';
import type { Change, GroupSort, Query } from '../../../contract/trade/query.ts';
import { addedField } from '../fields/added.ts';
import { oncePerList } from '../fields/pruning.ts';
import type { Reader } from '../gate/reader.ts';
import { keysOf } from '../warm/index.ts';
import type { Aggregation } from './aggregate-sql.ts';
import { inTextOrder, lowered } from './text-order.ts';
import { GroupSums, type Marked, type Term } from './warm-sums.ts';

/** The groups to list, in order. All others are the rest. */
interface Chosen {
  shown: { group: number; keys: (string | null)[]; ranks?: Change['ranks'] }[];
  groupCount?: number;
  restCount?: number;
}

/** Naming and sorting more would hold up the thread that answers everyone. */
export const MOST_LISTED = 10_000;
const AMOUNTS = ['valueUsd', 'weightKg', 'quantity', 'records'] as const;
const [SELECTED, YEAR_BEFORE, ANY_MARK] = [1, 4, 255];

export const canRank = (by: GroupSort): boolean => !isOneOf(['price', 'priceCoverage', 'firstSeen', 'lastSeen'], by);

function groupsWith({ groups, marks }: Marked, wanted: number): number[] {
  const has = new Uint8Array(groups.count);
  for (let at = 0; at < marks.length; at++) if ((marks[at] ?? 0) & wanted) has[groups.of[at] ?? 0] = 1;
  const found: number[] = [];
  for (let group = 0; group < has.length; group++) if (has[group]) found.push(group);
  return found;
}

async function named(
  reader: Reader,
  { warm, groups }: Marked,
  by: Grouping[],
  chosen: number[],
): Promise<Chosen['shown']> {
  const places = chosen.map((group) => groups.places[group] ?? 0);
  const columns = await Promise.all(by.map((field) => warm.shownKeys(reader, field, places)));
  return chosen.map((group, at) => ({ group, keys: columns.map((keys) => keys[at] ?? null) }));
}

export async function allGroups(reader: Reader, marked: Marked, by: Grouping[]): Promise<Chosen | undefined> {
  const all = groupsWith(marked, ANY_MARK);
  return all.length > MOST_LISTED ? undefined : { shown: await named(reader, marked, by, all) };
}

type Key = string | number | null;

/** What is unknown comes last, in either direction. */
function inKeyOrder(a: Key[], b: Key[], sign: number): number {
  for (let at = 0; at < a.length; at++) {
    const [ours = null, theirs = null] = [a[at], b[at]];
    if (ours === theirs) continue;
    if (ours === null || theirs === null) return ours === null ? 1 : -1;
    return sign * (typeof ours === 'string' ? inTextOrder(ours, String(theirs)) : ours - Number(theirs));
  }
  return 0;
}

/** A term is worked out when first needed, since most only break ties. Its `sign` is 1 where the least come first. */
function ordering(term: () => Term, sign: number): (group: number) => number {
  let known: Term | undefined;
  return (group) => {
    const value = (known ??= term())[group] ?? NaN;
    return Number.isNaN(value) ? Infinity : sign * value;
  };
}

type Ordering = ReturnType<typeof ordering>;

function inOrderOf(orderings: Ordering[], a: number, b: number): number {
  for (const placeOf of orderings) {
    const ours = placeOf(a);
    const theirs = placeOf(b);
    if (ours !== theirs) return ours < theirs ? -1 : 1;
  }
  return 0;
}

/** Those that are among the first `count` by the first term, or tie with them. */
function inTheRunning(groups: number[], [placeOf]: Ordering[], count: number): number[] {
  if (!placeOf || groups.length <= count) return groups;
  // A sample's bar is never too strict, and leaves few to sort.
  const barOf = (some: number[]): number => new Float64Array(some.map(placeOf)).sort()[count - 1] ?? Infinity;
  const rough = barOf(groups.slice(0, Math.max(count, Math.sqrt(groups.length * count))));
  const likely = groups.filter((group) => placeOf(group) <= rough);
  const bar = barOf(likely);
  return likely.filter((group) => placeOf(group) <= bar);
}

/** Among the parties, from 1 for the largest. Equals have the same. */
function ranksBy(size: Term, parties: number[]): (group: number) => number | null {
  const sorted = Float64Array.from(
    parties.map((group) => -(size[group] ?? 0)).filter((own) => !Number.isNaN(own)),
  ).sort();
  return (group) => {
    const own = -(size[group] ?? NaN);
    if (Number.isNaN(own)) return null;
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle] ?? 0) < own) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** As `withYearBeforeSql`. */
function withYearBefore(marked: Marked, by: Grouping[], groups: number[]) {
  const amount = new GroupSums(marked, SELECTED | YEAR_BEFORE).rankingAmount();
  const size = new GroupSums(marked, SELECTED)[amount]();
  const before = new GroupSums(marked, YEAR_BEFORE)[amount]();
  const columns = by.map((field) => [marked.warm.column(keysOf(field)), isOneOf(FIELDS_WITH_RESTS, field)] as const);
  const isParty = (group: number): boolean =>
    columns.every(([column, hasRests]) => {
      const code = marked.warm.codeAt(column, marked.groups.places[group]);
      return code > 0 && !(hasRests && (column.valueOf(code) === WORLD || isRest(column.valueOf(code))));
    });
  const parties = groups.filter(isParty);
  const [now, then] = [ranksBy(size, parties), ranksBy(before, parties)];
  return {
    before,
    difference: size.map((own, group) => (own || 0) - ((before[group] ?? 0) || 0)),
    ranksOf: (group: number): Change['ranks'] =>
      isParty(group) ? { current: now(group), previous: then(group) } : { current: null, previous: null },
  };
}

function termsOf(by: Query['sort']['by'], sums: GroupSums, difference?: Term): (() => Term)[] {
  if (by === 'amount') return AMOUNTS.map((amount) => () => sums[amount]());
  if (isOneOf(AMOUNTS, by)) return [() => sums[by]()];
  if (difference && by === 'difference') return [() => difference];
  return difference && by === 'effect' ? [() => difference.map(Math.abs)] : [];
}

/** The groups in the window, in the order of `rankedSql`. Undefined where too many would have to be named. */
export async function rankGroups(
  reader: Reader,
  marked: Marked,
  { by, sort, ranked, window = { first: 1, last: Infinity } }: Aggregation & { sort: Query['sort'] },
): Promise<Chosen | undefined> {
  const current = groupsWith(marked, SELECTED);
  const all = ranked ? groupsWith(marked, SELECTED | YEAR_BEFORE) : current;
  const years = ranked ? withYearBefore(marked, by, all) : undefined;
  const sign = sort.direction === 'asc' ? 1 : -1;
  const terms = termsOf(sort.by, new GroupSums(marked, SELECTED), years?.difference).map((term) =>
    ordering(term, sign),
  );
  const running = inTheRunning(all, terms, window.last);
  if (running.length > MOST_LISTED) return undefined;

  const isNumber = by.map((field) => isFieldRef(field) && addedField(reader.fields, field).type === 'number');
  // Made when first needed, since they mostly only break ties.
  const keyOf = oncePerList((keys: (string | null)[]) =>
    keys.flatMap((key, at): Key[] => (isNumber[at] ? [key === null ? null : Number(key)] : [key && lowered(key), key])),
  );
  const bySize = sort.by === 'key' ? [] : [...terms, ...(years ? [ordering(() => years.before, -1)] : [])];
  const ordered = (await named(reader, marked, by, running)).sort(
    (a, b) =>
      inOrderOf(bySize, a.group, b.group) || inKeyOrder(keyOf(a.keys), keyOf(b.keys), sort.by === 'key' ? sign : 1),
  );

  const [leading] = by;
  const column = leading && isOneOf(FIELDS_WITH_RESTS, leading) ? marked.warm.column(keysOf(leading)) : undefined;
  const isOfRest = (group: number): boolean =>
    isRest(column?.valueOf(marked.warm.codeAt(column, marked.groups.places[group])));
  return {
    shown: ordered
      .slice(window.first - 1, window.last)
      .map(({ group, keys }) => ({ group, keys, ranks: years?.ranksOf(group) })),
    groupCount: current.length,
    restCount: column ? current.filter(isOfRest).length : 0,
  };
}

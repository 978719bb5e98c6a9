import { TOLERANCE } from '../statistics.ts';
import { addUp, fitOf, fitsWithin, subsetAddingUp, sumOf, type Series } from './arithmetic.ts';
import { prove, type Item } from './proofs.ts';

/** A name that may hold others, though nothing proves it. */
export interface Doubt {
  item: Item;
  /** The names that it could hold. */
  members: Item[];
  likely: 'total' | 'group' | 'area';
}

export interface Verdict {
  /** The total of all the others. */
  world: Item | undefined;
  totals: Map<Item, { members: Item[]; keepsRest: boolean }>;
  /** Groups that share members with other rows in a way that cannot be undone. */
  overlapping: Item[];
  doubts: Doubt[];
  /** Names kept although they could hold others, since what could so count twice is below the tolerance. */
  slight: Item[];
}

const MANY_NAMES = 5;

const seriesOf = (amounts: Float64Array): Series => ({ amounts, sum: addUp(amounts) });
const less = (a: Float64Array, b: Float64Array): Float64Array => a.map((amount, cell) => amount - (b[cell] || 0));

/** The part of a total that its members leave open, and that further names may take. */
class Gap {
  #left: Float64Array;
  readonly #rounding: number;

  constructor(left: Float64Array, rounding: number) {
    this.#left = left;
    this.#rounding = rounding;
  }

  get excess(): number {
    return addUp(this.#left.map((amount) => Math.max(0, -amount)));
  }

  /** Takes the amounts if there is room for them. */
  take({ amounts, sum }: Series): boolean {
    const over = this.#left.map((left, cell) =>
      Math.max(0, (amounts[cell] || 0) - Math.max(0, left) - Math.min(this.#rounding, left + this.#rounding)),
    );
    if (addUp(over) > sum * 0.1) return false;
    this.#left = less(this.#left, amounts);
    return true;
  }
}

class Judge {
  readonly verdict: Verdict = { world: undefined, totals: new Map(), overlapping: [], doubts: [], slight: [] };
  readonly #all: Item[];
  readonly #step: number;
  readonly #cells: number;
  /** Groups some of whose members are listed, with them. */
  readonly #open: Map<Item, Item[]>;
  #gap: Gap | undefined;

  constructor(all: Item[], step: number) {
    this.#all = all;
    this.#step = step;
    this.#cells = all[0]?.amounts.length ?? 0;
    const held = all
      .filter(({ kind }) => kind === 'group')
      .map((group) => [group, all.filter((item) => item !== group && group.holds?.(item))] as const);
    this.#open = new Map(held.filter(([, members]) => members.length > 0));
  }

  /** The names that would be stored as they are. */
  get #kept(): Item[] {
    const { totals, overlapping, world } = this.verdict;
    return this.#all.filter(
      (item) =>
        item !== world &&
        item.kind !== 'world' &&
        !totals.has(item) &&
        !this.#open.has(item) &&
        !overlapping.includes(item),
    );
  }

  get #sure(): Item[] {
    return this.#kept.filter(({ kind }) => kind === 'single' || kind === 'named');
  }

  run(): Verdict {
    const { proven, weak } = prove(this.#all, this.#step, (item) => this.#open.has(item));
    for (const [total, members] of proven) this.verdict.totals.set(total, { members, keepsRest: false });
    this.#findWorld(proven);
    const { world } = this.verdict;
    if (world) this.#openGap(world);
    const rests = this.#restsOfGroups();
    this.#placeSuspects(rests);
    for (const [group, rest] of rests) {
      const keepsRest = this.#gap?.take(rest) ?? true;
      this.verdict.totals.set(group, { members: this.#open.get(group) ?? [], keepsRest });
    }
    // Members that add up to the file's total hold no further one.
    if (!world || !fitOf(world, this.#kept, this.#step).isClose)
      for (const [item, members] of weak)
        if (this.#kept.includes(item) && !this.verdict.doubts.some((doubt) => doubt.item === item))
          this.verdict.doubts.push({ item, members, likely: 'group' });
    return this.verdict;
  }

  #findWorld(proven: Map<Item, Item[]>): void {
    const { verdict } = this;
    const kept = this.#kept;
    const sure = this.#sure;
    const ofAll = [...proven].findLast(([total, members]) => members.length === kept.length && total.kind !== 'group');
    const miss = (item: Item): number => addUp(less(item.amounts, all.amounts).map(Math.abs));
    const all = seriesOf(sumOf(sure, this.#cells));
    const isOverAll = (item: Item): boolean =>
      item.says === 'everything'
        ? (proven.has(item) ? this.#all : sure).every(({ sum }) => item.sum >= sum)
        : !proven.has(item) &&
          (fitOf(item, sure, this.#step).isClose ||
            (sure.length >= MANY_NAMES && all.sum > item.sum / 2 && fitsWithin(all, item, this.#step)));
    const saying = this.#all.filter((item) => item.says && isOverAll(item));
    const named = saying.toSorted((a, b) => miss(a) - miss(b))[0];
    verdict.world =
      this.#all.find(({ kind }) => kind === 'world') ?? named ?? (this.#open.size === 0 ? ofAll?.[0] : undefined);
    if (verdict.world) verdict.totals.delete(verdict.world);
    verdict.overlapping.push(...this.#all.filter((item) => item.kind === 'world' && item !== verdict.world));
  }

  #openGap(world: Item): void {
    const gapBeside = (members: Item[]): Gap =>
      new Gap(less(world.amounts, sumOf(members, this.#cells)), this.#step * Math.sqrt(members.length));
    const gap = gapBeside(this.#sure);
    if (gap.excess <= world.sum * 4 * TOLERANCE) {
      this.#gap = gap;
      return;
    }
    // Named rows that exceed their total may be two ways of dividing it.
    const named = this.#sure.filter(({ kind }) => kind === 'named');
    const division =
      named.length > 1 && named.length <= 24 && named.length === this.#sure.length
        ? subsetAddingUp(world, named, this.#step)
        : undefined;
    if (!division) {
      // Goods are grouped in ways that no list knows, so an excess means that some hold others.
      if (named.length >= MANY_NAMES)
        this.verdict.doubts.push(...named.map((item): Doubt => ({ item, members: [], likely: 'group' })));
      return;
    }
    const others = named.filter((item) => !division.includes(item));
    const { bits, cells } = fitOf(world, division, this.#step);
    if (bits >= named.length + 4 || cells >= 3) this.verdict.overlapping.push(...others);
    else this.verdict.doubts.push(...others.map((item): Doubt => ({ item, members: [], likely: 'group' })));
  }

  /** What each group holds beyond its listed members. Groups that overlap are set aside instead. */
  #restsOfGroups(): Map<Item, Series> {
    const { totals, overlapping } = this.verdict;
    const groups = this.#all.filter((item) => item.kind === 'group' && !totals.has(item));
    const crosses = (a: Item, b: Item): boolean => a !== b && a.meets?.(b) === true && !a.holds?.(b) && !b.holds?.(a);
    const crossing = groups.filter((group) => groups.some((other) => crosses(group, other)));
    overlapping.push(...crossing.filter((group) => this.#open.has(group)));
    const closed = crossing.filter((group) => !this.#open.has(group));
    if (!this.#gap)
      for (const item of closed.filter((group) =>
        closed.some((other) => crosses(group, other) && other.sum >= group.sum),
      ))
        this.verdict.doubts.push({ item, members: [], likely: 'group' });
    const [kept, rests] = [this.#kept, new Map<Item, Series>()];
    for (const [group, members] of [...this.#open].sort(([, a], [, b]) => a.length - b.length)) {
      if (totals.has(group) || overlapping.includes(group)) continue;
      const parts = members.flatMap((member) => rests.get(member) ?? (kept.includes(member) ? member : []));
      rests.set(group, seriesOf(less(group.amounts, sumOf(parts, this.#cells)).map((amount) => Math.max(0, amount))));
    }
    return rests;
  }

  /** Whether it is within the tolerance of the file's total, in the cells where it has figures. */
  #isSlightBeside({ amounts, sum }: Item): boolean {
    const beside = this.verdict.world?.amounts.filter((_, cell) => (amounts[cell] ?? 0) > 0);
    return beside !== undefined && sum <= addUp(beside) * TOLERANCE;
  }

  /** The file's total decides whether there is room for a name. Without one, a name is safe only if it can hold no other. */
  #placeSuspects(rests: Map<Item, Series>): void {
    const { verdict } = this;
    const kept = this.#kept;
    const whole = kept.reduce((sum, item) => sum + item.sum, 0);
    const anyRest = sumOf([...rests.values()], this.#cells);
    const open: (Doubt & { atStake: number })[] = [];
    for (const item of kept.toSorted((a, b) => b.sum - a.sum)) {
      if (item.kind !== 'suspect' && (item.kind !== 'group' || !this.#gap)) continue;
      const others = kept.filter((other) => other !== item && (item.holds?.(other) ?? true));
      const members = others.filter((other) => fitsWithin(other, item, this.#step));
      const held = sumOf(members, this.#cells);
      // It may also be a member of a group, and so be in that group's rest.
      const atStake = addUp(
        item.amounts.map((amount, cell) => Math.min(amount, (held[cell] ?? 0) + (anyRest[cell] ?? 0))),
      );
      if (this.#gap) {
        const isHarmless =
          item.kind === 'suspect' && !item.isAggregate && atStake <= item.sum * 0.1 && this.#isSlightBeside(item);
        if (!(!(item.isAggregate && atStake > 0) && this.#gap.take(item)) && !isHarmless)
          verdict.overlapping.push(item);
      } else if (atStake > 0) {
        const isOverAll =
          !verdict.world && members.length === kept.length - 1 && item.sum >= (whole - item.sum) * (1 - TOLERANCE);
        const likely = isOverAll
          ? 'total'
          : item.isAggregate || item.says || (atStake > item.sum / 2 && members.length > 1 && item.sum > whole / 20)
            ? 'group'
            : 'area';
        open.push({ item, members, likely, atStake });
      }
    }
    let atStake = 0;
    for (const doubt of open.toSorted((a, b) => a.atStake - b.atStake)) {
      atStake += doubt.atStake;
      if (atStake > whole * TOLERANCE * 0.8) verdict.doubts.unshift(doubt);
      else if (atStake > whole * TOLERANCE * 0.2) verdict.slight.push(doubt.item);
    }
  }
}

/** Which of a column's names are totals. `step` is what the figures are rounded to. */
export const judge = (items: Item[], step: number): Verdict =>
  new Judge(
    items.filter(({ sum }) => sum > 0),
    step,
  ).run();

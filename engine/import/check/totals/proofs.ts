import { TOLERANCE } from '../statistics.ts';
import { fitOf, fitsWithin, subsetAddingUp, sumsBySpan, type Series } from './arithmetic.ts';

/** One name of a column, with what its words say of it. */
export interface Item extends Series {
  key: string;
  label: string;
  /**
   * - `world`: the total of all the others.
   * - `single`: one country, one code, or a residual area.
   * - `group`: its members are known, and `holds` tells them.
   * - `suspect`: no country among countries, or it reads like a total. It is never simply added.
   * - `named`: goods, ports and the like, whose names tell nothing.
   */
  kind: 'world' | 'single' | 'group' | 'suspect' | 'named';
  holds?: (other: Item) => boolean;
  /** Whether it shares members with another group. */
  meets?: (other: Item) => boolean;
  /** Its words say that it is a total: of `everything`, or of `something`. */
  says?: 'everything' | 'something';
  /** Its publisher lists it as an aggregate. */
  isAggregate?: boolean;
  /** Such as "Other countries", which may head a list of them. */
  isResidual?: boolean;
}

export interface Proofs {
  /** Each total with its members. */
  proven: Map<Item, Item[]>;
  /** Equalities among named rows that may be chance. */
  weak: Map<Item, Item[]>;
}

/** By how many bits the evidence must outweigh the number of sums that were tried. */
const MARGIN = 8;
const MAX_SEARCHED = 24;
const MAX_FOR_SEARCH = 80;
const MAX_FOR_SPAN = 300;

/** The runs of rows below and above it that come near its sum. */
function runsBeside(total: Item, all: Item[], isMember: (item: Item) => boolean): Item[][] {
  const place = all.indexOf(total);
  return [1, -1].flatMap((direction) => {
    const [run, near]: [Item[], Item[][]] = [[], []];
    for (let at = place + direction, sum = 0; sum <= total.sum * (1 + TOLERANCE); at += direction) {
      const next = all[at];
      if (!next) break;
      if (!isMember(next)) continue;
      run.push(next);
      sum += next.sum;
      if (Math.abs(sum - total.sum) <= total.sum * TOLERANCE) near.push([...run]);
    }
    const miss = (members: Item[]): number => Math.abs(members.reduce((left, { sum }) => left - sum, total.sum));
    return near.toSorted((a, b) => miss(a) - miss(b) || b.length - a.length).slice(0, 2);
  });
}

/** Finds the names that equal the sum of others. `all` is in the order of the file. */
export function prove(all: Item[], step: number, isOpenGroup: (item: Item) => boolean): Proofs {
  const { proven, weak }: Proofs = { proven: new Map(), weak: new Map() };
  const isMember = (item: Item): boolean => item.kind !== 'world' && !proven.has(item) && !isOpenGroup(item);
  const whole = all.filter(isMember).reduce((sum, item) => sum + item.sum, 0);
  const spanned =
    all.length <= MAX_FOR_SPAN
      ? sumsBySpan(
          all.filter(({ kind }) => kind !== 'world'),
          step,
        )
      : undefined;

  /** `tried` is the base 2 logarithm of the number of sums among which this one was found. */
  function weigh(total: Item, members: Item[], tried: number, isRun: boolean): 'proven' | 'weak' | undefined {
    const { isClose, isExact, cells, bits } = fitOf(total, members, step);
    if (!isClose) return undefined;
    const isBeyondChance = bits >= tried + MARGIN;
    const isLarge = total.sum >= whole * 0.02;
    const keepsHolding = (times: number): boolean =>
      isExact && isLarge && cells >= (isRun ? times : tried <= 12 ? 3 : Infinity);
    const isOwnMembers =
      total.kind === 'group' && members.filter((each) => total.holds?.(each)).length >= members.length / 2;
    if (total.kind === 'suspect' || isOwnMembers) {
      const isPlain =
        isRun && (members.length > 1 || total.says !== undefined) && (isExact || bits >= tried || members.length > 4);
      return isPlain || isBeyondChance || keepsHolding(2) ? 'proven' : undefined;
    }
    if (!isExact) return undefined;
    if (total.isResidual && members.length === 1) return isRun && cells > 2 && isBeyondChance ? 'proven' : undefined;
    if (total.kind !== 'named')
      return members.length > 1 && ((cells > 1 && isBeyondChance) || keepsHolding(3)) ? 'proven' : undefined;
    if (members.length === 1) return isRun && cells > 1 && isBeyondChance ? 'proven' : undefined;
    if (isBeyondChance || keepsHolding(2)) return 'proven';
    return total.sum >= whole * TOLERANCE && (isRun || bits >= tried + 3) ? 'weak' : undefined;
  }

  function* sumsToTry(total: Item): Generator<[members: Item[] | undefined, tried: number, isRun: boolean]> {
    const isOther = (item: Item): boolean => item !== total && isMember(item);
    const each = Math.log2(total.kind === 'suspect' ? 2 : 2 * all.length);
    if (total.holds) yield [all.filter((item) => isOther(item) && total.holds?.(item)), 0, true];
    if (total.sum >= whole / 10) yield [all.filter(isOther), each, true];
    for (const run of runsBeside(total, all, isOther)) yield [run, each + Math.log2(run.length), true];
    yield [spanned?.get(total)?.filter(isOther), Math.min(all.length, 2 * MAX_SEARCHED), false];
    if (total.kind === 'single' || (all.length > MAX_FOR_SEARCH && total.kind === 'named')) return;
    const candidates = all.filter((item) => isOther(item) && fitsWithin(item, total, step));
    if (candidates.length > 0 && candidates.length <= MAX_SEARCHED)
      yield [subsetAddingUp(total, candidates, step), candidates.length, false];
  }

  // The smallest first, so that a total of totals finds only their members in its way.
  for (const total of all.toSorted(
    (a, b) => a.sum - b.sum || Number(a.kind === 'suspect') - Number(b.kind === 'suspect'),
  )) {
    if (total.kind === 'world') continue;
    for (const [members, tried, isRun] of sumsToTry(total)) {
      const verdict = members?.length ? weigh(total, members, tried, isRun) : undefined;
      if (members && verdict === 'weak' && !weak.has(total)) weak.set(total, members);
      if (!members || verdict !== 'proven') continue;
      proven.set(total, members);
      weak.delete(total);
      break;
    }
  }
  return { proven, weak };
}

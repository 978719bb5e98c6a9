import { roughly, type AmountColumn, type Groups, type Kind, type WarmRecords } from '../warm/index.ts';

/** A market's rows with their groups. The first bit of a row's `marks` is for selected records, and there is a further one for each span. */
export interface Marked {
  warm: WarmRecords;
  groups: Groups;
  marks: Uint8Array;
}

/** A figure of each group. NaN is unknown. */
export type Term = Float64Array;

const hasValue = ({ hasMoney, currency }: Kind): boolean => hasMoney && currency === null;

/** What groups are ranked by, over the rows that have any of some marks. */
export class GroupSums {
  readonly #marked: Marked;
  readonly #wanted: number;

  constructor(marked: Marked, wanted: number) {
    this.#marked = marked;
    this.#wanted = wanted;
  }

  valueUsd(): Term {
    return this.#sum(this.#marked.warm.market.money, hasValue);
  }

  weightKg(): Term {
    return this.#sum(this.#marked.warm.market.weight, ({ hasWeight }) => hasWeight);
  }

  /** Unknown for a group that has several units. */
  quantity(): Term {
    const { warm, groups } = this.#marked;
    const { kinds, kindOf, quantity } = warm.market;
    const sums = this.#sum(quantity, ({ unit }) => unit !== null);
    const units = [...new Set(kinds.map(({ unit }) => unit))];
    if (units.filter((unit) => unit !== null).length < 2) return sums;
    const unitOf = kinds.map(({ unit }) => units.indexOf(unit));
    const first = new Int32Array(groups.count).fill(-1);
    const targets = this.#groupsOf(({ unit }) => unit !== null);
    for (let at = 0; at < targets.length; at++) {
      const group = targets[at] ?? -1;
      if (group < 0) continue;
      const unit = unitOf[kindOf[warm.rows[at] ?? 0] ?? 0] ?? 0;
      if (first[group] === -1) first[group] = unit;
      else if (first[group] !== unit) sums[group] = NaN;
    }
    return sums;
  }

  records(): Term {
    const sizes = new Float64Array(this.#marked.groups.count);
    for (const group of this.#groupsOf(() => true)) if (group >= 0) sizes[group] = (sizes[group] ?? 0) + 1;
    return sizes.map((size) => size || NaN);
  }

  /** The first that any of the rows has. Quantities count only if they are all of one unit. */
  rankingAmount(): 'valueUsd' | 'weightKg' | 'quantity' | 'records' {
    const { warm, marks } = this.#marked;
    const isPresent = new Uint8Array(warm.market.kinds.length);
    for (let at = 0; at < marks.length; at++)
      if ((marks[at] ?? 0) & this.#wanted) isPresent[warm.market.kindOf[warm.rows[at] ?? 0] ?? 0] = 1;
    const kinds = warm.market.kinds.filter((_, kind) => isPresent[kind]);
    if (kinds.some(hasValue)) return 'valueUsd';
    if (kinds.some(({ hasWeight }) => hasWeight)) return 'weightKg';
    return new Set(kinds.flatMap(({ unit }) => unit ?? [])).size === 1 ? 'quantity' : 'records';
  }

  /** For each row its group, or -1 where it lacks the marks or is of another kind. */
  #groupsOf(takes: (kind: Kind) => boolean): Int32Array {
    const { warm, groups, marks } = this.#marked;
    const { rows, market } = warm;
    const wanted = this.#wanted;
    const isTaken = Uint8Array.from(market.kinds, (kind) => Number(takes(kind)));
    const targets = new Int32Array(rows.length);
    for (let at = 0; at < rows.length; at++)
      targets[at] = (marks[at] ?? 0) & wanted && isTaken[market.kindOf[rows[at] ?? 0] ?? 0] ? (groups.of[at] ?? 0) : -1;
    return targets;
  }

  #sum({ high, low }: AmountColumn, has: (kind: Kind) => boolean): Term {
    const { warm, groups, marks } = this.#marked;
    const [{ rows }, { kinds, kindOf }, { of, count }] = [warm, warm.market, groups];
    const wantedOf = Uint8Array.from(kinds, (kind) => (has(kind) ? this.#wanted : 0));
    const [term, lows, isKnown] = [new Float64Array(count), new Float64Array(count), new Uint8Array(count)];
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] ?? 0;
      if (!((marks[at] ?? 0) & (wantedOf[kindOf[row] ?? 0] ?? 0))) continue;
      const group = of[at] ?? 0;
      term[group] = (term[group] ?? 0) + (high[row] ?? 0);
      lows[group] = (lows[group] ?? 0) + (low[row] ?? 0);
      isKnown[group] = 1;
    }
    for (let group = 0; group < count; group++)
      term[group] = isKnown[group] ? roughly(term[group] ?? 0, lows[group] ?? 0) : NaN;
    return term;
  }
}

import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** The same seed gives the same draws on every machine. */
export class Random {
  readonly #generator;

  constructor(seed: number) {
    this.#generator = xoroshiro128plus(seed);
    this.#generator.jump();
  }

  /** From 0, and below 1. */
  next(): number {
    return uniformFloat64(this.#generator);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  /** A few first places take most draws, and a long tail shares the rest. */
  rank(count: number): number {
    return Math.floor((count + 1) ** this.next()) - 1;
  }

  /** A factor around 1 whose logarithm is bell-shaped, with this standard deviation. */
  factor(spread: number): number {
    return Math.exp((this.next() + this.next() + this.next() - 1.5) * 2 * spread);
  }

  pick<T>(items: readonly T[]): T {
    return itemAt(items, this.below(items.length));
  }

  pickByRank<T>(items: readonly T[]): T {
    return itemAt(items, this.rank(items.length));
  }

  /** The index of one of the weights, given as running totals. */
  weighted(runningTotals: readonly number[]): number {
    const target = this.next() * (runningTotals.at(-1) ?? 0);
    return runningTotals.findIndex((total) => total > target);
  }
}

export function itemAt<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item ${index} among ${items.length}`);
  return item;
}

export function runningTotals(weights: number[]): number[] {
  let total = 0;
  return weights.map((weight) => (total += weight));
}

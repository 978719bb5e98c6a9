import type { DuckDBDataChunk } from '@duckdb/node-api';
import { isNull, vectorOf } from './vectors.ts';

const WORD = 2 ** 32;
/** Half a million parts of this size add up without rounding. An amount reaches it at about 70 million million. */
const HIGHEST_PART = 2 ** 34;
export const MOST_ADDED = Math.floor(Number.MAX_SAFE_INTEGER / HIGHEST_PART);

export const [UNSTATED, NOT_POSITIVE, POSITIVE] = [0, 1, 2];

/** Exact amounts in millionths. Each is kept in two parts, so that sums of the parts are whole numbers too. */
export class Amounts {
  readonly high: Float64Array;
  readonly low: Float64Array;

  constructor(length: number) {
    this.high = new Float64Array(length);
    this.low = new Float64Array(length);
  }

  /** Adds the amount of each of the `rows` to the sum that `targets` has at the same place, unless that is negative. */
  sums(rows: Int32Array, targets: Int32Array, count: number): Amounts {
    const sums = new Amounts(count);
    const { high, low } = sums;
    const { high: highs, low: lows } = this;
    for (let at = 0; at < rows.length; at++) {
      const target = targets[at] ?? -1;
      if (target < 0) continue;
      const row = rows[at] ?? 0;
      high[target] = (high[target] ?? 0) + (highs[row] ?? 0);
      low[target] = (low[target] ?? 0) + (lows[row] ?? 0);
    }
    return sums;
  }

  /** Rounded once, where it has more than fifteen digits. */
  roughly(at: number): number {
    return (this.high[at] ?? 0) * WORD + (this.low[at] ?? 0);
  }

  exactly(at: number): bigint {
    const rough = this.roughly(at);
    return Number.isSafeInteger(rough)
      ? BigInt(rough)
      : (BigInt(this.high[at] ?? 0) << 32n) + BigInt(this.low[at] ?? 0);
  }
}

/** Of a DECIMAL with six places. */
export class AmountColumn extends Amounts {
  readonly signs: Uint8Array;
  addsUpExactly = true;
  readonly #words: number;

  /** Up to 18 digits take two words, and more take four. */
  constructor(records: number, digits: number) {
    super(records);
    this.signs = new Uint8Array(records);
    this.#words = digits <= 18 ? 2 : 4;
  }

  take(chunk: DuckDBDataChunk, place: number, firstRow: number): void {
    const width = this.#words;
    const { words, validity, length } = vectorOf(chunk, place, width);
    for (let cell = 0; cell < length; cell++) {
      if (isNull(validity, cell)) continue;
      const at = width * cell;
      const low = (words[at] ?? 0) >>> 0;
      let high = words[at + width - 1] ?? 0;
      for (let word = width - 2; word > 0; word--) high = high * WORD + ((words[at + word] ?? 0) >>> 0);
      if (Math.abs(high) >= HIGHEST_PART) this.addsUpExactly = false;
      this.high[firstRow + cell] = high;
      this.low[firstRow + cell] = low;
      this.signs[firstRow + cell] = high > 0 || (high === 0 && low > 0) ? POSITIVE : NOT_POSITIVE;
    }
  }
}

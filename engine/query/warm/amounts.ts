import type { DuckDBDataChunk } from '@duckdb/node-api';
import { isNull, vectorOf } from './vectors.ts';

const WORD = 2 ** 32;
/** Half a million parts of this size add up without rounding. An amount reaches it at about 70 million million. */
const HIGHEST_PART = 2 ** 34;
export const MOST_ADDED = Math.floor(Number.MAX_SAFE_INTEGER / HIGHEST_PART);

export const [UNSTATED, NOT_POSITIVE, POSITIVE] = [0, 1, 2];

/** Of the two parts of an amount, or of a sum. It is rounded once, where it has more than fifteen digits. */
export const roughly = (high: number, low: number): number => high * WORD + low;

export function exactly(high: number, low: number): bigint {
  const rough = roughly(high, low);
  return Number.isSafeInteger(rough) ? BigInt(rough) : (BigInt(high) << 32n) + BigInt(low);
}

/** Millionths as DuckDB casts them, which is in two steps where they have more than fifteen digits. */
export function asDuckDouble(millionths: bigint): number {
  const rough = Number(millionths);
  if (Math.abs(rough) <= Number.MAX_SAFE_INTEGER) return rough / 1e6;
  return Number(millionths / 1_000_000n) + Number(millionths % 1_000_000n) / 1e6;
}

/** Of a DECIMAL with six places, in millionths. Each is kept in two parts, so that sums of the parts are whole numbers too. */
export class AmountColumn {
  readonly high: Float64Array;
  readonly low: Float64Array;
  readonly signs: Uint8Array;
  addsUpExactly = true;
  readonly #words: number;

  /** Up to 18 digits take two words, and more take four. */
  constructor(records: number, digits: number) {
    this.high = new Float64Array(records);
    this.low = new Float64Array(records);
    this.signs = new Uint8Array(records);
    this.#words = digits <= 18 ? 2 : 4;
  }

  asDuckDouble(row: number): number {
    const high = this.high[row] ?? 0;
    const low = this.low[row] ?? 0;
    const rough = roughly(high, low);
    return Number.isSafeInteger(rough) ? rough / 1e6 : asDuckDouble(exactly(high, low));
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

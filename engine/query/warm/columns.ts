import type { DuckDBDataChunk } from '@duckdb/node-api';
import { Pairs } from './pairs.ts';
import { isNull, vectorOf } from './vectors.ts';

/** Each record's value as a small number, its code. 0 is NULL. */
export interface Column {
  readonly codes: Int32Array;
  /** One more than the highest code. */
  readonly size: number;
  readonly bytes: number;
  valueOf(code: number): string | null;
  /** Undefined for a value that no record has. */
  codeOf(value: string | null): number | undefined;
  /** `rows` tells which record each of the chunk's rows is. */
  take(chunk: DuckDBDataChunk, place: number, rows: Int32Array): void;
}

const BYTES_PER_TEXT = 80;
const BYTES_PER_NAME = 160;

/** Of a BIGINT. */
export class NumberColumn implements Column {
  readonly codes: Int32Array;
  /** Where the numbers stand for names or periods: those that were looked up, by code. */
  readonly names = new Map<number, string | null>([[0, null]]);
  readonly #numbers: Pairs;

  constructor(records: number, different = 0) {
    this.#numbers = new Pairs(different);
    this.codes = new Int32Array(records);
  }

  get size(): number {
    return this.#numbers.size + 1;
  }

  get bytes(): number {
    return this.codes.byteLength + this.#numbers.bytes + this.names.size * BYTES_PER_NAME;
  }

  valueOf(code: number): string | null {
    if (code === 0) return null;
    return String((BigInt(this.#numbers.second(code - 1)) << 32n) + BigInt(this.#numbers.first(code - 1) >>> 0));
  }

  codeOf(value: string | null): number | undefined {
    if (value === null) return 0;
    const number = BigInt(value);
    return this.#numbers.find(Number(BigInt.asIntN(32, number)), Number(number >> 32n)) + 1 || undefined;
  }

  take(chunk: DuckDBDataChunk, place: number, rows: Int32Array): void {
    const { words, validity, length } = vectorOf(chunk, place, 2);
    for (let cell = 0; cell < length; cell++) {
      if (isNull(validity, cell)) continue;
      this.codes[rows[cell] ?? 0] = this.#numbers.numberOf(words[2 * cell] ?? 0, words[2 * cell + 1] ?? 0) + 1;
    }
  }

  /** Where each record has a number of its own: the records that a chunk's numbers are of. */
  recordsIn(chunk: DuckDBDataChunk, place: number): Int32Array {
    const { words, length } = vectorOf(chunk, place, 2);
    const rows = new Int32Array(length);
    for (let cell = 0; cell < length; cell++)
      rows[cell] = this.#numbers.find(words[2 * cell] ?? 0, words[2 * cell + 1] ?? 0);
    if (rows.includes(-1)) throw new Error('A column has records that its market lacks');
    return rows;
  }
}

/** Of a VARCHAR. */
export class TextColumn implements Column {
  readonly codes: Int32Array;
  bytes: number;
  longest = 0;
  /** The driver drops a byte order mark from the start of a text, which DuckDB still tells apart by it. */
  isAsStored = true;
  readonly #texts: (string | null)[] = [null];
  readonly #known = new Map<string | null, number>([[null, 0]]);

  constructor(records: number) {
    this.codes = new Int32Array(records);
    this.bytes = this.codes.byteLength;
  }

  get size(): number {
    return this.#texts.length;
  }

  valueOf(code: number): string | null {
    return this.#texts[code] ?? null;
  }

  codeOf(value: string | null): number | undefined {
    return this.#known.get(value);
  }

  /** A cell holds a short text itself, and a long one's address. Within a chunk, equal cells are equal texts. */
  take(chunk: DuckDBDataChunk, place: number, rows: Int32Array): void {
    const { words, validity, length } = vectorOf(chunk, place, 4);
    const texts = chunk.getColumnVector(place);
    const [halves, cells] = [new Pairs(), new Pairs()];
    const codes: number[] = [];
    let [code, last] = [0, -1];
    for (let cell = 0; cell < length; cell++) {
      if (isNull(validity, cell)) continue;
      const at = 4 * cell;
      const isRepeat =
        last >= 0 &&
        words[at] === words[last] &&
        words[at + 1] === words[last + 1] &&
        words[at + 2] === words[last + 2] &&
        words[at + 3] === words[last + 3];
      if (!isRepeat) {
        const number = cells.numberOf(
          halves.numberOf(words[at] ?? 0, words[at + 1] ?? 0),
          halves.numberOf(words[at + 2] ?? 0, words[at + 3] ?? 0),
        );
        code = codes[number] ??= this.#add(texts.getItem(cell) as string, words[at] ?? 0);
        last = at;
      }
      this.codes[rows[cell] ?? 0] = code;
    }
  }

  #add(text: string, storedBytes: number): number {
    if (text.length !== storedBytes && Buffer.byteLength(text) !== storedBytes) this.isAsStored = false;
    const known = this.#known.get(text);
    if (known) return known;
    this.#known.set(text, this.#texts.length);
    this.bytes += BYTES_PER_TEXT + 2 * text.length;
    this.longest = Math.max(this.longest, text.length);
    return this.#texts.push(text) - 1;
  }
}

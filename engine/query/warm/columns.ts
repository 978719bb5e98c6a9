import type { DuckDBDataChunk } from '@duckdb/node-api';
import { Pairs } from './pairs.ts';
import { flagsOf, isNull, textBytesOf, vectorOf } from './vectors.ts';

/** Each record's value as a small number, its code. 0 is NULL. */
export interface Column {
  readonly codes: Int32Array;
  /** One more than the highest code. */
  readonly size: number;
  readonly bytes: number;
  readonly hasNull: boolean;
  valueOf(code: number): string | null;
  /** Undefined for a value that no record has. */
  codeOf(value: string | null): number | undefined;
  /** `rows` tells which record each of the chunk's rows is. */
  take(chunk: DuckDBDataChunk, place: number, rows: Int32Array): void;
}

const BYTES_PER_TEXT = 80;
const RECENT_CELLS = 2 ** 11;

/** Of a BIGINT. */
export class NumberColumn implements Column {
  readonly codes: Int32Array;
  hasNull = false;
  readonly #numbers: Pairs;

  constructor(records: number, different = 0) {
    this.#numbers = new Pairs(different);
    this.codes = new Int32Array(records);
  }

  get size(): number {
    return this.#numbers.size + 1;
  }

  get bytes(): number {
    return this.codes.byteLength + this.#numbers.bytes;
  }

  valueOf(code: number): string | null {
    if (code === 0) return null;
    return String((BigInt(this.#numbers.second(code - 1)) << 32n) + BigInt(this.#numbers.first(code - 1) >>> 0));
  }

  codeOf(value: string | null): number | undefined {
    if (value === null) return this.hasNull ? 0 : undefined;
    const number = BigInt(value);
    return this.#numbers.find(Number(BigInt.asIntN(32, number)), Number(number >> 32n)) + 1 || undefined;
  }

  take(chunk: DuckDBDataChunk, place: number, rows: Int32Array): void {
    const { words, validity, length } = vectorOf(chunk, place, 2);
    for (let cell = 0; cell < length; cell++) {
      if (isNull(validity, cell)) this.hasNull = true;
      else this.codes[rows[cell] ?? 0] = this.#numbers.numberOf(words[2 * cell] ?? 0, words[2 * cell + 1] ?? 0) + 1;
    }
  }
}

/** Of a BOOLEAN. Its one value is `true`, and anything else counts as NULL. */
export class FlagColumn implements Column {
  readonly codes: Int32Array;
  size = 1;
  hasNull = true;

  constructor(records: number) {
    this.codes = new Int32Array(records);
  }

  /** Memory that was never written to takes no room. */
  get bytes(): number {
    return this.size > 1 ? this.codes.byteLength : 0;
  }

  valueOf(code: number): string | null {
    return code === 0 ? null : 'true';
  }

  codeOf(value: string | null): number | undefined {
    return value === null ? 0 : value === 'true' && this.size > 1 ? 1 : undefined;
  }

  take(chunk: DuckDBDataChunk, place: number, rows: Int32Array): void {
    const { bytes, validity } = flagsOf(chunk, place);
    for (let cell = bytes.indexOf(1); cell >= 0 && cell < bytes.length; cell++) {
      if (!bytes[cell] || isNull(validity, cell)) continue;
      this.codes[rows[cell] ?? 0] = 1;
      this.size = 2;
    }
  }
}

function hashOf(bytes: Uint8Array, start: number, size: number): number {
  let hash = 0;
  for (let at = start; at < start + size; at++) hash = (Math.imul(hash, 31) + (bytes[at] ?? 0)) | 0;
  return hash & (RECENT_CELLS - 1);
}

function areSame(bytes: Uint8Array, one: number, other: number, size: number): boolean {
  for (let at = 0; at < size; at++) if (bytes[one + at] !== bytes[other + at]) return false;
  return true;
}

/** Of a VARCHAR. */
export class TextColumn implements Column {
  readonly codes: Int32Array;
  bytes: number;
  longest = 0;
  hasNull = false;
  /** In DuckDB's own answers, the driver drops a byte order mark from the start of a text. */
  isAsStored = true;
  readonly #texts: (string | null)[] = [null];
  readonly #known = new Map<string, number>();

  /** With a value for each code of another column. */
  static mapped(source: Pick<Column, 'codes' | 'size' | 'hasNull'>, valueOf: (code: number) => string | null) {
    const column = new TextColumn(source.codes.length);
    const own = new Int32Array(source.size);
    for (let code = 1; code < own.length; code++) {
      const value = valueOf(code);
      own[code] = value === null ? 0 : column.#add(value);
    }
    column.hasNull = source.hasNull || own.includes(0, 1);
    const [from, to] = [source.codes, column.codes];
    for (let row = 0; row < from.length; row++) to[row] = own[from[row] ?? 0] ?? 0;
    return column;
  }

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
    return value === null ? (this.hasNull ? 0 : undefined) : this.#known.get(value);
  }

  /** Decoding takes far longer than comparing, so a text that the chunk had before is known by its bytes. */
  take(chunk: DuckDBDataChunk, place: number, rows: Int32Array): void {
    const vector = vectorOf(chunk, place, 4);
    const { words, validity, length } = vector;
    const { bytes, starts } = textBytesOf(vector);
    const { codes } = this;
    // For each hash, the last cell that had it. A text that loses its place is only decoded again.
    const recent = new Int16Array(RECENT_CELLS).fill(-1);
    for (let cell = 0; cell < length; cell++) {
      if (isNull(validity, cell)) {
        this.hasNull = true;
        continue;
      }
      const start = starts[cell] ?? 0;
      const size = words[4 * cell] ?? 0;
      const hash = hashOf(bytes, start, size);
      const other = recent[hash] ?? -1;
      if (other >= 0 && words[4 * other] === size && areSame(bytes, start, starts[other] ?? 0, size)) {
        codes[rows[cell] ?? 0] = codes[rows[other] ?? 0] ?? 0;
        continue;
      }
      const text = bytes.toString('utf8', start, start + size);
      if (text.startsWith('\ufeff')) this.isAsStored = false;
      codes[rows[cell] ?? 0] = this.#add(text);
      recent[hash] = cell;
    }
  }

  #add(text: string): number {
    const known = this.#known.get(text);
    if (known) return known;
    this.#known.set(text, this.#texts.length);
    this.bytes += BYTES_PER_TEXT + 2 * text.length;
    this.longest = Math.max(this.longest, text.length);
    return this.#texts.push(text) - 1;
  }
}

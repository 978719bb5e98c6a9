import { AppError } from '../../../contract/catalogue.ts';
import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import { keepsIndent, type Indent } from './indents.ts';
import { CELL_END, LINE_BREAK, refuseLongCell, refuseWideRow, type Extent } from './spool.ts';

export interface Dialect {
  separator: string;
  /** Empty where quotes are ordinary text. */
  quote: string;
  /** Whether a backslash escapes a quote, as database dumps have it. */
  backslash: boolean;
}

const [TAB, LF, CR, SPACE, BACKSLASH] = [9, 10, 13, 32, 92];
const CELL_END_BYTE = CELL_END.charCodeAt(0);
const LINE_BREAK_BYTE = LINE_BREAK.charCodeAt(0);
const [CELL_START, PLAIN, QUOTED, AFTER_QUOTE, AFTER_BACKSLASH, CLOSED] = [0, 1, 2, 3, 4, 5];
/** UTF-8 needs at most three bytes for what JavaScript counts as one character. */
const MAX_CELL_BYTES = IMPORT_LIMITS.cellLength * 3;
const LINE_NUMBER_BYTES = 16;

const isBlank = (byte: number | undefined): boolean => byte === SPACE || byte === TAB || byte === LINE_BREAK_BYTE;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Copies four bytes at a time, and may write a few more than it counts. Counts those before a control byte or `stop`. */
function copyRun(from: DataView, start: number, last: number, to: DataView, at: number, stop: number): number {
  const stops = Math.imul(stop, 0x01010101);
  let index = start;
  for (; index <= last; index += 4) {
    const word = from.getInt32(index, true);
    to.setInt32(at + index - start, word, true);
    const other = word ^ stops;
    // The top bit of the first byte that is below 32 in `word`, or zero in `other`.
    const found = (((word - 0x20202020) & ~word) | ((other - 0x01010101) & ~other)) & 0x80808080;
    if (found !== 0) return index - start + ((31 - Math.clz32(found & -found)) >> 3);
  }
  return index - start;
}

/** Turns delimited UTF-8, in chunks of any size, into the spool's form. It works on bytes, for speed. */
export class Tokenizer {
  readonly extent: Extent = { width: 0, longestRow: 0, hasLineBreaks: false };
  readonly indents: Indent[] = [];
  /** Quoted cells, and those among them that go on after their closing quote. */
  quotedCells = 0;
  strayQuotes = 0;
  /** Set by `end` to the last line's number, if it has no line end and fewer cells than the line before. */
  cutLine: number | null = null;
  readonly #file: string;
  readonly #dialect: Dialect;
  #out = Buffer.allocUnsafe(1024);
  #state = CELL_START;
  #previous = 0;
  #line = 1;
  #rowLine = 1;
  #rowStart = 0;
  #cellStart = 0;
  #at = 0;
  #cells = 0;
  #indent = 0;
  #cellsBefore = 0;
  #filled = false;
  /** Whether rows below the header differ in width, as they do where empty last cells are left out. */
  #isRagged = false;
  #rows = 0;

  constructor(file: string, dialect: Dialect) {
    this.#file = file;
    this.#dialect = dialect;
    this.#at = this.#beginRow(0, 0);
  }

  /** Returns the rows that the chunk completes. The next call writes over them. */
  push(chunk: Uint8Array): Buffer {
    this.#forgetRows();
    const separator = this.#dialect.separator.charCodeAt(0);
    const quote = this.#dialect.quote ? this.#dialect.quote.charCodeAt(0) : -1;
    const escape = this.#dialect.backslash ? BACKSLASH : -1;
    this.#makeRoom(this.#at, chunk.length);
    const [from, lastWord] = [viewOf(chunk), chunk.length - 5];
    let out = this.#out;
    let to = viewOf(out);
    let at = this.#at;
    let state = this.#state;
    for (let index = 0; index < chunk.length; index++) {
      if (state === PLAIN || (state === QUOTED && escape < 0 && at > this.#cellStart)) {
        const copied = copyRun(from, index, lastWord, to, at, state === PLAIN ? separator : quote);
        index += copied;
        at += copied;
      }
      const byte = chunk[index] ?? 0;
      if (state === PLAIN && byte >= SPACE && byte !== separator) {
        out[at++] = byte;
        continue;
      }
      if (byte === LF && (index > 0 ? chunk[index - 1] : this.#previous) === CR) continue;
      const endsLine = byte === LF || byte === CR;
      if (endsLine) this.#line++;
      if (state === AFTER_BACKSLASH) {
        state = QUOTED;
        if (byte === quote || byte === BACKSLASH) {
          out[at - 1] = byte;
          continue;
        }
      }
      if (state === QUOTED) {
        if (byte === quote) state = AFTER_QUOTE;
        else if (at === this.#cellStart && byte <= SPACE) this.#indent++;
        else if (byte >= SPACE || byte === TAB) {
          out[at++] = byte;
          if (byte === escape) state = AFTER_BACKSLASH;
        } else if (endsLine) {
          out[at++] = LINE_BREAK_BYTE;
          this.extent.hasLineBreaks = true;
        }
      } else if (byte === separator || endsLine) {
        at = this.#endCell(at);
        if (endsLine) {
          at = this.#beginRow(this.#endRow(at), chunk.length - index);
          if (out !== this.#out) to = viewOf((out = this.#out));
        }
        state = CELL_START;
      } else if (byte <= SPACE) {
        if (state === PLAIN && byte === TAB) out[at++] = byte;
        else if (state === AFTER_QUOTE) state = CLOSED;
        else if (state === CELL_START) this.#indent++;
      } else if (state === CELL_START && byte === quote) {
        state = QUOTED;
        this.quotedCells++;
      } else if (state === AFTER_QUOTE && byte === quote) {
        out[at++] = byte;
        state = QUOTED;
      } else {
        if (state !== CELL_START) {
          this.strayQuotes++;
          out[at++] = state === CLOSED ? SPACE : quote;
        }
        out[at++] = byte;
        state = PLAIN;
      }
    }
    this.#state = state;
    this.#previous = chunk.at(-1) ?? this.#previous;
    if (at - this.#cellStart > MAX_CELL_BYTES) {
      if (state === QUOTED) this.#refuseOpenQuote();
      refuseLongCell(this.#file, this.#rowLine);
    }
    this.#at = at;
    return out.subarray(0, this.#rowStart);
  }

  end(): Buffer {
    if (this.#state === QUOTED || this.#state === AFTER_BACKSLASH) this.#refuseOpenQuote();
    const hasText = this.#filled || this.#at > this.#cellStart;
    if (hasText && !this.#isRagged && this.#cells + 1 < this.#cellsBefore) this.cutLine = this.#rowLine;
    return this.push(Buffer.of(CR));
  }

  #refuseOpenQuote(): never {
    throw new AppError('quoteNotClosed', { file: this.#file, line: this.#rowLine });
  }

  #endCell(end: number): number {
    const out = this.#out;
    let at = end;
    while (at > this.#cellStart && isBlank(out[at - 1])) at--;
    const bytes = at - this.#cellStart;
    if (bytes > 0) this.#filled = true;
    if (bytes > 0 && this.#indent > 0 && keepsIndent(this.#rowLine, this.#cells))
      this.indents.push([this.#rowLine, this.#cells, this.#indent]);
    this.#indent = 0;
    if (bytes > IMPORT_LIMITS.cellLength && out.toString('utf8', this.#cellStart, at).length > IMPORT_LIMITS.cellLength)
      refuseLongCell(this.#file, this.#rowLine);
    if (++this.#cells > IMPORT_LIMITS.columns) {
      // Spreadsheets may pad a row with thousands of empty cells.
      if (bytes > 0) refuseWideRow(this.#file, this.#rowLine);
      this.#cells--;
      return at;
    }
    out[at++] = CELL_END_BYTE;
    return (this.#cellStart = at);
  }

  #endRow(at: number): number {
    if (!this.#filled) return this.#rowStart;
    this.#out[at - 1] = LF;
    this.#isRagged ||= this.#cells > 2 && this.#cells !== this.#cellsBefore && this.#cellsBefore > 2 && this.#rows > 1;
    this.#rows = this.#cells > 2 ? this.#rows + 1 : 0;
    this.#cellsBefore = this.#cells;
    this.extent.width = Math.max(this.extent.width, this.#cells);
    this.extent.longestRow = Math.max(this.extent.longestRow, at - this.#rowStart);
    return at;
  }

  #beginRow(start: number, bytesToCome: number): number {
    this.#makeRoom(start, bytesToCome);
    const digits = String(this.#line);
    let at = start;
    for (let index = 0; index < digits.length; index++) this.#out[at++] = digits.charCodeAt(index);
    this.#out[at++] = CELL_END_BYTE;
    this.#rowStart = start;
    this.#rowLine = this.#line;
    this.#cells = 0;
    this.#filled = false;
    return (this.#cellStart = at);
  }

  #makeRoom(used: number, bytesToCome: number): void {
    const needed = used + bytesToCome + LINE_NUMBER_BYTES;
    if (needed <= this.#out.length) return;
    const larger = Buffer.allocUnsafe(needed * 2);
    this.#out.copy(larger, 0, 0, used);
    this.#out = larger;
  }

  #forgetRows(): void {
    const taken = this.#rowStart;
    this.#out.copyWithin(0, taken, this.#at);
    this.#at -= taken;
    this.#cellStart -= taken;
    this.#rowStart = 0;
  }
}

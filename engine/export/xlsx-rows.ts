import type { FileHandle } from 'node:fs/promises';
import type { Column } from './sheet.ts';
import { copyPlainText, FIRST_STYLE_LETTER, textCellTail } from './xlsx-cells.ts';
import { columnLetters, STYLE_COUNT, styleIndex } from './xlsx-parts.ts';
import { BLOCKS_IN_HAND } from './zip-writer.ts';

/** Its XML takes a few milliseconds to make, so other calls hardly wait. */
const READ_BYTES = 2 ** 18;
const [ZERO, COLON] = [0x30, 0x3a];
/** More than the markup of any cell and row, and than the escape of any byte. */
const [MARKUP_ROOM, ROOM_PER_BYTE] = [256, 7];
const TEXT_STYLE = styleIndex('text');

/** ASCII that is written four bytes at a time. */
interface Markup {
  words: Int32Array;
  length: number;
}

function markup(text: string): Markup {
  const bytes = Buffer.alloc(text.length + 3);
  bytes.write(text, 'latin1');
  const words = Int32Array.from({ length: Math.ceil(text.length / 4) }, (_, index) => bytes.readInt32LE(index * 4));
  return { words, length: text.length };
}

function put(view: DataView, at: number, { words, length }: Markup): number {
  for (let index = 0; index < words.length; index++) view.setInt32(at + index * 4, words[index] ?? 0, true);
  return at + length;
}

const ROW = { start: markup('<row r="'), open: markup('">'), end: markup('</row>') };
const TEXT = { start: markup(`" s="${TEXT_STYLE}" t="inlineStr"><is><t>`), end: markup('</t></is></c>') };
const NUMBER_STARTS = Array.from({ length: STYLE_COUNT }, (_, style) => markup(`" s="${style}"><v>`));
const NUMBER_END = markup('</v></c>');

export function headerXml(columns: Column[]): string {
  const cells = columns.map(
    ({ header }, index) => `<c r="${columnLetters(index)}1${textCellTail(header, styleIndex('header'))}`,
  );
  return `<row r="1">${cells.join('')}</row>`;
}

/** Turns a file of packed rows into XML. It works on bytes, and in buffers that it uses again, for speed and memory. */
export class RowRenderer {
  readonly #file: FileHandle;
  readonly #cellStarts: Markup[];
  readonly #spares: Buffer[] = Array.from({ length: BLOCKS_IN_HAND + 1 }, () => Buffer.alloc(0));
  readonly #rowNumber = markup('0'.repeat(12));
  readonly #digits = Buffer.alloc(12);
  #input: Buffer = Buffer.alloc(0);
  #store = Buffer.allocUnsafe(READ_BYTES);
  #read = 0;
  #out: Buffer = Buffer.alloc(0);
  #view = new DataView(this.#out.buffer);
  #written = 0;

  constructor(file: FileHandle, columns: number) {
    this.#file = file;
    this.#cellStarts = Array.from({ length: columns }, (_, index) => markup(`<c r="${columnLetters(index)}`));
  }

  /** The file's next rows, as those below a tab's header. */
  async *render(count: number): AsyncGenerator<{ bytes: Buffer; rows: number }> {
    for (let done = 0; done < count;) {
      this.#writeTo(this.#spares.shift() ?? Buffer.alloc(0));
      this.#written = 0;
      const before = done;
      while (done < count) {
        if (this.#renderRow(done + 2)) done++;
        else if (done === before) await this.#readMore();
        else break;
      }
      this.#spares.push(this.#out);
      yield { bytes: this.#out.subarray(0, this.#written), rows: done - before };
    }
  }

  async #readMore(): Promise<void> {
    const rest = this.#input.subarray(this.#read);
    if (rest.length * 2 > this.#store.length) this.#store = Buffer.allocUnsafe(rest.length * 2);
    rest.copy(this.#store);
    const { bytesRead } = await this.#file.read(this.#store, rest.length);
    if (bytesRead === 0) throw new Error('The rows of an export end early');
    this.#input = this.#store.subarray(0, rest.length + bytesRead);
    this.#read = 0;
  }

  #writeTo(out: Buffer): void {
    this.#out = out;
    this.#view = new DataView(out.buffer, out.byteOffset, out.length);
  }

  #makeRoom(at: number, bytes: number): void {
    const needed = at + bytes * ROOM_PER_BYTE + MARKUP_ROOM;
    if (needed <= this.#out.length) return;
    const larger = Buffer.allocUnsafe(needed * 2);
    this.#out.copy(larger, 0, 0, at);
    this.#writeTo(larger);
  }

  #numbered(row: number): Markup {
    const number = this.#rowNumber;
    number.length = this.#digits.write(String(row), 'latin1');
    for (let word = 0; word < number.words.length; word++) number.words[word] = this.#digits.readInt32LE(word * 4);
    return number;
  }

  /** False, with nothing taken or written, if the input ends within the row. */
  #renderRow(row: number): boolean {
    const input = this.#input;
    const number = this.#numbered(row);
    let index = this.#read;
    this.#makeRoom(this.#written, 0);
    let at = put(this.#view, put(this.#view, put(this.#view, this.#written, ROW.start), number), ROW.open);
    for (const cellStart of this.#cellStarts) {
      const start = index;
      let length = 0;
      while (index < input.length && input[index] !== COLON) length = (length * 10 + (input[index++] ?? 0) - ZERO) | 0;
      if (index >= input.length) return false;
      const colon = index++;
      const style = (input[start] ?? 0) - FIRST_STYLE_LETTER;
      if (colon === (style < 0 ? start : start + 1)) continue;
      if (style < 0 && (index += length) > input.length) return false;
      this.#makeRoom(at, index - start);
      at = put(this.#view, put(this.#view, at, cellStart), number);
      at = style < 0 ? this.#putText(at, colon + 1, index) : this.#putNumber(at, style, start + 1, colon);
    }
    this.#written = put(this.#view, at, ROW.end);
    this.#read = index;
    return true;
  }

  #putText(at: number, start: number, end: number): number {
    const place = put(this.#view, at, TEXT.start);
    if (copyPlainText(this.#input, start, end, this.#out, place)) return put(this.#view, place + end - start, TEXT.end);
    return at + this.#out.write(textCellTail(this.#input.toString('utf8', start, end), TEXT_STYLE), at);
  }

  #putNumber(at: number, style: number, start: number, end: number): number {
    const opening = NUMBER_STARTS[style];
    if (!opening) throw new Error('The rows of an export are damaged');
    let place = put(this.#view, at, opening);
    for (let index = start; index < end; index++) this.#out[place++] = this.#input[index] ?? 0;
    return put(this.#view, place, NUMBER_END);
  }
}

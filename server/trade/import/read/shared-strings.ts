import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import type { Scratch } from '../scratch.ts';
import { spoolText } from './spool.ts';
import { readXml, unescapeCell } from './xml.ts';
import type { ZipEntry } from './zip.ts';

const PAGE_BYTES = 2 ** 20;
const PAGES_IN_MEMORY = 192;

/** A workbook's table of strings, as bytes outside JavaScript's heap. A very large one goes on in a file. */
export class SharedStrings {
  readonly #scratch: Scratch;
  readonly #pages: Buffer[] = [];
  /** Where each string starts, counted over all pages, and its length. */
  readonly #starts: number[] = [];
  readonly #lengths: number[] = [];
  #end = 0;
  #overflow: number | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  async load(entry: ZipEntry): Promise<void> {
    let [text, inText, inPhonetic] = ['', false, false];
    await readXml(entry, {
      open: (name) => {
        if (name === 'rPh') inPhonetic = true;
        inText = name === 't' && !inPhonetic;
      },
      text: (part) => {
        if (inText && text.length < PAGE_BYTES / 4) text += part;
      },
      close: (name) => {
        inText = false;
        if (name === 'rPh') inPhonetic = false;
        if (name !== 'si') return;
        this.#add(spoolText(unescapeCell(text.slice(0, PAGE_BYTES / 4))));
        text = '';
      },
      afterChunk: () => this.#scratch.signal?.throwIfAborted(),
    });
  }

  get(index: number): string {
    const [start, length] = [this.#starts[index], this.#lengths[index]];
    if (start === undefined || length === undefined) throw new Error(`string ${index} is missing`);
    const page = this.#pages[Math.floor(start / PAGE_BYTES)];
    if (page) return page.toString('utf8', start % PAGE_BYTES, (start % PAGE_BYTES) + length);
    const bytes = Buffer.allocUnsafe(length);
    if (this.#overflow !== undefined) readSync(this.#overflow, bytes, 0, length, start - PAGES_IN_MEMORY * PAGE_BYTES);
    return bytes.toString();
  }

  close(): void {
    if (this.#overflow !== undefined) closeSync(this.#overflow);
  }

  #add(text: string): void {
    const length = Buffer.byteLength(text);
    const room = PAGE_BYTES - (this.#end % PAGE_BYTES);
    const start = length > room ? this.#end + room : this.#end;
    const pageNumber = Math.floor(start / PAGE_BYTES);
    if (pageNumber < PAGES_IN_MEMORY) {
      (this.#pages[pageNumber] ??= Buffer.allocUnsafe(PAGE_BYTES)).write(text, start % PAGE_BYTES);
    } else {
      writeSync(
        (this.#overflow ??= openSync(this.#scratch.newFile(), 'w+')),
        text,
        start - PAGES_IN_MEMORY * PAGE_BYTES,
      );
    }
    this.#starts.push(start);
    this.#lengths.push(length);
    this.#end = start + length;
  }
}

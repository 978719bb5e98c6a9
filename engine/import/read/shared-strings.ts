import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import type { Scratch } from '../scratch.ts';
import { spoolText } from './spool.ts';
import { PLAIN_CONTENT, plainText, readXml, unescapeCell } from './xml.ts';
import type { ZipEntry } from './zip.ts';

const PAGE_BYTES = 2 ** 20;
const PAGES_IN_MEMORY = 192;
/** The strings that cells use most come early, and these pages' are also kept ready. */
const READY_PAGES = 16;
const MAX_READY = 2 ** 19;
const PLAIN_STRING = new RegExp(`\\s*<si><t(?: xml:space="preserve")?>(${PLAIN_CONTENT})</t></si>`, 'y');

/** A workbook's table of strings, as bytes outside JavaScript's heap. A very large one goes on in a file. */
export class SharedStrings {
  readonly #scratch: Scratch;
  readonly #pages: Buffer[] = [];
  /** Where each string starts, counted over all pages, and its length. */
  readonly #starts: number[] = [];
  readonly #lengths: number[] = [];
  readonly #ready: string[] = [];
  #end = 0;
  #overflow: number | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  async load(entry: ZipEntry): Promise<void> {
    let [text, inText, inPhonetic] = ['', false, false];
    const add = (whole: string): void => this.#add(spoolText(unescapeCell(whole.slice(0, PAGE_BYTES / 4))));
    await readXml(entry, {
      shortcut: {
        element: 'si',
        take(xml, start) {
          PLAIN_STRING.lastIndex = start;
          const content = PLAIN_STRING.exec(xml)?.[1];
          if (content === undefined) return undefined;
          add(plainText(content));
          return PLAIN_STRING.lastIndex;
        },
      },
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
        add(text);
        text = '';
      },
      afterChunk: () => this.#scratch.signal?.throwIfAborted(),
    });
  }

  get(index: number): string {
    return this.#ready[index] ?? this.#decode(index);
  }

  #decode(index: number): string {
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
    // Decoded anew, since a slice of the XML would keep all of that in memory.
    if (pageNumber < READY_PAGES && this.#ready.length < MAX_READY) this.#ready.push(this.#decode(this.#ready.length));
  }
}

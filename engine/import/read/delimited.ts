import { stat } from 'node:fs/promises';
import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import type { Book, Reading } from './book.ts';
import { sniffDialect } from './dialect.ts';
import { encodingOfFile, hasByteOrderMark, utf8Chunks } from './encoding.ts';
import { CELL_END, LINE_BREAK, SpoolLoader, type Grid } from './spool.ts';
import { Tokenizer } from './tokenizer.ts';

const SNIFFED_BYTES = 128 * 1024;
/** A quoted header, and then a row with a bare date or number. */
const OUR_OPENING = /^("[^"]*",)*"[^"]*"\r\n(("([^"]|"")*")?,)*-?\d/;

export interface TextBook extends Book {
  /** The sheet's rows, for a file that is small enough to hold in memory. A row may lack its last cells. */
  rows(): Promise<{ line: number; cells: string[] }[]>;
}

export async function openDelimited(
  { scratch, file, onProgress, ...chosen }: Reading,
  head: Buffer,
): Promise<TextBook> {
  const encoding = await encodingOfFile(file.path, chosen.encoding, scratch.signal);
  let sample: Buffer = Buffer.alloc(0);
  for await (const { bytes } of utf8Chunks(file.path, encoding)) {
    sample = bytes.subarray(0, SNIFFED_BYTES);
    break;
  }
  const dialect = sniffDialect(sample);
  const warnings: Message[] = [];

  async function* spooled(tokenizer: Tokenizer): AsyncGenerator<Buffer> {
    const { size } = await stat(file.path);
    const seen = { bytes: 0, undecodable: false };
    for await (const { bytes, read, isLossy } of utf8Chunks(file.path, encoding)) {
      seen.undecodable ||= isLossy;
      yield tokenizer.push(bytes);
      onProgress((0.9 * (seen.bytes += read)) / size);
    }
    yield tokenizer.end();
    if (seen.undecodable) warnings.push(message('undecodableText', { encoding }));
    book.cutLine = tokenizer.cutLine;
  }

  async function load(): Promise<Grid> {
    const tokenizer = new Tokenizer(file.name, dialect);
    await using loader = new SpoolLoader(scratch, tokenizer.extent);
    for await (const rows of spooled(tokenizer)) await loader.write(rows);
    return { ...(await loader.finish()), indents: tokenizer.indents };
  }

  async function rows(): ReturnType<TextBook['rows']> {
    const tokenizer = new Tokenizer(file.name, dialect);
    let text = '';
    for await (const part of spooled(tokenizer)) text += part.toString();
    return text
      .split('\n')
      .slice(0, -1)
      .map((row) => {
        const [line, ...cells] = row.replaceAll(LINE_BREAK, '\n').split(CELL_END);
        return { line: Number(line), cells };
      });
  }

  const book: TextBook = {
    format: 'text',
    encoding,
    separator: dialect.separator,
    opensLikeOurCsv: hasByteOrderMark(head) && OUR_OPENING.test(head.toString('latin1', 3)),
    sheets: [{ name: null, hidden: false, load }],
    warnings,
    rows,
  };
  return book;
}

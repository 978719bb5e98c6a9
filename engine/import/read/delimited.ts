import { stat } from 'node:fs/promises';
import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import type { Book, Reading } from './book.ts';
import { sniffDialect } from './dialect.ts';
import { encodingOfFile, hasByteOrderMark, utf8Chunks } from './encoding.ts';
import { SpoolLoader, type Grid } from './spool.ts';
import { Tokenizer } from './tokenizer.ts';

const SNIFFED_BYTES = 128 * 1024;
/** A quoted header, and then a row with a bare date or number. */
const OUR_OPENING = /^("[^"]*",)*"[^"]*"\r\n(("([^"]|"")*")?,)*-?\d/;

export async function openDelimited({ scratch, file, onProgress, ...chosen }: Reading, head: Buffer): Promise<Book> {
  const encoding = await encodingOfFile(file.path, chosen.encoding, scratch.signal);
  let sample: Buffer = Buffer.alloc(0);
  for await (const { bytes } of utf8Chunks(file.path, encoding)) {
    sample = bytes.subarray(0, SNIFFED_BYTES);
    break;
  }
  const dialect = sniffDialect(sample);
  const warnings: Message[] = [];

  async function load(): Promise<Grid> {
    const { size } = await stat(file.path);
    const tokenizer = new Tokenizer(file.name, dialect);
    const seen = { bytes: 0, undecodable: false };
    await using loader = new SpoolLoader(scratch, tokenizer.extent);
    for await (const { bytes, read, isLossy } of utf8Chunks(file.path, encoding)) {
      seen.undecodable ||= isLossy;
      await loader.write(tokenizer.push(bytes));
      onProgress((0.9 * (seen.bytes += read)) / size);
    }
    await loader.write(tokenizer.end());
    if (seen.undecodable) warnings.push(message('undecodableText', { encoding }));
    book.cutLine = tokenizer.cutLine;
    return { ...(await loader.finish()), indents: tokenizer.indents };
  }

  const book: Book = {
    format: 'text',
    encoding,
    separator: dialect.separator,
    opensLikeOurCsv: hasByteOrderMark(head) && OUR_OPENING.test(head.toString('latin1', 3)),
    sheets: [{ name: null, hidden: false, load }],
    warnings,
  };
  return book;
}

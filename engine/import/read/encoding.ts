import { isAscii, isUtf8 } from 'node:buffer';
import { open } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { AppError } from '../../../contract/catalogue.ts';

const CHUNK_BYTES = 2 ** 20;
const SAMPLE_BYTES = 16 * 1024;
const CONTEXT_BYTES = 32;
/** Bytes that plain ASCII text lacks, with what follows them. The low ones are halves of UTF-16. */
const PASSAGE = new RegExp(`[^\\t-\\x7f]+[\\t-\\x7f]{0,${CONTEXT_BYTES}}`, 'g');

const UNICODE = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'utf-32-le', 'utf-32-be'];
const EAST_ASIAN = ['gb18030', 'big5hkscs', 'cp932', 'cp949'];
/** What spreadsheets and portals save text in. Each further candidate makes short files harder to tell. */
const OF_FILES = [...UNICODE, ...EAST_ASIAN, 'ascii', 'cp1250', 'cp1251', 'cp1252', 'cp1253', 'cp1254'];
/** What Windows writes the names within an archive in. */
export const OF_ARCHIVES = [...EAST_ASIAN, 'cp850', 'cp852', 'cp866', 'cp1252'];
/** The library's names that the decoder lacks, or that people know by another. */
const NAMES: Record<string, string> = { ascii: 'utf-8', 'utf-8-sig': 'utf-8', cp932: 'shift_jis', cp949: 'euc-kr' };

export const isUnicode = (encoding: string): boolean => /^(utf|ucs)/.test(encoding);

export async function encodingOf(bytes: Buffer, includeEncodings = OF_FILES): Promise<string> {
  // There is nothing to guess about valid UTF-8, and the library takes a fifth of a second to load.
  if (isUtf8(bytes) && !bytes.includes(0)) return 'utf-8';
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(bytes, { includeEncodings, maxBytes: SAMPLE_BYTES });
  const name = encoding?.toLowerCase().replace(/-([lb]e)$/, '$1') ?? 'utf-8';
  return NAMES[name] ?? name;
}

/**
 * Each chunk ends between two characters if it can, and is written over by the next, since a new buffer for each keeps
 * the garbage collector busy.
 */
async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  await using file = await open(path);
  const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, (await file.stat()).size + 1));
  for (let kept = 0; ;) {
    const { bytesRead } = await file.read(buffer, kept);
    const bytes = buffer.subarray(0, kept + bytesRead);
    const end =
      bytes.length < buffer.length ? bytes.length : bytes.findLastIndex((byte) => byte < 0x30) + 1 || buffer.length;
    if (end === 0) return;
    yield bytes.subarray(0, end);
    kept = bytes.copy(buffer, 0, end);
  }
}

/** The passages that are not plain ASCII. The library looks at a few kilobytes, and they may come on a file's last line. */
async function sampleOf(path: string, signal?: AbortSignal): Promise<Buffer> {
  let [sample, isStart] = ['', true];
  for await (const chunk of chunksOf(path)) {
    signal?.throwIfAborted();
    const text = isAscii(chunk) && !chunk.includes(0) ? '' : chunk.toString('latin1');
    let end = 0;
    for (const { 0: passage, index } of text.matchAll(PASSAGE)) {
      const start = Math.max(end, index - CONTEXT_BYTES);
      // Text from the middle must not pass for a file's signature, as "BM" would for a bitmap's.
      if (!sample && !(isStart && start === 0)) sample = '\n';
      sample += text.slice(start, (end = index + passage.length));
      if (sample.length > SAMPLE_BYTES) return Buffer.from(sample, 'latin1');
    }
    isStart = false;
  }
  return Buffer.from(sample, 'latin1');
}

/** The encoding that the user named, or else the likeliest. */
export async function encodingOfFile(path: string, named?: string, signal?: AbortSignal): Promise<string> {
  if (!named) return encodingOf(await sampleOf(path, signal));
  if (/^(base64|hex|binary)$/i.test(named) || !iconv.encodingExists(named)) {
    throw new AppError('unknownEncoding', { encoding: named });
  }
  return named.toLowerCase();
}

const BYTE_ORDER_MARK = Buffer.from('\ufeff');

export const hasByteOrderMark = (head: Buffer): boolean => head.subarray(0, 3).equals(BYTE_ORDER_MARK);

export interface Utf8Chunk {
  /** They last until the next chunk. */
  bytes: Buffer;
  /** How many of the file's own bytes they took. */
  read: number;
  /** Some of those made no character. */
  isLossy: boolean;
}

export async function* utf8Chunks(path: string, encoding: string): AsyncGenerator<Utf8Chunk> {
  const decoder = iconv.getDecoder(encoding);
  const decoded = (text: string, read: number): Utf8Chunk => ({
    bytes: Buffer.from(text),
    read,
    isLossy: text.includes('\ufffd'),
  });
  let first = true;
  for await (const chunk of chunksOf(path)) {
    const own = first && hasByteOrderMark(chunk) ? chunk.subarray(3) : chunk;
    first = false;
    if (encoding === 'utf-8' && isUtf8(own)) yield { bytes: own, read: chunk.length, isLossy: false };
    else yield decoded(decoder.write(Buffer.from(own)), chunk.length);
  }
  yield decoded(decoder.end() ?? '', 0);
}

import { isAscii, isUtf8 } from 'node:buffer';
import { open } from 'node:fs/promises';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import { AppError } from '../../../../contract/catalogue.ts';

const SAMPLE_BYTES = 64 * 1024;
const CHUNK_BYTES = 2 ** 20;

export function utf16Of(head: Buffer): string | undefined {
  if (head[0] === 0xff && head[1] === 0xfe) return head[2] === 0 && head[3] === 0 ? 'utf-32le' : 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  const zeros = (parity: number): number => head.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (odd > head.length / 8 && even < odd / 8) return 'utf-16le';
  return even > head.length / 8 && odd < even / 8 ? 'utf-16be' : undefined;
}

/**
 * Each chunk is written over by the next, since a new buffer for each keeps the garbage collector busy. `endOf` may
 * leave a chunk's last few bytes to the next.
 */
async function* chunksOf(path: string, endOf = (bytes: Buffer): number => bytes.length): AsyncGenerator<Buffer> {
  await using file = await open(path);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let kept = 0; ;) {
    const { bytesRead } = await file.read(buffer, kept);
    const bytes = buffer.subarray(0, kept + bytesRead);
    const end = bytesRead > 0 ? endOf(bytes) : kept;
    if (end > 0) yield bytes.subarray(0, end);
    if (bytesRead === 0) return;
    kept = bytes.copy(buffer, 0, end);
  }
}

/** Between two characters, if the file is UTF-8. */
function characterEnd(bytes: Buffer): number {
  const lead = bytes.subarray(-3).findLastIndex((byte) => byte >= 0xc0);
  return lead < 0 ? bytes.length : Math.max(0, bytes.length - 3) + lead;
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** `words` are the file's runs of letters that hold a byte above 127, one character for each byte. */
function legacyEncodingOf(words: string): string {
  const bytes = Buffer.from(words, 'latin1');
  const high = count(words, /[\x80-\xff]/g);
  // Accented letters stand alone or in pairs among plain ones. Other scripts come in runs.
  const amongLatin = words.match(
    /(?<=[A-Za-z])[\x80-\xff]{1,2}(?![\x80-\xff])|(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])/g,
  );
  const guesses = chardet.analyse(bytes).map(({ name }) => name.toLowerCase());
  if ((amongLatin ?? []).join('').length > high * 0.6) {
    // Turkish ı, ş and ğ stand where Windows-1252 has Icelandic letters.
    return count(words, /[\xd0\xdd\xde\xf0\xfd\xfe]/g) > high * 0.2 ? 'windows-1254' : 'windows-1252';
  }
  const fits = (name: string): boolean => count(iconv.decode(bytes, name), /[\ufffd\ue000-\uf8ff]/g) <= high / 200;
  const asRussian = iconv.decode(bytes, 'windows-1251');
  const wellCased = asRussian.match(/(?<![^\p{ASCII}])([А-ЯЁ]?[а-яё]+|[А-ЯЁ]+)(?![^\p{ASCII}])/gu) ?? [];
  if (wellCased.join('').length > high * 0.9 && !fits('gb18030')) return 'windows-1251';
  const candidates = ['gb18030', 'shift_jis', 'big5', 'euc-kr'].filter(fits);
  const likeliest = high >= 40 ? guesses.find((name) => candidates.includes(name)) : undefined;
  return likeliest ?? candidates[0] ?? (wellCased.join('').length > high * 0.6 ? 'windows-1251' : 'windows-1252');
}

export interface Encoding {
  name: string;
  /** Sound UTF-8 needs no decoding. */
  isSoundUtf8: boolean;
}

/** Looks at the whole file, since its first accent may be on its last line. */
export async function detectEncoding(path: string, head: Buffer, signal?: AbortSignal): Promise<Encoding> {
  const wide = utf16Of(head);
  if (wide) return { name: wide, isSoundUtf8: false };
  let [words, sound] = ['', true];
  for await (const chunk of chunksOf(path, characterEnd)) {
    signal?.throwIfAborted();
    if (isAscii(chunk)) continue;
    const wasSound: boolean = sound;
    sound &&= isUtf8(chunk);
    if (words.length < SAMPLE_BYTES || wasSound !== sound) {
      const runs = chunk.toString('latin1').match(/[0-9@-\xff]+/g) ?? [];
      words += `${runs.filter((run) => /[\x80-\xff]/.test(run)).join(' ')} `;
    } else if (!sound) break;
  }
  if (sound) return { name: 'utf-8', isSoundUtf8: true };
  const asUtf8 = Buffer.from(words, 'latin1').toString();
  const isDamagedUtf8 = count(asUtf8, /[^\p{ASCII}\ufffd]/gu) >= 3 * count(asUtf8, /\ufffd/g);
  return { name: isDamagedUtf8 ? 'utf-8' : legacyEncodingOf(words.slice(0, SAMPLE_BYTES)), isSoundUtf8: false };
}

export function namedEncoding(name: string): Encoding {
  if (/^(base64|hex|binary)$/i.test(name) || !iconv.encodingExists(name)) {
    throw new AppError('unknownEncoding', { encoding: name });
  }
  return { name: name.toLowerCase(), isSoundUtf8: false };
}

const BYTE_ORDER_MARK = Buffer.from('\ufeff');

export const hasByteOrderMark = (head: Buffer): boolean => head.subarray(0, 3).equals(BYTE_ORDER_MARK);

/** The file as sound UTF-8, with how many of its own bytes each chunk took. A chunk lasts until the next. */
export async function* utf8Chunks(path: string, encoding: Encoding): AsyncGenerator<{ bytes: Buffer; read: number }> {
  const decoder = encoding.isSoundUtf8 ? undefined : iconv.getDecoder(encoding.name);
  let first = true;
  for await (const chunk of chunksOf(path)) {
    const own = first && hasByteOrderMark(chunk) ? chunk.subarray(3) : chunk;
    first = false;
    yield { bytes: decoder ? Buffer.from(decoder.write(Buffer.from(own))) : own, read: chunk.length };
  }
  yield { bytes: Buffer.from(decoder?.end() ?? ''), read: 0 };
}

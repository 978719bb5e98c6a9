import { open } from 'node:fs/promises';
import { AppError } from '../../../contract/catalogue.ts';
import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import { explain, reasonOf } from '../../runtime/errors.ts';
import type { InputFile } from './book.ts';
import { encodingOf } from './encoding.ts';

export type Container = 'zip' | 'gzip' | 'parquet' | 'xls' | 'markup' | 'json' | 'text';

const SIGNATURES: [Container, string][] = [
  ['zip', 'PK\x03\x04'],
  ['zip', 'PK\x05\x06'],
  ['gzip', '\x1f\x8b'],
  ['parquet', 'PAR1\x15'],
  ['parquet', 'PAR1\x00'],
  ['xls', '\xd0\xcf\x11\xe0'],
];

const FOREIGN: [kind: string, signature: RegExp][] = [
  ['PDF', /^\s*%PDF-/],
  ['PNG', /^\x89PNG/],
  ['JPEG', /^\xff\xd8\xff/],
  ['GIF', /^GIF8[79]a/],
  ['RAR', /^Rar!/],
  ['7-Zip', /^7z\xbc\xaf/],
  ['bzip2', /^BZh\d1AY/],
  ['xz', /^\xfd7zXZ/],
  ['tar', /^.{257}ustar/s],
  ['SQLite', /^SQLite format 3/],
  ['RTF', /^\{\\rtf/],
];

/** A CSV header may begin with a bracket too: `[Date],[Value]`. */
const JSON_OPENING = /^[\s\xef\xbb\xbf\xff\xfe]*((\[\s*)*\{\s*["}]|(\[\s*)+("|-?[\d.]+\s*,|\][\s\]]*$))/;

async function readHead({ path, name }: InputFile): Promise<{ head: Buffer; size: number }> {
  try {
    await using handle = await open(path);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(4096), 0, 4096, 0);
    return { head: buffer.subarray(0, bytesRead), size: (await handle.stat()).size };
  } catch (error) {
    throw explain(error) ?? new AppError('cannotRead', { file: name, reason: reasonOf(error).split(',')[0] ?? '' });
  }
}

/** What a file is, by its content: its name may say anything. */
export async function sniff(file: InputFile): Promise<{ container: Container; head: Buffer; size: number }> {
  const { head, size } = await readHead(file);
  if (size === 0) throw new AppError('fileEmpty', { file: file.name });
  if (size > IMPORT_LIMITS.fileBytes) {
    throw new AppError('fileTooLarge', { file: file.name, limit: `${IMPORT_LIMITS.fileBytes / 2 ** 30} GB` });
  }
  const start = head.toString('latin1');
  const known = SIGNATURES.find(([, signature]) => start.startsWith(signature));
  if (known) return { container: known[0], head, size };
  const foreign = FOREIGN.find(([, signature]) => signature.test(start));
  if (foreign) throw new AppError('notATable', { file: file.name, kind: foreign[0] });
  const controls = head.filter((byte) => byte < 9 || (byte > 13 && byte < 26)).length;
  if (controls > 2 + head.length / 20 && !/^utf-(16|32)/.test(await encodingOf(head)))
    throw new AppError('fileIsBinary', { file: file.name });
  const isMarkup = /^[\s\xef\xbb\xbf\xff\xfe]*<(\?xml|!doctype|!--|html|head|meta|body|table|style|div)/i;
  const text = start.replaceAll('\0', '');
  return { container: isMarkup.test(text) ? 'markup' : JSON_OPENING.test(text) ? 'json' : 'text', head, size };
}

import { pipeline, type Readable } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import iconv from 'iconv-lite';
import yauzl from 'yauzl';
import { AppError } from '../../../contract/catalogue.ts';
import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import { explain, reasonOf } from '../../runtime/errors.ts';
import type { InputFile } from './book.ts';
import { encodingOf, OF_ARCHIVES } from './encoding.ts';

const MAX_ENTRIES = 50_000;
const DEFLATED = 8;
/** yauzl would inflate in chunks so small that passing them on took longer than reading them. */
const INFLATED_CHUNK_BYTES = 2 ** 18;

export interface ZipEntry {
  name: string;
  size: number;
  /** Fails at the end if the content does not match its checksum. */
  read(): AsyncGenerator<Buffer>;
}

export interface Zip {
  entries: ZipEntry[];
  close: () => void;
}

export function damaged(file: InputFile, error: unknown): AppError {
  return explain(error) ?? new AppError('fileDamaged', { file: file.name, reason: reasonOf(error).slice(0, 200) });
}

export function refuseUnpacked(file: InputFile): never {
  throw new AppError('unpacksTooLarge', { file: file.name, limit: IMPORT_LIMITS.unpackedBytes / 2 ** 30 });
}

export async function openZip(file: InputFile): Promise<Zip> {
  const zip = await new Promise<yauzl.ZipFile>((resolve, reject) => {
    yauzl.open(file.path, { lazyEntries: true, autoClose: false, decodeStrings: false }, (error, opened) => {
      if (!error) resolve(opened);
      else if (/central directory/i.test(error.message)) reject(new AppError('fileCutOff', { file: file.name }));
      else reject(damaged(file, error));
    });
  });

  async function* read(entry: yauzl.Entry): AsyncGenerator<Buffer> {
    if (entry.isEncrypted()) throw new AppError('fileEncrypted', { file: file.name });
    try {
      const isDeflated = entry.compressionMethod === DEFLATED;
      const stored = await new Promise<Readable>((resolve, reject) => {
        const options = isDeflated ? { decodeFileData: false } : {};
        zip.openReadStream(entry, options, (error, opened) => (error ? reject(error) : resolve(opened)));
      });
      // A failure reaches the loop below.
      const stream = isDeflated
        ? pipeline(stored, createInflateRaw({ chunkSize: INFLATED_CHUNK_BYTES }), () => undefined)
        : stored;
      let [checksum, size] = [0, 0];
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        if ((size += chunk.length) > entry.uncompressedSize) throw new Error('too many bytes in the stream');
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      if (size < entry.uncompressedSize) throw new Error('not enough bytes in the stream');
      if (checksum !== entry.crc32) throw new Error('wrong checksum');
    } catch (error) {
      throw damaged(file, error);
    }
  }

  try {
    if (zip.entryCount > MAX_ENTRIES) throw new AppError('tooManyFiles', { limit: IMPORT_LIMITS.files });
    const listed: yauzl.Entry[] = [];
    await new Promise((resolve, reject) => {
      zip.on('error', reject).on('end', resolve);
      zip.on('entry', (entry: yauzl.Entry) => {
        listed.push(entry);
        zip.readEntry();
      });
      zip.readEntry();
    });
    const names = Buffer.concat(listed.flatMap(({ fileNameRaw }) => [Buffer.from('\n'), fileNameRaw]));
    const encoding = await encodingOf(names, OF_ARCHIVES);
    const entries = listed.map((entry) => ({
      name: iconv.decode(entry.fileNameRaw, encoding).replaceAll('\\', '/'),
      size: entry.uncompressedSize,
      read: () => read(entry),
    }));
    if (entries.reduce((sum, { size }) => sum + size, 0) > IMPORT_LIMITS.unpackedBytes) refuseUnpacked(file);
    return { entries, close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw damaged(file, error);
  }
}

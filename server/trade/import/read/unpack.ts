import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { AppError } from '../../../../contract/catalogue.ts';
import { IMPORT_LIMITS } from '../../../../contract/imports/index.ts';
import { hasErrorCode } from '../../../files.ts';
import type { Scratch } from '../scratch.ts';
import type { InputFile } from './book.ts';
import { sniff } from './sniff.ts';
import { damaged, openZip, refuseUnpacked, type Zip } from './zip.ts';

const MAX_DEPTH = 3;

/** What file managers and Office leave beside the files that people mean. */
export const isClutter = (name: string): boolean =>
  /(^|\/)(__MACOSX\/|\.[^/.]|~\$)|(^|\/)(Thumbs\.db|desktop\.ini)$/i.test(name);

const isDocument = ({ entries }: Zip): boolean =>
  entries.some(({ name }) => /^(\[Content_Types\]\.xml|xl\/workbook\.xml|META-INF\/manifest\.xml)$/i.test(name));

async function* gunzipped(path: string): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: 2 ** 18 });
  // A failure also reaches the reader below. This listener stays for one that comes after the reader has gone.
  gunzip.on('error', () => undefined);
  pipeline(createReadStream(path), gunzip).catch(() => undefined);
  yield* gunzip as AsyncIterable<Buffer>;
}

/** Replaces each archive by the files in it. Names from an archive never become paths. */
export async function unpackAll(scratch: Scratch, inputs: InputFile[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  let unpackedBytes = 0;

  async function extract(archive: InputFile, content: AsyncIterable<Buffer>): Promise<string> {
    async function* counted(): AsyncGenerator<Buffer> {
      for await (const chunk of content) {
        if ((unpackedBytes += chunk.length) > IMPORT_LIMITS.unpackedBytes) refuseUnpacked(archive);
        yield chunk;
      }
    }
    const path = scratch.newFile();
    await pipeline(counted, createWriteStream(path), { signal: scratch.signal }).catch((error: unknown) => {
      throw hasErrorCode(error, 'Z_BUF_ERROR')
        ? new AppError('fileCutOff', { file: archive.name })
        : damaged(archive, error);
    });
    return path;
  }

  async function visit(file: InputFile, depth: number): Promise<void> {
    // Whatever is wrong with it comes out again when it is read.
    const { container } = await sniff(file).catch(() => ({ container: undefined }));
    const zip = container === 'zip' ? await openZip(file) : undefined;
    try {
      if (container !== 'gzip' && (!zip || isDocument(zip))) {
        if (files.push(file) > IMPORT_LIMITS.files) throw new AppError('tooManyFiles', { limit: IMPORT_LIMITS.files });
        return;
      }
      if (depth >= MAX_DEPTH) throw new AppError('archiveTooDeep', { file: file.name, limit: MAX_DEPTH });
      if (!zip) {
        const path = await extract(file, gunzipped(file.path));
        await visit({ ...file, path }, depth + 1);
        return;
      }
      const entries = zip.entries.filter(({ name }) => !name.endsWith('/') && !isClutter(name));
      if (entries.length === 0) throw new AppError('fileEmpty', { file: file.name });
      if (entries.length > IMPORT_LIMITS.files) throw new AppError('tooManyFiles', { limit: IMPORT_LIMITS.files });
      entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
      for (const [index, entry] of entries.entries()) {
        const inner = { key: `${file.key}/${index}`, name: `${file.name}/${entry.name}`, incidental: true };
        await visit({ ...inner, path: await extract(file, entry.read()) }, depth + 1);
      }
    } finally {
      zip?.close();
    }
  }

  for (const input of inputs) await visit(input, 0);
  return files;
}

import { createReadStream, createWriteStream } from 'node:fs';
import { join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import { discard } from '../../../contract/platform/system/files.ts';
import { hasErrorCode } from '../../runtime/files.ts';
import type { Scratch } from '../scratch.ts';
import type { InputFile } from './book.ts';
import { sniff } from './sniff.ts';
import { addToStage, readNote, writeNote } from './stage-files.ts';
import { damaged, openZip, refuseUnpacked, type Zip } from './zip.ts';

const MAX_DEPTH = 3;

/** What an input unpacked to. Its paths are relative to its stage. */
const contentsSchema = z.object({
  bytes: z.number(),
  files: z.array(z.object({ key: z.string(), name: z.string(), path: z.string(), incidental: z.boolean().optional() })),
});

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
  /** Files in a stage that no note names yet. */
  let extracted: string[] = [];

  async function extract(archive: InputFile, content: AsyncIterable<Buffer>): Promise<string> {
    async function* counted(): AsyncGenerator<Buffer> {
      for await (const chunk of content) {
        if ((unpackedBytes += chunk.length) > IMPORT_LIMITS.unpackedBytes) refuseUnpacked(archive);
        yield chunk;
      }
    }
    const write = (path: string): Promise<void> =>
      pipeline(counted, createWriteStream(path), { signal: scratch.signal }).catch((error: unknown) => {
        throw hasErrorCode(error, 'Z_BUF_ERROR')
          ? new AppError('fileCutOff', { file: archive.name })
          : damaged(archive, error);
      });
    const path = archive.stage ? join(archive.stage, await addToStage(archive.stage, write)) : scratch.newFile();
    if (archive.stage) extracted.push(path);
    else await write(path);
    return path;
  }

  function add(file: InputFile): void {
    if (files.push(file) > IMPORT_LIMITS.files) throw new AppError('tooManyFiles', { limit: IMPORT_LIMITS.files });
  }

  async function visit(file: InputFile, depth: number): Promise<void> {
    // Whatever is wrong with it comes out again when it is read.
    const { container } = await sniff(file).catch(() => ({ container: undefined }));
    const zip = container === 'zip' ? await openZip(file) : undefined;
    try {
      if (container !== 'gzip' && (!zip || isDocument(zip))) {
        add(file);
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
        const inner = { ...file, key: `${file.key}/${index}`, name: `${file.name}/${entry.name}`, incidental: true };
        await visit({ ...inner, path: await extract(file, entry.read()) }, depth + 1);
      }
    } finally {
      zip?.close();
    }
  }

  async function visitStaged(input: InputFile, stage: string): Promise<void> {
    const contents = await readNote(stage, 'contents', contentsSchema);
    if (contents) {
      if ((unpackedBytes += contents.bytes) > IMPORT_LIMITS.unpackedBytes) refuseUnpacked(input);
      for (const file of contents.files) add({ ...file, path: join(stage, file.path), stage });
      return;
    }
    const [first, before] = [files.length, unpackedBytes];
    extracted = [];
    try {
      await visit(input, 0);
    } catch (error) {
      for (const path of extracted) await discard(path);
      throw error;
    }
    const own = files
      .slice(first)
      .map(({ key, name, path, incidental }) => ({ key, name, incidental, path: relative(stage, path) }));
    await writeNote(stage, 'contents', { bytes: unpackedBytes - before, files: own });
  }

  for (const input of inputs) await (input.stage ? visitStaged(input, input.stage) : visit(input, 0));
  return files;
}

import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import yauzl from 'yauzl';
import { ZipFile } from 'yazl';
import { z } from 'zod';
import { AppError } from '../../contract/catalogue.ts';
import { explain, reasonOf } from '../../engine/runtime/errors.ts';
import { sha256OfFile } from '../../engine/runtime/files.ts';
import { putInPlace, refuseUnwritable } from '../../engine/runtime/leftovers.ts';
import { filesBelow, LASTING_FOLDERS } from './copy-workspace.ts';
import { SQLITE_FILE } from './pairing.ts';

const CONTENTS_FILE = 'backup.json';
const contentsSchema = z.object({ sha256: z.record(z.string(), z.string()) });

/** Packs a scratch copy of a workspace. The file appears under its name only when whole. */
export async function writeArchive(folder: string, path: string, signal?: AbortSignal): Promise<void> {
  const zip = new ZipFile();
  const sha256: Record<string, string> = {};
  const files = [SQLITE_FILE, ...(await filesBelow(folder, LASTING_FOLDERS))];
  for (const file of files) {
    signal?.throwIfAborted();
    sha256[file.replaceAll(sep, '/')] = await sha256OfFile(join(folder, file));
  }
  const unfinished = join(folder, 'backup.zip');
  try {
    await refuseUnwritable(path);
    const failed = new Promise<never>((_resolve, reject) => zip.on('error', reject));
    zip.addBuffer(Buffer.from(JSON.stringify({ sha256 })), CONTENTS_FILE);
    // Parquet, pictures and video are compressed already.
    for (const name of Object.keys(sha256)) zip.addFile(join(folder, name), name, { compress: name === SQLITE_FILE });
    zip.end();
    // It holds password hashes and everyone's orders.
    await Promise.race([
      failed,
      pipeline(zip.outputStream, createWriteStream(unfinished, { mode: 0o600 }), { signal }),
    ]);
    await putInPlace(unfinished, path);
  } catch (error) {
    throw explain(error) ?? new AppError('cannotWrite', { path, reason: reasonOf(error) });
  }
}

const belongs = (name: string): boolean =>
  [CONTENTS_FILE, SQLITE_FILE].includes(name) || LASTING_FOLDERS.some((folder) => name.startsWith(`${folder}/`));

/** Gives each file's checksum. The zip library refuses names that lead out of the folder. */
async function unpack(path: string, folder: string, signal?: AbortSignal): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const zip = await yauzl.openPromise(path);
  try {
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName.endsWith('/')) continue;
      if (!belongs(entry.fileName)) throw new Error(`it holds ${entry.fileName}`);
      const [target, hash] = [join(folder, entry.fileName), createHash('sha256')];
      await mkdir(dirname(target), { recursive: true });
      async function* hashed(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
        for await (const chunk of chunks) {
          hash.update(chunk);
          yield chunk;
        }
      }
      await pipeline(await zip.openReadStreamPromise(entry), hashed, createWriteStream(target, { flush: true }), {
        signal,
      });
      found.set(entry.fileName, hash.digest('hex'));
    }
  } finally {
    zip.close();
  }
  return found;
}

/** Unpacks a backup, and fails unless every file is as it was packed. */
export async function readArchive(path: string, folder: string, signal?: AbortSignal): Promise<void> {
  try {
    const found = await unpack(path, folder, signal);
    if (!found.has(CONTENTS_FILE) || !found.has(SQLITE_FILE)) throw new Error('it has no database');
    const { sha256 } = contentsSchema.parse(JSON.parse(await readFile(join(folder, CONTENTS_FILE), 'utf8')));
    const wrong = Object.keys(sha256).filter((name) => found.get(name) !== sha256[name]);
    if (wrong.length > 0) throw new Error(`missing or damaged: ${wrong.join(', ')}`);
  } catch (error) {
    throw explain(error) ?? new AppError('notABackup', { path, reason: reasonOf(error) });
  }
}

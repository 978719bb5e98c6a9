import { constants, copyFile, link, mkdir, readdir, stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { rm } from '../../contract/platform/system/files.ts';
import { connectSqlite, copyDatabase, type Connection } from '../db/index.ts';
import { hasErrorCode } from '../../engine/runtime/files.ts';
import { forgetPairing, SQLITE_FILE } from './pairing.ts';

/** The folders whose files last. None of those files ever changes, so a hard link is as good as a copy. */
export const LASTING_FOLDERS = ['trade', 'attachments', 'media'];

const ignoringAbsence = <T>(work: Promise<T>): Promise<T | undefined> =>
  work.catch((error: unknown) => {
    if (hasErrorCode(error, 'ENOENT')) return undefined;
    throw error;
  });

/** Paths within `dataDir`. Folders may come and go meanwhile. */
export async function filesBelow(dataDir: string, folders: string[]): Promise<string[]> {
  const files: string[] = [];
  for (const folder of folders) {
    const entries = (await ignoringAbsence(readdir(join(dataDir, folder), { withFileTypes: true }))) ?? [];
    for (const entry of entries) {
      const path = relative(dataDir, join(entry.parentPath, entry.name));
      files.push(...(entry.isDirectory() ? await filesBelow(dataDir, [path]) : [path]));
    }
  }
  return files;
}

async function shareFiles(dataDir: string, target: string): Promise<void> {
  for (const file of await filesBelow(dataDir, LASTING_FOLDERS)) {
    const [from, to] = [join(dataDir, file), join(target, file)];
    const [original, copy] = [await ignoringAbsence(stat(from)), await ignoringAbsence(stat(to))];
    if (!original || original.size === copy?.size) continue;
    await mkdir(dirname(to), { recursive: true });
    await rm(to, { force: true });
    await ignoringAbsence(link(from, to).catch(() => copyFile(from, to, constants.COPYFILE_FICLONE)));
  }
}

/** Makes `target` a SQLite workspace that holds what a live workspace held at one moment, in the same format. */
export async function copyWorkspace(source: Connection, dataDir: string, target: string): Promise<void> {
  await mkdir(target, { recursive: true });
  // Before and after: the first pass has the files that are deleted meanwhile, and the second those that are added.
  await shareFiles(dataDir, target);
  const copy = connectSqlite(join(target, SQLITE_FILE));
  try {
    await copyDatabase(source, copy, forgetPairing);
  } finally {
    await copy.db.destroy();
  }
  await shareFiles(dataDir, target);
}

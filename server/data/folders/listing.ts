import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { AppError } from '../../../contract/catalogue.ts';
import { isClutter } from '../../../engine/import/index.ts';
import { reasonOf } from '../../../engine/runtime/errors.ts';
import { hasErrorCode } from '../../../engine/runtime/files.ts';
import { OUTPUT_MARK } from './places.ts';

const MAX_ENTRIES = 10_000;
/** What browsers, editors and programs that copy call a file until it is whole, or keep beside it. */
const TEMPORARY = /^~|~$|^#.*#$|\.(crdownload|download|opdownload|(file)?part|partial|te?mp|swp|bak|lock|lck|!ut)$/i;

export interface Found {
  /** With its path within the folder. */
  name: string;
  path: string;
  stamp: string;
  modified: number;
}

/** The time of change is there because a program that copies may keep the size and the time of writing. */
export const stampOf = ({ size, mtimeMs, ctimeMs }: Stats): string => `${size} ${mtimeMs} ${ctimeMs}`;

/** The files at any depth that may hold data, the oldest first, since a later one may revise it. */
export async function filesIn(folder: string, dataDir: string): Promise<Found[]> {
  const workspace = await realpath(dataDir);
  const found: Found[] = [];
  let seen = 0;

  async function visit(within: string): Promise<void> {
    const here = join(folder, within);
    const entries = await readdir(here, { withFileTypes: true }).catch((error: unknown) => {
      if (!hasErrorCode(error, 'ENOENT'))
        throw new AppError('folderUnreadable', { path: here, reason: reasonOf(error).split(',')[0] ?? '' });
      if (!within) throw new AppError('folderGone', { path: folder });
      return [];
    });
    if (entries.some(({ name }) => name === OUTPUT_MARK)) return;
    if ((seen += entries.length) > MAX_ENTRIES)
      throw new AppError('folderTooLarge', { path: folder, limit: MAX_ENTRIES });
    for (const entry of entries) {
      const [name, path] = [within + entry.name, join(here, entry.name)];
      if (isClutter(name) || TEMPORARY.test(entry.name) || path === workspace) continue;
      if (entry.isDirectory()) await visit(`${name}/`);
      const stats = await stat(path).catch(() => undefined);
      if (stats?.isFile()) found.push({ name, path, stamp: stampOf(stats), modified: stats.mtimeMs });
    }
  }

  await visit('');
  return found.sort((a, b) => a.modified - b.modified || a.name.localeCompare(b.name, 'en', { numeric: true }));
}

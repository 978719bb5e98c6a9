import { randomUUID } from 'node:crypto';
import { access, constants, copyFile, mkdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { AppError } from '../../contract/catalogue.ts';
import { discard, isInUse, rename, rm } from '../../contract/platform/system/files.ts';
import { DAY, HOUR } from './clock.ts';
import { entriesOf, hasErrorCode, syncFile } from './files.ts';

// What a killed process leaves behind is named after its id, so that a later one can tell it from work in hand.

export function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return hasErrorCode(error, 'EPERM');
  }
}

/** `isOwn` says that the folder's processes run on this machine. Another's scratch is left for a day. */
export async function deleteOrphanedScratch(folder: string, now: number, isOwn: boolean): Promise<void> {
  for (const name of await entriesOf(folder)) {
    const processId = Number(/^(\d+)-/.exec(name)?.[1]);
    if (!processId || (isOwn && isRunning(processId))) continue;
    const path = join(folder, name);
    const changed = (await stat(path).catch(() => undefined))?.mtimeMs ?? Infinity;
    if (changed < now - (isOwn ? HOUR : DAY)) await discard(path);
  }
}

/** On the workspace's own file system, so that files can be linked and moved. Clean-up takes it if this process dies. */
export async function inScratchFolder<T>(tempDir: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = join(tempDir, `${process.pid}-${randomUUID()}`);
  await mkdir(folder, { recursive: true });
  try {
    return await work(folder);
  } finally {
    await discard(folder);
  }
}

/** Fails before any work is spent on a file that could not be put there. */
export const refuseUnwritable = (path: string): Promise<void> => access(dirname(path), constants.W_OK);

/** Writes beside `path` and then renames, so that the file appears only when whole. It clears what killed writers left there. */
export async function writeBeside(path: string, write: (part: string) => Promise<void>): Promise<void> {
  const folder = dirname(path);
  for (const name of await entriesOf(folder).catch(() => [])) {
    const processId = Number(/^\.portolan-(\d+)-[\w-]+\.part$/.exec(name)?.[1]);
    if (processId && !isRunning(processId)) await rm(join(folder, name), { force: true }).catch(() => undefined);
  }
  const part = join(folder, `.portolan-${process.pid}-${randomUUID()}.part`);
  try {
    await write(part);
    await syncFile(part);
    await rename(part, path).catch((error: unknown) => {
      throw isInUse(error) ? new AppError('targetInUse', { name: basename(path) }, { cause: error }) : error;
    });
  } finally {
    await rm(part, { force: true }).catch(() => undefined);
  }
}

/** Moves a file that was made in scratch space, where a killed process leaves nothing in the user's way. */
export const putInPlace = (finished: string, path: string): Promise<void> =>
  writeBeside(path, (part) =>
    rename(finished, part).catch((error: unknown) => {
      if (!hasErrorCode(error, 'EXDEV')) throw error;
      return copyFile(finished, part);
    }),
  );

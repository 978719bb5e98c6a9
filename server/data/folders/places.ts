import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { AppError } from '../../../contract/catalogue.ts';
import { permits } from '../../../contract/core/call.ts';
import { OWNER, readCaller } from '../../accounts/auth/index.ts';
import type { Db } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';

/** Marks a folder that a routine writes to. It outlasts the routine, as its files do. */
export const OUTPUT_MARK = '.portolan-output';

const WORKSPACE_FOLDERS = ['answers', 'attachments', 'backups', 'exports', 'media', 'temp', 'trade', 'uploads'];

export const isWithin = (outer: string, path: string): boolean => {
  const way = relative(outer, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
};

/** Admins may, and the account of the desktop and the command line, whose user has the disk anyway. */
export async function mayUseFolders(db: Db, userId: number): Promise<boolean> {
  const caller = await readCaller(db, userId);
  if (!caller) return false;
  const owner = db.selectFrom('users').select('id').where('id', '=', userId).where('username_key', '=', OWNER);
  return permits(caller.permissions, '*:*:*') || (await owner.executeTakeFirst()) !== undefined;
}

export async function refuseFolders(db: Db, userId: number): Promise<void> {
  if (!(await mayUseFolders(db, userId))) throw new AppError('foldersForAdmins');
}

/** The real path of a folder that is there, and that the user may use. */
export async function usableFolder({ db, dataDir }: Workspace, userId: number, typed: string): Promise<string> {
  await refuseFolders(db, userId);
  if (!isAbsolute(typed)) throw new AppError('folderNeeded');
  const path = await realpath(typed).catch(() => undefined);
  if (!path || !(await stat(path)).isDirectory()) throw new AppError('folderGone', { path: typed });
  const own = await realpath(dataDir);
  if (path === own || WORKSPACE_FOLDERS.some((name) => isWithin(join(own, name), path)))
    throw new AppError('folderIsWorkspace', { path });
  return path;
}

export async function inputFolder(workspace: Workspace, userId: number, typed: string): Promise<string> {
  const path = await usableFolder(workspace, userId, typed);
  if (existsSync(join(path, OUTPUT_MARK))) throw new AppError('folderIsOutput', { path, mark: OUTPUT_MARK });
  return path;
}

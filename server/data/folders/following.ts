import { randomUUID } from 'node:crypto';
import { AppError } from '../../../contract/catalogue.ts';
import { messageSchema, type Message } from '../../../contract/core/messages.ts';
import type { FollowedFolder } from '../../../contract/data/folders/index.ts';
import type { OverlapChoice } from '../../../contract/data/imports/index.ts';
import { fromJson } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { refuseSample } from '../imports/index.ts';
import { filesIn } from './listing.ts';
import { followedRows } from './looking.ts';
import { inputFolder } from './places.ts';

const MAX_FOLDERS = 50;

export const storedMessage = (json: string | null): Message | null => (json ? fromJson(messageSchema, json) : null);

/** The same folder is followed once. Without `overlap`, it keeps the answer that it has. */
export async function followFolder(
  workspace: Workspace,
  userId: number,
  typed: string,
  overlap?: OverlapChoice | null,
): Promise<{ folderId: number; path: string }> {
  const { db, clock, events, dataDir } = workspace;
  await refuseSample(workspace);
  const path = await inputFolder(workspace, userId, typed);
  // One that is too large or cannot be read is refused now.
  await filesIn(path, dataDir);
  if ((await followedRows(db)).filter((other) => other.path !== path).length >= MAX_FOLDERS)
    throw new AppError('tooManyKept', { limit: MAX_FOLDERS });
  const chosen = { user_id: userId, overlap, fault: null };
  const { id } = await db
    .insertInto('followed_folders')
    .values({ ...chosen, path, job_id: randomUUID(), created_at: clock.now() })
    .onConflict((conflict) => conflict.column('path').doUpdateSet(chosen))
    .returning('id')
    .executeTakeFirstOrThrow();
  // The new answer may settle a file that waits.
  await db.updateTable('followed_files').set({ tried_version: -1 }).where('folder_id', '=', id).execute();
  await events.publish('sources');
  return { folderId: id, path };
}

export async function unfollowFolder({ db, events }: Workspace, id: number): Promise<void> {
  const { numDeletedRows } = await db.deleteFrom('followed_folders').where('id', '=', id).executeTakeFirst();
  if (numDeletedRows === 0n) throw new AppError('notFound');
  await events.publish('sources');
}

export async function listFolders({ db }: Workspace): Promise<FollowedFolder[]> {
  const files = await db
    .selectFrom('followed_files')
    .leftJoin('trade_imports', 'trade_imports.id', 'import_id')
    .selectAll('followed_files')
    .select('undone_at')
    .orderBy('tried_at', 'desc')
    .execute();
  return (await followedRows(db)).map(({ id, path, overlap, fault }) => ({
    folderId: id,
    path,
    overlap,
    fault: storedMessage(fault),
    files: files
      .filter(({ folder_id }) => folder_id === id)
      .map(({ id: fileId, name, state, reason, import_id, undone_at }) => ({
        fileId,
        name,
        state: state === 'imported' && undone_at !== null ? 'undone' : state,
        reason: storedMessage(reason),
        importId: state === 'imported' ? import_id : null,
      })),
  }));
}

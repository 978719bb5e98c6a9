import type { Selectable } from 'kysely';
import { AppError, message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { isWaiting, ROUTINES_PAGE } from '../../../contract/data/folders/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { HOUR } from '../../../engine/runtime/clock.ts';
import { inBatches, inTransaction, type Db, type Tables } from '../../db/index.ts';
import { alertUser, inBothLanguages } from '../../platform/messages/index.ts';
import type { Workspace } from '../../workspace.ts';
import { filesIn, type Found } from './listing.ts';
import { inputFolder } from './places.ts';

export type FolderRow = Selectable<Tables['followed_folders']>;
export type FileRow = Selectable<Tables['followed_files']>;
export type Pending = Found & { row: FileRow | undefined };

export interface Look {
  fault: Message | null;
  /** The files that are new or have changed, and those that wait but may now go through. */
  pending: Pending[];
  waiting: Pending[];
}

export const followedRows = (db: Db): Promise<FolderRow[]> =>
  db.selectFrom('followed_folders').selectAll().orderBy('id').execute();

/** Its user is told once of each fault. */
async function noteFault(workspace: Workspace, { id, user_id, path }: FolderRow, error?: AppError): Promise<void> {
  const fault = error ? JSON.stringify(message(error.code, error.params)) : null;
  const differing = workspace.db
    .selectFrom('followed_folders')
    .select('id')
    .where('id', '=', id)
    .where('fault', 'is distinct from', fault);
  if (!(await differing.executeTakeFirst())) return;
  await inTransaction(workspace.db, async (db) => {
    const noting = db.updateTable('followed_folders').set({ fault }).where('id', '=', id);
    if (!(await noting.where('fault', 'is distinct from', fault).returning('id').executeTakeFirst())) return;
    await workspace.events.publish('sources', { db });
    if (!error) return;
    await alertUser({ ...workspace, db }, user_id, {
      title: fill(TEXTS.folders.notFollowedTitle, { path }),
      content: inBothLanguages(error),
      link: ROUTINES_PAGE,
    });
  });
}

/** Compares a folder with what is known of it, and reads no file. Its user's right to it is checked each time. */
export async function lookAt(workspace: Workspace, folder: FolderRow): Promise<Look> {
  const { db, store, clock, events, dataDir } = workspace;
  const rows = await db.selectFrom('followed_files').selectAll().where('folder_id', '=', folder.id).execute();
  let found: Found[];
  try {
    found = await filesIn(await inputFolder(workspace, folder.user_id, folder.path), dataDir);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    await noteFault(workspace, folder, error);
    return { fault: message(error.code, error.params), pending: [], waiting: [] };
  }
  await noteFault(workspace, folder);

  const names = new Set(found.map(({ name }) => name));
  const gone = rows.flatMap(({ id, name }) => (names.has(name) ? [] : id));
  for (const ids of inBatches(gone)) await db.deleteFrom('followed_files').where('id', 'in', ids).execute();
  if (gone.length > 0) await events.publish('sources');

  const byName = new Map(rows.map((row) => [row.name, row]));
  const files = found.map((file) => ({ ...file, row: byName.get(file.name) }));
  const { version } = await store.snapshot();
  // Another import may have been of this file, or have left the answers for its layout.
  const isWorthAnotherTry = (row: FileRow): boolean =>
    isWaiting(row) && (row.tried_version !== version || (row.state === 'failed' && row.tried_at < clock.now() - HOUR));
  return {
    fault: null,
    pending: files.filter(({ row, stamp }) => row?.stamp !== stamp || isWorthAnotherTry(row)),
    waiting: files.filter(({ row }) => row && isWaiting(row)),
  };
}

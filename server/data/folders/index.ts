import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import type { folderCalls } from '../../../contract/data/folders/index.ts';
import { SECOND } from '../../../engine/runtime/clock.ts';
import { repeat } from '../../../engine/runtime/repeat.ts';
import type { Feature } from '../../http/index.ts';
import { startOneAtATime } from '../../jobs/index.ts';
import type { Workspace } from '../../workspace.ts';
import { Uploads } from '../imports/index.ts';
import { followFolder, listFolders, unfollowFolder } from './following.ts';
import { followedRows, lookAt, type Pending } from './looking.ts';
import { refuseFolders } from './places.ts';
import { refreshFolder } from './refreshing.ts';
import { closedOf, restOf } from './settling.ts';

export { followFolder, listFolders, storedMessage, unfollowFolder } from './following.ts';
export { followedRows, lookAt, type Look } from './looking.ts';
export { mayUseFolders, OUTPUT_MARK, usableFolder } from './places.ts';
export { refreshFolder, type Refreshed } from './refreshing.ts';

export const FOLLOW_JOB = 'follow';
const LOOKING_MS = 3 * SECOND;
const STILL_MS = 3 * SECOND;

export function foldersFeature(workspace: Workspace): Feature<typeof folderCalls> {
  const { db, events } = workspace;
  /** When each file was first seen as it now is. */
  let seen = new Map<string, number>();

  /** A job starts once some file has settled, so a long copy keeps no job busy. */
  async function startDue(): Promise<void> {
    const before = seen;
    seen = new Map();
    for (const folder of await followedRows(db)) {
      const quiet: Pending[] = [];
      for (const file of (await lookAt(workspace, folder)).pending) {
        const key = `${file.path} ${file.stamp}`;
        const since = before.get(key);
        seen.set(key, since ?? Date.now());
        if (since && (await restOf(file, Date.now() - since)) === 0) quiet.push(file);
      }
      const job = { kind: FOLLOW_JOB, title: basename(folder.path), userId: folder.user_id, input: folder.id };
      if ((await closedOf(quiet)).length > 0) await startOneAtATime(workspace, 'followed_folders', folder.id, job);
    }
  }

  return {
    handlers: {
      async followedFolders(_input, { caller }) {
        await refuseFolders(db, caller.userId);
        return listFolders(workspace);
      },
      followFolder: ({ path, overlap }, { caller }) => followFolder(workspace, caller.userId, path, overlap),
      async unfollowFolder({ folderId }, { caller }) {
        await refuseFolders(db, caller.userId);
        await unfollowFolder(workspace, folderId);
        return null;
      },
      async uploadFollowedFile({ fileId }, { caller: { userId } }) {
        await refuseFolders(db, userId);
        const { path, name } = await db
          .selectFrom('followed_files')
          .innerJoin('followed_folders', 'followed_folders.id', 'folder_id')
          .select(['path', 'name'])
          .where('followed_files.id', '=', fileId)
          .executeTakeFirstOrThrow(() => new AppError('notFound'));
        const file = join(path, name);
        const { size } = await stat(file).catch(() => Promise.reject(new AppError('notFound')));
        const uploads = new Uploads(workspace);
        const { id } = await uploads.begin(userId, basename(name), size);
        return uploads.write(userId, id, 0, createReadStream(file));
      },
      async passFollowedFile({ fileId }, { caller }) {
        await refuseFolders(db, caller.userId);
        const passing = db.updateTable('followed_files').set({ state: 'passed', reason: null });
        await passing.where('id', '=', fileId).where('state', 'in', ['asks', 'failed']).execute();
        await events.publish('sources');
        return null;
      },
    },
    jobs: {
      [FOLLOW_JOB]: {
        restartable: true,
        async run(input, { signal, report }) {
          const folder = (await followedRows(db)).find(({ id }) => id === z.number().parse(input));
          if (folder) await refreshFolder(workspace, folder, { signal, report, stillMs: STILL_MS, rounds: 1 });
        },
      },
    },
    background: () => repeat(LOOKING_MS, startDue, (error) => workspace.log(error, 'looking at followed folders')),
  };
}

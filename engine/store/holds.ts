import { randomUUID } from 'node:crypto';
import { dirname, join } from 'node:path';
import { AppError } from '../../contract/catalogue.ts';
import { discard } from '../../contract/platform/system/files.ts';
import { MINUTE } from '../runtime/clock.ts';
import { readCounter, type Db } from '../db/index.ts';
import { entriesOf } from '../runtime/files.ts';
import { repeat } from '../runtime/repeat.ts';
import type { StoreServices } from './manifest.ts';
import { SEGMENT_PARTS, segmentFile } from './snapshot.ts';

const HOLD_MS = 10 * MINUTE;
/** Queries are too short to take a hold, so a dropped segment waits this long for them. */
const DROP_GRACE_MS = 10 * MINUTE;

/** While it lasts, clean-up spares the files of its manifest version, and new segments named after it. */
export interface Hold {
  id: string;
  release(): Promise<void>;
}

export async function takeHold({ db, clock, log }: StoreServices, version: number, prefix = ''): Promise<Hold> {
  const id = prefix + randomUUID();
  await db
    .insertInto('trade_holds')
    .values({ id, version, expires_at: clock.now() + HOLD_MS })
    .execute();
  const renew = async (): Promise<void> => {
    await db
      .updateTable('trade_holds')
      .set({ expires_at: clock.now() + HOLD_MS })
      .where('id', '=', id)
      .execute();
  };
  const renewal = repeat(MINUTE, renew, (error) => log(error, 'renewing a hold on the trade store'));
  return {
    id,
    async release() {
      await renewal.stop();
      await db.deleteFrom('trade_holds').where('id', '=', id).execute();
    },
  };
}

/** Ends a hold in the transaction that lists its segments. With the hold gone, clean-up may already have taken them. */
export async function spendHold(db: Db, { id }: Hold): Promise<void> {
  const held = await db.deleteFrom('trade_holds').where('id', '=', id).returning('id').execute();
  if (held.length === 0) throw new AppError('workspaceChanged');
}

export async function deleteSegmentFiles(dir: string, id: string): Promise<void> {
  for (const part of SEGMENT_PARTS) await discard(dirname(segmentFile(dir, id, part)));
}

/** Deletes the segments that no manifest lists and nobody holds. Safe beside other processes on the same folder. */
export async function deleteUnusedSegments({ db, clock, dir }: StoreServices): Promise<void> {
  // Folders, then holds, then the manifest: a writer goes the other way round, so one of the last two has its files.
  const folders = (await Promise.all(SEGMENT_PARTS.map((part) => entriesOf(join(dir, part))))).flat();
  await db.deleteFrom('trade_holds').where('expires_at', '<', clock.now()).execute();
  const holds = await db.selectFrom('trade_holds').select(['id', 'version']).execute();
  const oldestHeld = Math.min(Number.MAX_SAFE_INTEGER, ...holds.map(({ version }) => version));
  await db
    .deleteFrom('trade_segments')
    .where('dropped_version', '<=', oldestHeld)
    .where('dropped_at', '<', clock.now() - DROP_GRACE_MS)
    .execute();
  const listed = new Set((await db.selectFrom('trade_segments').select('id').execute()).map(({ id }) => id));

  // An empty database beside full folders was lost or misplaced, and its records are not ours to delete.
  if ((await readCounter(db, 'import')) === 0) return;

  for (const folder of new Set(folders)) {
    const id = /^segment=([\w-]+)$/.exec(folder)?.[1];
    if (id && !listed.has(id) && !holds.some((hold) => id.startsWith(hold.id))) await deleteSegmentFiles(dir, id);
  }
}

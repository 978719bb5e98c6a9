import { AppError } from '../../contract/catalogue.ts';
import type { Clock, Log } from '../../server/config.ts';
import { incrementCounter, type Db } from '../../server/db/index.ts';
import type { Events } from '../../server/db/events.ts';

export interface StoreServices {
  db: Db;
  events: Events;
  clock: Clock;
  log: Log;
  /** Where the segments are. */
  dir: string;
  tempDir: string;
}

async function compactionsSince(db: Db, version: number): Promise<number> {
  const rows = await db
    .selectFrom('trade_segments')
    .select('compaction')
    .distinct()
    .where('compaction', '>', version)
    .execute();
  return rows.length;
}

/**
 * Makes the next version of the manifest in one transaction, optionally only on top of a known one. Compactions since
 * then do not count, as they change no record.
 */
export function changeManifest<T>(
  { db, events }: StoreServices,
  change: (transaction: Db, version: number) => Promise<T>,
  onTopOf?: number,
): Promise<T> {
  return db.transaction().execute(async (transaction) => {
    const version = await incrementCounter(transaction, 'manifest');
    if (onTopOf !== undefined && version !== onTopOf + 1 + (await compactionsSince(transaction, onTopOf)))
      throw new AppError('workspaceChanged');
    const result = await change(transaction, version);
    await events.publish('trade', { db: transaction });
    return result;
  });
}

import { AppError } from '../../contract/catalogue.ts';
import type { Clock } from '../runtime/clock.ts';
import type { Log } from '../runtime/log.ts';
import { incrementCounter, type Db } from '../db/index.ts';

export interface StoreServices {
  db: Db;
  events: { publish(topic: 'trade', within: { db: Db }): Promise<void> };
  clock: Clock;
  log: Log;
  /** Where the segments are. */
  dir: string;
  /** Where their market files are. */
  marketsDir: string;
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

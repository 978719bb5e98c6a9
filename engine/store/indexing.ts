import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { rename } from '../../contract/platform/system/files.ts';
import { inBatches, type Db } from '../db/index.ts';
import { interruptible, isOutOfMemory, selectRows, withConnection } from '../duckdb/index.ts';
import { sha256OfFile, syncFile } from '../runtime/files.ts';
import { inScratchFolder } from '../runtime/leftovers.ts';
import { sql } from '../sql/index.ts';
import { COMPACTION_HOLD, type CompactionOptions } from './compaction.ts';
import { takeHold } from './holds.ts';
import type { StoreServices } from './manifest.ts';
import { MIN_ROLLED_UP_RECORDS } from './roll-ups.ts';
import { syncPart } from './segment-writer.ts';
import { readParquetSql, recordsSql, segmentFile, type Segment, type Snapshot } from './snapshot.ts';
import { refuseDamaged } from './verify.ts';
import { commonWordsSql, WORD_INDEX_PARQUET, wordIndexSql } from './word-index.ts';

/*
 * Nobody should wait for an index of words, so a segment gets its own later. That changes no record, and so makes no new
 * version of the manifest: an import under way need not begin again.
 */

type Options = Omit<CompactionOptions, 'fewest'>;

export const lacksWordIndex = ({ records, commonWords }: Segment): boolean =>
  records >= MIN_ROLLED_UP_RECORDS && commonWords === null;

/** Whether a segment has got its index since the snapshot was read. */
export async function haveBeenIndexed(db: Db, { segments }: Snapshot): Promise<boolean> {
  const indexed = db.selectFrom('trade_segments').select('id').where('words_sha256', 'is not', null);
  for (const ids of inBatches(segments.filter(lacksWordIndex).map(({ id }) => id)))
    if (await indexed.where('id', 'in', ids).executeTakeFirst()) return true;
  return false;
}

/** Gives the common words. */
async function writeIndex(snapshot: Snapshot, segment: Segment, file: string, options: Options): Promise<string[]> {
  const records = recordsSql(snapshot, [segment]);
  // The index gets a checksum of its own, which would hide the damage.
  await refuseDamaged(records);
  // One thread, since views need the others.
  return withConnection({ tempDir: options.tempDir, memoryLimit: '800MB', maxThreads: 1, frugal: true }, (connection) =>
    interruptible(connection, options.signal, async () => {
      const index = wordIndexSql(records, segment.records);
      await connection.run(sql`COPY (${index}) TO ${sql.literal(file)} (${WORD_INDEX_PARQUET})`.text);
      const common = await selectRows<{ word: string }>(connection, commonWordsSql(readParquetSql([file])));
      return common.map(({ word }) => word);
    }),
  );
}

/** One thread always writes the same bytes, so it does no harm if another process has just done the same. */
async function listIndex({ db, dir }: StoreServices, id: string, draft: string, common: string[]): Promise<void> {
  const listing = { words_sha256: await sha256OfFile(draft), common_words: JSON.stringify(common) };
  const file = segmentFile(dir, id, 'words');
  await syncFile(draft);
  await mkdir(dirname(file), { recursive: true });
  await rename(draft, file);
  await syncPart(dir, file);
  await db.updateTable('trade_segments').set(listing).where('id', '=', id).execute();
}

/** False if the segment's words do not fit in memory. A search then reads its records. */
export async function addWordIndex(
  services: StoreServices,
  snapshot: Snapshot,
  segment: Segment,
  options: Options,
): Promise<boolean> {
  const hold = await takeHold(services, snapshot.version, COMPACTION_HOLD);
  try {
    await inScratchFolder(options.tempDir, async (folder) => {
      const draft = join(folder, 'words.parquet');
      await listIndex(services, segment.id, draft, await writeIndex(snapshot, segment, draft, options));
    });
    return true;
  } catch (error) {
    if (isOutOfMemory(error)) return false;
    throw error;
  } finally {
    await hold.release();
  }
}

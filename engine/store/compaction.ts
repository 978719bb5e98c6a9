import { AppError } from '../../contract/catalogue.ts';
import { inBatches, type Db } from '../db/index.ts';
import { interruptible, withConnection } from '../duckdb/index.ts';
import { sql } from '../sql/index.ts';
import { spendHold, takeHold } from './holds.ts';
import { changeManifest, type StoreServices } from './manifest.ts';
import { listSegments, SegmentNames } from './segment-rows.ts';
import { writeSegment, type WrittenSegment } from './segment-writer.ts';
import { shareOut } from './shares.ts';
import { recordCount, recordsSql, type Segment, type Snapshot } from './snapshot.ts';
import { refuseDamaged } from './verify.ts';

/*
 * A compaction copies small segments into large ones, which queries then read instead. The small ones stay listed, so
 * an undo or a replacement works on them as ever, and only has to drop the copies. A compaction is known by the
 * manifest version that it made.
 */

export const COMPACTION_HOLD = 'compaction-';

export interface CompactionOptions {
  tempDir: string;
  /** How many segments it takes to be worth merging, or how many records to be worth a market file. */
  fewest: number;
  signal?: AbortSignal;
}

/** Whether some process is at it. Two at once would be safe, but one's work would be thrown away. */
export async function isCompacting({ db, clock }: StoreServices): Promise<boolean> {
  const holds = await db.selectFrom('trade_holds').select('id').where('expires_at', '>', clock.now()).execute();
  return holds.some(({ id }) => id.startsWith(COMPACTION_HOLD));
}

/** Call it after dropping segments. Drops their copies too, so that queries read the other originals again. */
export async function dropOutdatedCopies(db: Db, version: number, now: number): Promise<void> {
  const outdated = await db
    .selectFrom('trade_segments')
    .select('compacted_in')
    .distinct()
    .where('dropped_version', '=', version)
    .where('compacted_in', 'is not', null)
    .execute();
  for (const { compacted_in } of outdated) await supersede(db, compacted_in, null, version, now);
}

/** Drops a compaction's copies. Their originals count again, unless another compaction has them. */
export async function supersede(
  db: Db,
  old: number | null,
  by: number | null,
  version: number,
  now: number,
): Promise<void> {
  const segments = db.updateTable('trade_segments');
  await segments.set({ dropped_version: version, dropped_at: now }).where('compaction', '=', old).execute();
  await segments.set({ compacted_in: by }).where('compacted_in', '=', old).execute();
}

async function swapIn(db: Db, sources: Segment[], copies: WrittenSegment[], version: number, now: number) {
  let lastImport = 0;
  for (const batch of inBatches(sources.map(({ id }) => id))) {
    const standing = await db
      .selectFrom('trade_segments')
      .select('import_id')
      .where('id', 'in', batch)
      .where('dropped_version', 'is', null)
      .where('compacted_in', 'is', null)
      .execute();
    if (standing.length < batch.length) throw new AppError('workspaceChanged');
    lastImport = Math.max(lastImport, ...standing.map((row) => row.import_id));
    await db
      .updateTable('trade_segments')
      .set({ compacted_in: version })
      .where('id', 'in', batch)
      .where('compaction', 'is', null)
      .execute();
  }
  for (const earlier of new Set(sources.flatMap(({ compaction }) => compaction ?? [])))
    await supersede(db, earlier, version, version, now);
  const listing = { import_id: lastImport, compaction: version };
  await listSegments(
    db,
    copies.map((copy) => ({ ...copy, listing })),
  );
}

async function writeCopies(
  snapshot: Snapshot,
  sources: Segment[],
  names: SegmentNames,
  { tempDir, signal }: CompactionOptions,
): Promise<WrittenSegment[]> {
  // One thread, since nobody waits for this and views need the others.
  return withConnection({ tempDir, memoryLimit: '500MB', maxThreads: 1, frugal: true }, (connection) =>
    interruptible(connection, signal, async () => {
      const records = recordsSql(snapshot, sources);
      // A copy gets a checksum of its own, which would hide the damage.
      await refuseDamaged(records);
      const copies: WrittenSegment[] = [];
      for (const { condition, wideAmounts } of await shareOut(connection, records, sql`id`)) {
        const select = sql`FROM ${records} WHERE ${condition}`;
        copies.push(await writeSegment(connection, snapshot.dir, { id: names.next(), select, wideAmounts }));
      }
      return copies;
    }),
  );
}

/** Merges some of the snapshot's segments. Does nothing if one of them is undone, replaced or merged meanwhile. */
export async function compactSegments(
  services: StoreServices,
  snapshot: Snapshot,
  sources: Segment[],
  options: CompactionOptions,
): Promise<void> {
  const hold = await takeHold(services, snapshot.version, COMPACTION_HOLD);
  const names = new SegmentNames(hold);
  try {
    const copies = await writeCopies(snapshot, sources, names, options);
    if (recordCount(copies) !== recordCount(sources)) throw new Error('Segments do not hold what the manifest says');
    await changeManifest(services, async (db, version) => {
      await spendHold(db, hold);
      await swapIn(db, sources, copies, version, services.clock.now());
    });
  } catch (error) {
    if (!(error instanceof AppError && error.code === 'workspaceChanged')) throw error;
  } finally {
    await names.deleteUnlisted(services);
    await hold.release();
  }
}

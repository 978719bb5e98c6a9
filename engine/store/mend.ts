import { AppError } from '../../contract/catalogue.ts';
import { withConnection } from '../duckdb/index.ts';
import { problemOf } from '../runtime/checksums.ts';
import { sql, type Sql } from '../sql/index.ts';
import { supersede } from './compaction.ts';
import { spendHold, takeHold } from './holds.ts';
import { filesOf, neededSegments, type SegmentRow } from './manifest-files.ts';
import { changeManifest, type StoreServices } from './manifest.ts';
import { listSegments, SegmentNames } from './segment-rows.ts';
import { writeSegment } from './segment-writer.ts';
import { readParquetSql, segmentFile } from './snapshot.ts';

/*
 * Names, roll-ups and the index of words are made from a segment's records, and compacted records are stored twice. So
 * most damage can be mended. Files never change: the segment is written anew, under another id.
 */

async function areWhole(rows: SegmentRow[], dir: string): Promise<boolean> {
  for (const { id, sha256 } of rows) if (await problemOf(segmentFile(dir, id, 'records'), sha256)) return false;
  return true;
}

/** A query of the segment's records, from files that are whole. */
async function sourceOf(row: SegmentRow, all: SegmentRow[], dir: string): Promise<Sql | undefined> {
  const recordsOf = (rows: SegmentRow[]): Sql =>
    readParquetSql(
      rows.map(({ id }) => segmentFile(dir, id, 'records')),
      { byName: true },
    );
  if (await areWhole([row], dir)) return sql`FROM ${recordsOf([row])}`;
  if (row.compacted_in === null) return undefined;
  const copies = all.filter(({ compaction }) => compaction === row.compacted_in);
  const siblings = all.filter(
    (other) => other !== row && other.compacted_in === row.compacted_in && other.import_id === row.import_id,
  );
  if (!(await areWhole([...copies, ...siblings], dir))) return undefined;
  const others = siblings.length > 0 ? sql`AND id NOT IN (SELECT id FROM ${recordsOf(siblings)})` : '';
  return sql`FROM ${recordsOf(copies)} WHERE import_id = ${row.import_id} ${others}`;
}

async function rewrite(services: StoreServices, row: SegmentRow, select: Sql): Promise<void> {
  const { dir, tempDir, clock } = services;
  const hold = await takeHold(services, 0);
  const names = new SegmentNames(hold);
  try {
    const written = await withConnection({ tempDir, memoryLimit: '500MB', maxThreads: 2, frugal: true }, (connection) =>
      writeSegment(connection, dir, { id: names.next(), select, wideAmounts: row.wide_amounts === 1 }),
    );
    if (written.records !== row.records) throw new Error('Segments do not hold what the manifest says');
    await changeManifest(services, async (db, version) => {
      await spendHold(db, hold);
      const old = await db
        .updateTable('trade_segments')
        .set({ dropped_version: version, dropped_at: clock.now() })
        .where('id', '=', row.id)
        .where('dropped_version', 'is', null)
        .returning(['import_id', 'retired_by', 'compaction', 'compacted_in'])
        .executeTakeFirst();
      if (!old) throw new AppError('workspaceChanged');
      await listSegments(db, [{ ...written, listing: old }]);
    });
  } catch (error) {
    // Another process has mended or dropped it.
    if (!(error instanceof AppError && error.code === 'workspaceChanged')) throw error;
  } finally {
    await names.deleteUnlisted(services);
    await hold.release();
  }
}

/** Rebuilds what can be rebuilt of the segments with these files, and gives the files that are no longer needed. */
export async function mendSegments(services: StoreServices, paths: string[]): Promise<string[]> {
  const { db, dir, clock } = services;
  const damagedOf = (row: SegmentRow): string[] =>
    filesOf(row, dir).flatMap(({ path }) => (paths.includes(path) ? path : []));
  const damaged = (await neededSegments(db)).filter((row) => damagedOf(row).length > 0);
  // Originals first, which may need their copies.
  for (const { id } of damaged.sort((a, b) => (a.compaction ?? 0) - (b.compaction ?? 0))) {
    const all = await neededSegments(db);
    const row = all.find((each) => each.id === id);
    const select = row && (await sourceOf(row, all, dir));
    if (select) await rewrite(services, row, select);
    else if (row?.compaction)
      await changeManifest(services, (own, version) => supersede(own, row.compaction, null, version, clock.now()));
  }
  const needed = (await neededSegments(db)).flatMap(damagedOf);
  return paths.filter((path) => !needed.includes(path));
}

import type { Db, Tables } from '../db/index.ts';
import { checksumsOf, SEGMENT_PARTS, segmentFile, type SegmentPart } from './snapshot.ts';

export type SegmentRow = Tables['trade_segments'];

/** Live segments, and retired ones, which an undo brings back. */
export const neededSegments = (db: Db): Promise<SegmentRow[]> =>
  db.selectFrom('trade_segments').selectAll().where('dropped_version', 'is', null).orderBy('id').execute();

export function filesOf(row: SegmentRow, dir: string): { part: SegmentPart; path: string; sha256: string | null }[] {
  const checksums = checksumsOf(row);
  return SEGMENT_PARTS.filter((part) => part === 'names' || checksums[part]).map((part) => ({
    part,
    path: segmentFile(dir, row.id, part),
    sha256: checksums[part],
  }));
}

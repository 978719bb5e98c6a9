import type { Db } from '../../db/index.ts';
import { SEGMENT_PARTS, segmentFile } from './snapshot.ts';

export interface ManifestFile {
  path: string;
  /** Absent for a file that is made from the records, and has no checksum of its own. */
  sha256?: string;
}

/** Every file that the manifest needs: those of live segments, and of retired ones, which an undo brings back. */
export async function filesOfManifest(db: Db, dir: string): Promise<ManifestFile[]> {
  const segments = await db
    .selectFrom('trade_segments')
    .selectAll()
    .where('dropped_version', 'is', null)
    .orderBy('id')
    .execute();
  return segments.flatMap(({ id, sha256 }) =>
    SEGMENT_PARTS.map((part) => ({
      path: segmentFile(dir, id, part),
      sha256: part === 'records' ? sha256 : undefined,
    })),
  );
}

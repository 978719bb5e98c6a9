import type { Db } from '../../db/index.ts';
import { segmentFile } from './snapshot.ts';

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
  return segments.flatMap(({ id, sha256, roll_ups_sha256, words_sha256 }) => [
    { path: segmentFile(dir, id, 'records'), sha256 },
    { path: segmentFile(dir, id, 'names') },
    ...(roll_ups_sha256 ? [{ path: segmentFile(dir, id, 'rollups'), sha256: roll_ups_sha256 }] : []),
    ...(words_sha256 ? [{ path: segmentFile(dir, id, 'words'), sha256: words_sha256 }] : []),
  ]);
}

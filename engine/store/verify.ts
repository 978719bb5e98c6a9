import { AppError } from '../../contract/catalogue.ts';
import { problemOf } from '../runtime/checksums.ts';
import { SEGMENT_PARTS, segmentFile, type Snapshot } from './snapshot.ts';

const SEGMENT_FILE = /segment=([\w-]+)[\\/](\w+)\.parquet/g;

/**
 * A damaged Parquet file may still decode, and give a wrong total. So the files that a statement names are compared with
 * the manifest's checksums before it runs.
 */
export async function refuseDamaged(snapshot: Snapshot, statement: string): Promise<void> {
  const named = new Map([...statement.matchAll(SEGMENT_FILE)].map((match) => [match[0], match]));
  if (named.size === 0) return;
  const segments = new Map([...snapshot.imported, ...snapshot.segments].map((segment) => [segment.id, segment]));
  for (const [, id = '', name] of named.values()) {
    const [part, segment] = [SEGMENT_PARTS.find((each) => each === name), segments.get(id)];
    if (!part || !segment) continue;
    const file = segmentFile(snapshot.dir, id, part);
    if (await problemOf(file, segment.checksums[part])) throw new AppError('segmentUnreadable', { detail: file });
  }
}

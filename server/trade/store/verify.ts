import { statSync } from 'node:fs';
import { AppError } from '../../../contract/catalogue.ts';
import { sha256OfFile } from '../../files.ts';
import { segmentFile, type Snapshot } from './snapshot.ts';

const SEGMENT_FILE = /segment=([\w-]+)[\\/](records|rollups|words)\.parquet/g;

/** What this process knows of each file, for as long as its size and time stay as they were. */
const verdicts = new Map<string, { stamp: string; isWhole: Promise<boolean> }>();

/**
 * A damaged Parquet file may still decode, and give a wrong total. So the files that a statement names are compared with
 * the manifest's checksums, once in a process. Those past `budget` bytes are left to the statements that follow.
 */
export async function refuseDamaged(snapshot: Snapshot, statement: string, budget = Infinity): Promise<void> {
  const named = [...statement.matchAll(SEGMENT_FILE)];
  if (named.length === 0) return;
  const segments = new Map([...snapshot.imported, ...snapshot.segments].map((segment) => [segment.id, segment]));
  let left = budget;
  for (const [, id = '', name] of new Map(named.map((match) => [match[0], match])).values()) {
    const part = name === 'rollups' || name === 'words' ? name : 'records';
    const [file, sha256] = [segmentFile(snapshot.dir, id, part), segments.get(id)?.checksums[part]];
    // At once, since a trip to the thread pool for each file would cost more than a quick view does.
    const found = statSync(file, { throwIfNoEntry: false });
    // DuckDB names a missing file itself.
    if (!found || !sha256) continue;
    const stamp = `${sha256} ${found.size} ${found.mtimeMs}`;
    if (verdicts.get(file)?.stamp !== stamp) {
      if (left <= 0) continue;
      left -= found.size;
      const isWhole = sha256OfFile(file).then((digest) => digest === sha256);
      isWhole.catch(() => verdicts.delete(file));
      verdicts.set(file, { stamp, isWhole });
    }
    if ((await verdicts.get(file)?.isWhole) === false) throw new AppError('segmentUnreadable', { detail: file });
  }
}

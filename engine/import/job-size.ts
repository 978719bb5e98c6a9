import { stat } from 'node:fs/promises';
import { recordCount, type Snapshot } from '../store/index.ts';

/**
 * In a small job, handing a statement from thread to thread costs more than it gains. A large one has far more cells than
 * fit in memory. The size changes how an import works, never its result.
 */
export type JobSize = 'small' | 'usual' | 'large';

const SMALL = { bytes: 50_000, records: 100_000 };
const LARGE_TEXT_BYTES = 1e9;
/** About how much text a byte of a workbook, an archive or a Parquet file holds. */
const PACKED = 8;

export async function jobSize(files: { path: string; name: string }[], { segments }: Snapshot): Promise<JobSize> {
  let [bytes, text] = [0, 0];
  for (const { path, name } of files) {
    const { size } = await stat(path).catch(() => ({ size: 0 }));
    bytes += size;
    text += /\.(csv|tsv|txt|jsonl?)$/i.test(name) ? size : size * PACKED;
  }
  if (text >= LARGE_TEXT_BYTES) return 'large';
  return bytes < SMALL.bytes && recordCount(segments) < SMALL.records ? 'small' : 'usual';
}

import { AppError } from '../../contract/catalogue.ts';
import { problemOf } from '../runtime/checksums.ts';
import type { Sql } from '../sql/index.ts';

/**
 * A damaged Parquet file may still decode, and give a wrong total. So the files that a statement needs are compared with
 * the manifest's checksums before it runs.
 */
export async function refuseDamaged(statement: Sql): Promise<void> {
  for (const [path, sha256] of new Map(statement.needs('file').map((file) => [file.path, file.sha256])))
    if (await problemOf(path, sha256)) throw new AppError('segmentUnreadable', { detail: path });
}

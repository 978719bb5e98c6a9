import { stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { AppError } from '../../contract/catalogue.ts';
import type { Db } from '../db/index.ts';
import { sha256OfFile } from '../files.ts';
import { openDuck } from '../trade/duckdb/index.ts';
import { filesOfManifest } from '../trade/store/manifest-files.ts';
import { readParquetSql } from '../trade/store/index.ts';

export interface Fault {
  /** Within the workspace's folder. */
  file: string;
  problem: 'missing' | 'damaged';
}

export interface CheckReport {
  checked: number;
  faults: Fault[];
}

interface Expected {
  path: string;
  sha256?: string;
  bytes?: number;
}

export async function expectedFiles(db: Db, dataDir: string): Promise<Expected[]> {
  const uploads = async (table: 'attachments' | 'webinar_files', folder: string): Promise<Expected[]> =>
    (await db.selectFrom(table).select(['id', 'bytes']).execute()).map(({ id, bytes }) => ({
      path: join(dataDir, folder, id),
      bytes,
    }));
  return [
    ...(await filesOfManifest(db, join(dataDir, 'trade'))),
    ...(await uploads('attachments', 'attachments')),
    ...(await uploads('webinar_files', 'media')),
  ];
}

/** Compares the folder's files with what the database lists. Files that it does not list are no fault. */
export async function checkFiles(db: Db, dataDir: string, signal?: AbortSignal): Promise<CheckReport> {
  const duck = await openDuck({ tempDir: join(dataDir, 'temp'), memoryLimit: '500MB', maxThreads: 2 });
  const connection = await duck.instance.connect();
  const isReadable = (path: string): Promise<boolean> =>
    connection.run(`SELECT max(hash(COLUMNS(*))) FROM ${readParquetSql([path])}`).then(
      () => true,
      () => false,
    );
  async function problemOf({ path, sha256, bytes }: Expected): Promise<Fault['problem'] | undefined> {
    const found = await stat(path).catch(() => undefined);
    if (!found?.isFile()) return 'missing';
    if (bytes !== undefined) return found.size === bytes ? undefined : 'damaged';
    return (sha256 ? (await sha256OfFile(path)) === sha256 : await isReadable(path)) ? undefined : 'damaged';
  }

  try {
    const expected = await expectedFiles(db, dataDir);
    const problems = new Map<string, Fault['problem']>();
    for (const file of expected) {
      signal?.throwIfAborted();
      const problem = await problemOf(file);
      if (problem) problems.set(file.path, problem);
    }
    // In a live workspace, a file may have been given up in the meantime.
    const stillExpected = problems.size > 0 ? await expectedFiles(db, dataDir) : [];
    const faults = stillExpected.flatMap(({ path }): Fault[] => {
      const problem = problems.get(path);
      return problem ? [{ file: relative(dataDir, path), problem }] : [];
    });
    return { checked: expected.length, faults };
  } finally {
    connection.closeSync();
    await duck.close();
  }
}

export function refuseFaults({ faults }: CheckReport): void {
  if (faults.length === 0) return;
  throw new AppError('filesDamaged', {
    count: faults.length,
    files: faults.map(({ file, problem }) => `${file} (${problem})`).join(', '),
  });
}

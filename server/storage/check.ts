import { stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { AppError } from '../../contract/catalogue.ts';
import type { Problem } from '../../engine/runtime/checksums.ts';
import type { Db } from '../db/index.ts';
import { sha256OfFile } from '../../engine/runtime/files.ts';
import { setAsidePath } from '../../engine/import/set-aside.ts';
import { filesOf, neededSegments } from '../../engine/store/manifest-files.ts';

export const UPLOAD_FOLDERS = [
  ['attachments', 'attachments'],
  ['webinar_files', 'media'],
] as const;

export interface Fault {
  /** Within the workspace's folder. */
  file: string;
  problem: Problem;
}

export interface CheckReport {
  checked: number;
  faults: Fault[];
}

interface Expected {
  path: string;
  sha256: string | null;
}

export async function expectedFiles(db: Db, dataDir: string): Promise<Expected[]> {
  const storeDir = join(dataDir, 'trade');
  const expected: Expected[] = (await neededSegments(db)).flatMap((row) => filesOf(row, storeDir));
  const imports = await db.selectFrom('trade_imports').select(['id', 'set_aside_sha256 as sha256']).execute();
  for (const { id, sha256 } of imports) if (sha256) expected.push({ path: setAsidePath(storeDir, id), sha256 });
  for (const [table, folder] of UPLOAD_FOLDERS)
    for (const { id, sha256 } of await db.selectFrom(table).select(['id', 'sha256']).execute())
      expected.push({ path: join(dataDir, folder, id), sha256 });
  return expected;
}

/** Reads every file that the database lists, whatever is known of it. Files that it does not list are no fault. */
export async function checkFiles(db: Db, dataDir: string, signal?: AbortSignal): Promise<CheckReport> {
  const expected = await expectedFiles(db, dataDir);
  const problems = new Map<string, Problem>();
  for (const { path, sha256 } of expected) {
    signal?.throwIfAborted();
    if (!(await stat(path).catch(() => undefined))?.isFile()) problems.set(path, 'missing');
    else if ((await sha256OfFile(path)) !== sha256) problems.set(path, 'damaged');
  }
  // In a live workspace, a file may have been given up in the meantime.
  const stillExpected = problems.size > 0 ? await expectedFiles(db, dataDir) : [];
  const faults = stillExpected.flatMap(({ path }): Fault[] => {
    const problem = problems.get(path);
    return problem ? [{ file: relative(dataDir, path), problem }] : [];
  });
  return { checked: expected.length, faults };
}

export function refuseFaults({ faults }: CheckReport): void {
  if (faults.length === 0) return;
  throw new AppError('filesDamaged', {
    count: faults.length,
    files: faults.map(({ file, problem }) => `${file} (${problem})`).join(', '),
  });
}

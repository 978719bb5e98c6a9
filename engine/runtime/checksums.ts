import { statSync } from 'node:fs';
import { AppError } from '../../contract/catalogue.ts';
import { sha256OfFile } from './files.ts';

export type Problem = 'missing' | 'damaged';

/** What this process knows of each file, for as long as nothing has touched it. */
const verdicts = new Map<string, { stamp: string; isWhole: Promise<boolean> }>();

/** Compares a stored file with its checksum: once in a process, and again after it has changed. */
export async function problemOf(path: string, sha256: string | null): Promise<Problem | undefined> {
  // At once, since a trip to the thread pool for each file would cost more than a quick view does.
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isFile()) return 'missing';
  const stamp = `${sha256 ?? ''} ${found.size} ${found.mtimeMs} ${found.ctimeMs}`;
  let verdict = verdicts.get(path);
  if (verdict?.stamp !== stamp) {
    verdict = { stamp, isWhole: sha256OfFile(path).then((digest) => digest === sha256) };
    verdict.isWhole.catch(() => verdicts.delete(path));
    verdicts.set(path, verdict);
  }
  return (await verdict.isWhole) ? undefined : 'damaged';
}

/** For a file that is sent as it is. `name` is what its reader knows it by. */
export async function refuseDamagedFile(path: string, sha256: string | null, name: string): Promise<void> {
  const problem = await problemOf(path, sha256);
  if (problem) throw problem === 'missing' ? new AppError('notFound') : new AppError('fileDamagedInStore', { name });
}

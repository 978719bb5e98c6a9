// For Node only. On Windows, a virus scanner or the indexer opens each new file for a moment, and meanwhile it can be
// neither moved nor deleted. These wait for that, and are otherwise Node's own.
import type { RmOptions } from 'node:fs';
import fs from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const PAUSES_MS = [10, 30, 100, 300, 600, 1000, 1000];

const codeOf = (error: unknown): string => (error instanceof Error && 'code' in error ? String(error.code) : '');

/** Windows's answers for a file that another program has open. A read-only file gets the same. */
export const isInUse = (error: unknown): boolean =>
  process.platform === 'win32' && ['EBUSY', 'EPERM', 'EACCES'].includes(codeOf(error));

async function patiently(work: () => Promise<void>): Promise<void> {
  for (const pause of PAUSES_MS) {
    try {
      await work();
      return;
    } catch (error) {
      // A deleted file stays in its folder until the last program has closed it.
      const isPending = process.platform === 'win32' && codeOf(error) === 'ENOTEMPTY';
      if (!isInUse(error) && !isPending) throw error;
      await sleep(pause);
    }
  }
  await work();
}

export const rename = (from: string, to: string): Promise<void> => patiently(() => fs.rename(from, to));

export const rm = (path: string, options?: RmOptions): Promise<void> => patiently(() => fs.rm(path, options));

/** Deletes what clean-up would take anyway, so that a file in use fails neither finished work nor the rest of a sweep. */
export const discard = (path: string): Promise<void> =>
  rm(path, { recursive: true, force: true }).catch((error: unknown) => {
    if (!isInUse(error) && codeOf(error) !== 'ENOTEMPTY') throw error;
  });

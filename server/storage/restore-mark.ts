import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { rm } from '../../contract/platform/system/files.ts';
import { isRunning } from '../../engine/runtime/leftovers.ts';

// While this file is there, nothing opens the folder. So all that a killed restore leaves in it is that restore's own.

const markOf = (dataDir: string): string => join(dataDir, 'restoring');

export const isRestoring = (dataDir: string): boolean => existsSync(markOf(dataDir));

export const markRestoring = (dataDir: string): Promise<void> =>
  writeFile(markOf(dataDir), String(process.pid), { flush: true });

export const unmarkRestoring = (dataDir: string): Promise<void> => rm(markOf(dataDir), { force: true });

export async function wasRestoreKilled(dataDir: string): Promise<boolean> {
  if (!isRestoring(dataDir)) return false;
  const processId = Number(await readFile(markOf(dataDir), 'utf8'));
  // In a container, every run may have the same id.
  return !processId || processId === process.pid || !isRunning(processId);
}

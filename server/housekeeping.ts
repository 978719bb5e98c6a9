import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { HOUR } from './config.ts';
import { entriesOf, hasErrorCode } from './files.ts';
import { forgetLapsedLimits } from './limits.ts';
import type { Workspace } from './workspace.ts';

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return hasErrorCode(error, 'EPERM');
  }
}

async function deleteOrphanedScratch({ tempDir, clock }: Workspace): Promise<void> {
  for (const name of await entriesOf(tempDir)) {
    const processId = Number(/^(\d+)-/.exec(name)?.[1]);
    if (!processId || isRunning(processId)) continue;
    // The id may be that of a process on another machine that shares the folder, so fresh work is left alone.
    const path = join(tempDir, name);
    const changed = (await stat(path).catch(() => undefined))?.mtimeMs ?? Infinity;
    if (changed < clock.now() - HOUR) await rm(path, { recursive: true, force: true });
  }
}

/** Removes what has expired, and what dead processes left behind. */
export async function tidyWorkspace(workspace: Workspace): Promise<void> {
  await workspace.store.cleanUp();
  await workspace.events.forgetOld();
  await workspace.jobs.forgetOld();
  await forgetLapsedLimits(workspace);
  await deleteOrphanedScratch(workspace);
}

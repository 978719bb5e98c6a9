import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY, HOUR } from './config.ts';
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

/** `isOwn` says that the folder's processes run on this machine. Another's scratch is left for a day. */
async function deleteOrphanedScratch(folder: string, now: number, isOwn: boolean): Promise<void> {
  for (const name of await entriesOf(folder)) {
    const processId = Number(/^(\d+)-/.exec(name)?.[1]);
    if (!processId || (isOwn && isRunning(processId))) continue;
    const path = join(folder, name);
    const changed = (await stat(path).catch(() => undefined))?.mtimeMs ?? Infinity;
    if (changed < now - (isOwn ? HOUR : DAY)) await rm(path, { recursive: true, force: true });
  }
}

/** Removes what has expired, and what dead processes left behind. */
export async function tidyWorkspace(workspace: Workspace): Promise<void> {
  await workspace.store.cleanUp();
  await workspace.events.forgetOld();
  await workspace.jobs.forgetOld();
  await forgetLapsedLimits(workspace);
  const shared = join(workspace.dataDir, 'temp');
  const ofHosts = (await entriesOf(shared))
    .filter((name) => name.startsWith('host-'))
    .map((name) => join(shared, name));
  for (const folder of [shared, ...ofHosts])
    await deleteOrphanedScratch(folder, workspace.clock.now(), folder === workspace.tempDir);
}

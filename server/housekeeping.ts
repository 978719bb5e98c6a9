import { join } from 'node:path';
import { entriesOf } from '../engine/runtime/files.ts';
import { deleteOrphanedScratch } from '../engine/runtime/leftovers.ts';
import { forgetLapsedLimits } from './limits.ts';
import type { Workspace } from './workspace.ts';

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

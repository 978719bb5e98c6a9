import { setTimeout as delay } from 'node:timers/promises';
import type { Message } from '../../../contract/core/messages.ts';
import type { Workspace } from '../../workspace.ts';
import { lookAt, type FolderRow, type Look, type Pending } from './looking.ts';
import { closedOf, restOf } from './settling.ts';
import { takeFile, type Taken, type Taking } from './taking.ts';

export interface Refreshing extends Taking {
  /** How long a file is watched, whatever time it bears. */
  stillMs: number;
  /** How many times to wait so long for a file that is being written. */
  rounds: number;
  /** Tries every file that waits, even if nothing has happened that could settle it. */
  triesWaiting?: boolean;
}

export interface Refreshed {
  path: string;
  fault: Message | null;
  taken: Taken[];
  /** The files that are still being written. */
  arriving: string[];
}

async function waitFor(files: Pending[], { stillMs, signal }: Refreshing): Promise<void> {
  let longest = 0;
  for (const file of files.filter(({ row, stamp }) => row?.stamp !== stamp))
    longest = Math.max(longest, stillMs, await restOf(file));
  await delay(longest, undefined, { signal });
}

/** Takes a folder's new and changed files one by one, so that one that waits holds up no other. */
export async function refreshFolder(workspace: Workspace, folder: FolderRow, how: Refreshing): Promise<Refreshed> {
  const taken: Taken[] = [];
  const tried = new Set<string>();
  const keyOf = ({ name, stamp }: Pending): string => `${name} ${stamp}`;
  const dueIn = ({ pending, waiting }: Look): Pending[] =>
    [...new Set([...pending, ...(how.triesWaiting ? waiting : [])])].filter((file) => !tried.has(keyOf(file)));

  let look = await lookAt(workspace, folder);
  for (let round = 0; round < how.rounds && dueIn(look).length > 0; round++) {
    const before = new Set(dueIn(look).map(keyOf));
    await waitFor(dueIn(look), how);
    const still = dueIn(await lookAt(workspace, folder)).filter((one) => before.has(keyOf(one)));
    for (const file of await closedOf(still)) {
      const outcome = await takeFile(workspace, folder, file, how);
      if (!outcome) continue;
      taken.push(outcome);
      tried.add(keyOf(file));
    }
    look = await lookAt(workspace, folder);
  }
  return { path: folder.path, fault: look.fault, taken, arriving: dueIn(look).map(({ name }) => name) };
}

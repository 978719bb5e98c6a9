import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, utilityProcess, type UtilityProcess } from 'electron';
import { firstLocalWorkspace } from './first-local.ts';

export const SERVER_ENTRY = join(import.meta.dirname, 'server-process.js');

/** By workspace. Such a process only loads its code, and opens nothing until it is told to. */
const ahead = new Map<string, UtilityProcess>();

/** A process for this workspace's server. */
export function forkServer(id: string): UtilityProcess {
  const waiting = ahead.get(id);
  ahead.delete(id);
  const options = { serviceName: `Portolan server ${id}`, respondToAuthRequestsFromMainProcess: true };
  return waiting ?? utilityProcess.fork(SERVER_ENTRY, [], { ...options, stdio: 'pipe' });
}

/** The first chart waits longest for the server, so that loads while the main process still does. */
export function forkServerAhead(): void {
  const id = firstLocalWorkspace(() => readFileSync(join(app.getPath('userData'), 'settings.json'), 'utf8'));
  if (id === undefined) return;
  const child = forkServer(id);
  ahead.set(id, child);
  child.once('exit', () => ahead.delete(id));
}

export function dropUnclaimedServer(): void {
  for (const child of ahead.values()) if (!child.kill()) child.once('spawn', () => child.kill());
  ahead.clear();
}

import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

function appDataDir(): string {
  if (process.platform === 'win32') return process.env.APPDATA ?? join(homedir(), 'AppData', 'Roaming');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

/** The desktop app's settings and workspaces. For Node only: the renderer never imports this file. */
export function profileDir(): string {
  return process.env.PORTOLAN_PROFILE ? resolve(process.env.PORTOLAN_PROFILE) : join(appDataDir(), 'Portolan');
}

/** The workspace that the desktop app and the command line share unless told otherwise. */
export function defaultDataDir(): string {
  return join(profileDir(), 'workspaces', 'default');
}

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = dirname(dirname(dirname(fileURLToPath(import.meta.url))));

/** The npm package ships built output and no source. */
export const isCheckout = existsSync(join(root, 'cli', 'index.ts'));

export const isRoot = process.getuid?.() === 0;

/** A failure that the user can act on, shown without a stack. */
export class SetupError extends Error {}

/** Standard output belongs to the command. */
export function say(text) {
  process.stderr.write(`portolan: ${text}\n`);
}

export function cacheDir() {
  const { PORTOLAN_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (PORTOLAN_CACHE) return PORTOLAN_CACHE;
  if (process.platform === 'win32' && LOCALAPPDATA) return join(LOCALAPPDATA, 'portolan', 'Cache');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'portolan');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'portolan');
}

export function findOnPath(name) {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, file)).find((path) => existsSync(path));
}

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureBuilt } from './build.js';
import { root } from './environment.js';

export const CLI = join(root, 'out', 'cli', 'index.js');

/** Becomes the `portolan` command, in this process, so that its signals and exit status are the command's own. */
export async function runCli(args) {
  await ensureBuilt(args.includes('serve') ? ['cli', 'renderer'] : ['cli']);
  process.argv = [process.execPath, CLI, ...args];
  await import(pathToFileURL(CLI).href);
}

import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDir, findOnPath, say, SetupError } from './environment.js';
import { onceAcrossProcesses } from './lock.js';
import { runQuietly } from './processes.js';

export const CHANNEL = ['--override-channels', '-c', 'conda-forge'];

export function isCached(name, program, within = cacheDir()) {
  const folder = join(within, name);
  return existsSync(join(folder, program)) && !existsSync(`${folder}.unfinished`);
}

/** Gives the path of a program in the cache folder, which `install(folder)` puts there if it is missing. */
export async function cachedProgram({ name, program, title, advice, install, within = cacheDir() }) {
  const folder = join(within, name);
  await onceAcrossProcesses(
    `${folder}.lock`,
    () => isCached(name, program, within),
    async () => {
      if (!findOnPath('micromamba')) throw new SetupError(`${title} is needed. ${advice}`);
      say(`installing ${title} into ${folder}`);
      // A conda environment cannot be moved once it is made, so a mark beside it tells an interrupted install.
      writeFileSync(`${folder}.unfinished`, '');
      rmSync(folder, { recursive: true, force: true });
      await install(folder);
      rmSync(`${folder}.unfinished`);
    },
  );
  return join(folder, program);
}

export function createEnvironment(folder, spec) {
  return runQuietly('micromamba', ['create', '-y', '-p', folder, ...CHANNEL, spec]);
}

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

/** Whether `download` filled the folder. If it cannot, it says why. */
async function isDownloaded(download, folder) {
  try {
    await download(folder);
    return true;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    rmSync(folder, { recursive: true, force: true });
    return false;
  }
}

/**
 * Gives the path of a program in the cache folder. If it is missing, `download(folder)` takes it from its makers, or
 * else `install(folder)` from conda-forge.
 */
export async function cachedProgram({ name, program, title, advice, download, install, within = cacheDir() }) {
  const folder = join(within, name);
  await onceAcrossProcesses(
    `${folder}.lock`,
    () => isCached(name, program, within),
    async () => {
      const lacking = findOnPath('micromamba') ? undefined : new SetupError(`${title} is needed. ${advice}`);
      if (lacking && !download) throw lacking;
      say(`installing ${title} into ${folder}`);
      // A conda environment cannot be moved once it is made, so a mark beside it tells an interrupted install.
      writeFileSync(`${folder}.unfinished`, '');
      rmSync(folder, { recursive: true, force: true });
      if (!download || !(await isDownloaded(download, folder))) {
        if (lacking) throw lacking;
        say(`taking ${title} from conda-forge`);
        await install(folder);
      }
      rmSync(`${folder}.unfinished`);
    },
  );
  return join(folder, program);
}

export function createEnvironment(folder, spec) {
  return runQuietly('micromamba', ['create', '-y', '-p', folder, ...CHANNEL, spec]);
}

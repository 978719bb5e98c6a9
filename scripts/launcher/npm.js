import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, say, SetupError } from './environment.js';
import { runNpm, StalledError } from './processes.js';

const TRIES = 4;
/** A line for each finished download is the sign of progress. */
const FLAGS = ['--no-audit', '--no-fund', '--loglevel=http'];

/** npm lists its packages by path once an install has ended well. One that was cut short may have left half of a file. */
export function installedPackages() {
  const list = join(root, 'node_modules', '.package-lock.json');
  return existsSync(list) ? JSON.parse(readFileSync(list, 'utf8')).packages : null;
}

/** npm can wait for ever on a download that stops half way. Each try waits twice as long, for a slow line's sake. */
async function retryStalls(args, { silenceMs = 120_000, ...options }) {
  for (let tried = 1; ; tried++) {
    try {
      return await runNpm(args, { ...options, silenceMs: silenceMs * 2 ** (tried - 1) });
    } catch (error) {
      if (!(error instanceof StalledError) || tried === TRIES) throw error;
      say('npm has stalled, and is started again');
    }
  }
}

/** Runs `npm ci` or `npm install`, and downloads only what npm's cache lacks. */
export async function installPackages(args, options = {}) {
  try {
    await retryStalls([...args, ...FLAGS, '--prefer-offline'], options);
  } catch (error) {
    if (!(error instanceof SetupError) || error instanceof StalledError) throw error;
    // The cache's list of a package's versions may be older than the version that is asked for.
    await retryStalls([...args, ...FLAGS, '--prefer-online'], options);
  }
}

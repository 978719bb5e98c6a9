import { dirname } from 'node:path';
import { cachedProgram, createEnvironment } from './conda.js';
import { isRoot } from './environment.js';

/** Gives the folder of PostgreSQL's programs. */
export async function ensurePostgres() {
  if (process.env.PORTOLAN_POSTGRES_BIN) return process.env.PORTOLAN_POSTGRES_BIN;
  const initdb = await cachedProgram({
    name: 'postgresql',
    // It refuses to run as root, and the user that runs it instead cannot enter root's home.
    within: isRoot ? '/var/cache/portolan' : undefined,
    program: process.platform === 'win32' ? 'Library/bin/initdb.exe' : 'bin/initdb',
    title: 'PostgreSQL',
    advice: 'Install micromamba, or name the folder that holds initdb in PORTOLAN_POSTGRES_BIN.',
    install: (folder) => createEnvironment(folder, 'postgresql'),
  });
  return dirname(initdb);
}

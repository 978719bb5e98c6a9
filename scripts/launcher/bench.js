import { join } from 'node:path';
import { ensureBuilt } from './build.js';
import { root } from './environment.js';
import { ensurePostgres } from './postgres.js';
import { runAttached } from './processes.js';

/** `script` is below `bench/`. */
export async function bench(script, args) {
  await ensureBuilt(['cli']);
  const env = { ...process.env, PORTOLAN_POSTGRES_BIN: await ensurePostgres() };
  return runAttached(process.execPath, [join(root, 'bench', script), ...args], { cwd: root, env });
}

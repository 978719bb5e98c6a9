import { join } from 'node:path';
import { ensureDependencies } from './build.js';
import { root } from './environment.js';
import { runAttached } from './processes.js';

export async function bench(args) {
  await ensureDependencies();
  return runAttached(process.execPath, [join(root, 'bench', 'index.ts'), ...args], { cwd: root });
}

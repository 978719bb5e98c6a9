import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './environment.js';
import { onceAcrossProcesses } from './lock.js';

const NOT_BUILT = /\.test\.[jt]sx?$|^testing$/;

/** Changes when a source file is added, removed or saved. It reads no file, so it takes a few milliseconds. */
export function fingerprint(base, paths) {
  const hash = createHash('sha256');
  const visit = (path) => {
    const stats = statSync(join(base, path), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return hash.update(`${path} ${stats?.size} ${stats?.mtimeMs}\n`);
    for (const name of readdirSync(join(base, path)).sort()) if (!NOT_BUILT.test(name)) visit(join(path, name));
  };
  paths.forEach(visit);
  return hash.digest('hex');
}

function readStamp(stamp) {
  try {
    return readFileSync(stamp, 'utf8');
  } catch {
    return null;
  }
}

/** Calls `make` if the sources changed since it last ran to its end. The stamp lies among what it makes. */
export function refresh({ stamp, sources, make, base = root }) {
  const stampFile = join(base, stamp);
  return onceAcrossProcesses(
    join(base, '.cache', 'launcher.lock'),
    () => readStamp(stampFile) === fingerprint(base, sources),
    async () => {
      const before = fingerprint(base, sources);
      rmSync(stampFile, { force: true });
      await make();
      mkdirSync(dirname(stampFile), { recursive: true });
      writeFileSync(stampFile, before);
    },
  );
}

// npm runs this after it has changed the packages. better-sqlite3 ships prebuilt and says `"gypfile": false`, but npm
// leaves that out of the lock. An install from the lock then runs node-gyp, which needs Python and a C++ toolchain.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './launcher/environment.js';

const read = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));
const lock = existsSync(join(root, 'package-lock.json')) ? read('package-lock.json') : { packages: {} };
const unmarked = Object.entries(lock.packages).filter(
  ([path, { gypfile }]) =>
    gypfile !== false && existsSync(join(root, path, 'binding.gyp')) && read(path, 'package.json').gypfile === false,
);
for (const [, entry] of unmarked) entry.gypfile = false;
if (unmarked.length > 0) writeFileSync(join(root, 'package-lock.json'), `${JSON.stringify(lock, null, 2)}\n`);

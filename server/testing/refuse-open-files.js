// Loaded before the command, on Linux. It ends the process if that moves, replaces or deletes a file that it has open,
// which Windows may refuse.
import { readdirSync, readlinkSync } from 'node:fs';
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';

function targetOf(descriptor) {
  try {
    return readlinkSync(`/proc/self/fd/${descriptor}`);
  } catch {
    return '';
  }
}

for (const name of ['rename', 'rm', 'unlink']) {
  const original = fs[name];
  fs[name] = (...args) => {
    const paths = args.filter((arg) => typeof arg === 'string').map((path) => `${resolve(path)}/`);
    const open = readdirSync('/proc/self/fd').map(targetOf);
    const held = open.find((file) => paths.some((path) => `${file}/`.startsWith(path)));
    if (!held) return original(...args);
    console.error(new Error(`${name} of the open file ${held}`));
    process.exit(70);
  };
}
syncBuiltinESMExports();

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Arch } from 'electron-builder';
import { root, say } from '../scripts/launcher/environment.js';
import { installPackages } from '../scripts/launcher/npm.js';

/** npm installs DuckDB's and resvg's binaries only for the machine that it runs on. A build for another needs that one's. */
export default async function beforePack({ electronPlatformName, arch }) {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  const needed = Object.entries(packages).filter(
    ([path, { dev, os, cpu }]) =>
      !dev && os?.includes(electronPlatformName) && cpu?.includes(Arch[arch]) && !path.endsWith('-musl'),
  );
  if (needed.every(([path]) => existsSync(join(root, path, 'package.json')))) return;
  // All at once, since each install removes what an earlier one added.
  const names = needed.map(([path, { version }]) => `${path.split('node_modules/').at(-1)}@${version}`);
  say(`installing ${names.join(' ')}`);
  await installPackages(['install', '--no-save', '--force', '--ignore-scripts', '--include=dev', ...names]);
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Arch } from 'electron-builder';
import { root, say } from '../scripts/launcher/environment.js';
import { installedPackages, installPackages } from '../scripts/launcher/npm.js';

/** npm installs DuckDB's binary only for the machine that it runs on. A build for another needs that one's. */
export default async function beforePack({ electronPlatformName, arch }) {
  const name = `@duckdb/node-bindings-${electronPlatformName}-${Arch[arch]}`;
  if (installedPackages()?.[`node_modules/${name}`]) return;
  const { version } = JSON.parse(readFileSync(join(root, 'node_modules/@duckdb/node-bindings/package.json'), 'utf8'));
  say(`installing ${name}`);
  await installPackages(['install', '--no-save', '--force', '--ignore-scripts', `${name}@${version}`]);
}

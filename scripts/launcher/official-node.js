import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { download } from './download.js';
import { SetupError } from './environment.js';
import { runQuietly } from './processes.js';

/** The variables of node-gyp and of nvm. */
function mirror() {
  const { NODEJS_ORG_MIRROR, NVM_NODEJS_ORG_MIRROR } = process.env;
  return (NODEJS_ORG_MIRROR || NVM_NODEJS_ORG_MIRROR || 'https://nodejs.org/dist').replace(/\/+$/, '');
}

/** Puts the latest release of a major version in `folder`: `bin/node`, or on Windows `node.exe`. */
export async function installOfficialNode(folder, major, { platform, arch } = process) {
  mkdirSync(folder, { recursive: true });
  const fetched = join(folder, 'download');
  await download(`${mirror()}/latest-v${major}.x/SHASUMS256.txt`, fetched);
  const sums = readFileSync(fetched, 'utf8');
  const version = new RegExp(String.raw` node-(v${major}\.\d+\.\d+)`).exec(sums)?.[1];
  // Windows has the bare program, so nothing need be unpacked there.
  const name = platform === 'win32' ? `win-${arch}/node.exe` : `node-${version}-${platform}-${arch}.tar.gz`;
  const [sum] = sums.split('\n').flatMap((line) => (line.trim().endsWith(` ${name}`) ? [line.slice(0, 64)] : []));
  if (!version || !sum)
    throw new SetupError(`${new URL(mirror()).origin} lists no Node ${major} for ${platform} on ${arch}.`);

  await download(`${mirror()}/${version}/${name}`, fetched);
  if (createHash('sha256').update(readFileSync(fetched)).digest('hex') !== sum) {
    throw new SetupError(`The download of ${name} does not have its published checksum.`);
  }
  if (platform === 'win32') return renameSync(fetched, join(folder, 'node.exe'));
  await runQuietly('tar', ['-xzf', 'download', '--strip-components=1', '--no-same-owner'], { cwd: folder });
  rmSync(fetched);
  // It needs a newer glibc than some systems have, and conda-forge's may still run there.
  await runQuietly(join(folder, 'bin', 'node'), ['--version']);
}

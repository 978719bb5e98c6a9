import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDir, findOnPath, isRoot, say } from './environment.js';
import { onceAcrossProcesses } from './lock.js';
import { runQuietly } from './processes.js';

const outputOf = (command, ...args) => spawnSync(command, args, { encoding: 'utf8' }).stdout ?? '';

/** Debian's package for each thing. The thing itself is looked for, as other systems name their packages otherwise. */
const LIBRARIES = {
  'libgtk-3-0': 'libgtk-3.so.0',
  libnss3: 'libnss3.so',
  libasound2: 'libasound.so.2',
  libgbm1: 'libgbm.so.1',
  'libsecret-1-0': 'libsecret-1.so.0',
};
const TEST_PROGRAMS = {
  xvfb: 'Xvfb',
  xauth: 'xauth',
  'gnome-keyring': 'gnome-keyring-daemon',
  'dbus-x11': 'dbus-launch',
  xdotool: 'xdotool',
  'python3-aiosmtpd': 'aiosmtpd',
  openssl: 'openssl',
  'chromium-headless-shell': 'chromium-headless-shell',
};

function missingPackages(forTests) {
  const libraries = outputOf(existsSync('/sbin/ldconfig') ? '/sbin/ldconfig' : 'ldconfig', '-p');
  return [
    ...Object.keys(LIBRARIES).filter((name) => !libraries.includes(LIBRARIES[name])),
    ...(outputOf('fc-list', ':lang=zh', 'family') ? [] : ['fonts-noto-cjk']),
    ...Object.keys(forTests ? TEST_PROGRAMS : {}).filter((name) => !findOnPath(TEST_PROGRAMS[name])),
  ];
}

/** Installs what Electron, and the tests, need of a Linux system. Without the right to, it prints the command. */
export async function ensureSystemPackages({ forTests }) {
  if (process.platform !== 'linux') return;
  const missing = missingPackages(forTests);
  if (missing.length === 0) return;
  if (!isRoot || !findOnPath('apt-get')) {
    return say(`some system packages are missing. On Debian: sudo apt-get install ${missing.join(' ')}`);
  }
  const apt = (...args) =>
    runQuietly('apt-get', ['-o', 'DPkg::Lock::Timeout=120', ...args], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  await onceAcrossProcesses(
    join(cacheDir(), 'apt.lock'),
    () => missingPackages(forTests).length === 0,
    async () => {
      say(`installing ${missing.join(' ')}`);
      // One dead source fails the update, and the packages may well come from another.
      await apt('update').catch((error) => say(error.message));
      await apt('install', '-y', '--no-install-recommends', 'fontconfig', ...missing);
    },
  );
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isCheckout, root, say } from './environment.js';
import { refresh } from './fingerprint.js';
import { installedPackages, installPackages } from './npm.js';
import { binOf, runQuietly } from './processes.js';

const SHARED = ['contract', 'presentation', 'package.json', 'package-lock.json', 'tsconfig.json', 'bundled.config.ts'];

const TARGETS = {
  cli: {
    output: 'out/cli',
    sources: ['cli', 'engine', 'server', 'simulators', 'vite.cli.config.ts'],
    command: ['vite', 'build', '--config', 'vite.cli.config.ts'],
  },
  renderer: { output: 'out/renderer', sources: ['renderer', 'vite.config.ts'], command: ['vite', 'build'] },
  desktop: {
    output: 'out/main',
    sources: ['electron', 'preload', 'engine', 'server', 'simulators', 'resources', 'electron.vite.config.ts'],
    command: ['electron-vite', 'build', '--ignoreConfigWarning'],
  },
};
export const ALL_TARGETS = Object.keys(TARGETS);

/** npm lists what it installed, so an install made by hand is not made again. */
function installedAsLocked() {
  const installed = installedPackages();
  if (!installed) return false;
  const lock = join(root, 'package-lock.json');
  const locked = existsSync(lock) ? JSON.parse(readFileSync(lock, 'utf8')).packages : null;
  return Object.entries(locked ?? {}).every(
    ([path, entry]) => !path || entry.optional || installed[path]?.version === entry.version,
  );
}

export async function ensureDependencies() {
  await refresh({
    stamp: 'node_modules/.portolan-stamp',
    sources: ['package-lock.json'],
    async make() {
      if (installedAsLocked()) return;
      say('installing the npm packages');
      // Every native module ships prebuilt, so no package's script is needed.
      await installPackages(['ci', '--include=dev', '--ignore-scripts'], {
        env: { ...process.env, PORTOLAN_SKIP_PREPARE: '1' },
      });
    },
  });
}

export async function ensureBuilt(names) {
  if (!isCheckout) return;
  await ensureDependencies();
  for (const name of names) {
    const { output, sources, command } = TARGETS[name];
    const [tool, ...args] = command;
    await refresh({
      stamp: `${output}/.stamp`,
      sources: [...sources, ...SHARED],
      async make() {
        say(`building ${output}`);
        await runQuietly(process.execPath, [binOf(tool), ...args], { env: { ...process.env, NODE_ENV: 'production' } });
      },
    });
  }
}

// Behind every npm script. It runs on Node 20, and installs and builds whatever is missing or stale.
import { resolve } from 'node:path';
import { root } from './launcher/environment.js';
import { launch } from './launcher/node.js';

const [task, ...args] = process.argv.slice(2);

const TASKS = {
  cli: async () => (await import('./launcher/cli.js')).runCli(args),
  start: async () => (await import('./launcher/start.js')).start(args),
  dev: async () => (await import('./launcher/start.js')).develop(args),
  test: async () => (await import('./launcher/test.js')).test(args),
  bench: async () => (await import('./launcher/bench.js')).bench('index.ts', args),
  'bench:load': async () => (await import('./launcher/bench.js')).bench('cluster/index.ts', ['load', ...args]),
  'bench:faults': async () => (await import('./launcher/bench.js')).bench('cluster/index.ts', ['faults', ...args]),
  package: async () => (await import('./launcher/package.js')).packageApp(args),
  prepare: async () => (await import('./launcher/build.js')).ensureBuilt(['cli', 'renderer']),
  async build() {
    const { ensureBuilt, ALL_TARGETS } = await import('./launcher/build.js');
    await ensureBuilt(args.length > 0 ? args : ALL_TARGETS);
  },
};

/** npm also calls `prepare` after installing a checkout's packages, where nothing need be built yet. */
function isPlainInstall() {
  const { PORTOLAN_SKIP_PREPARE, npm_command, npm_config_local_prefix, npm_config_global } = process.env;
  const inOwnFolder = resolve(npm_config_local_prefix ?? '') === root && !npm_config_global;
  return Boolean(PORTOLAN_SKIP_PREPARE) || (inOwnFolder && !['pack', 'publish'].includes(npm_command));
}

if (task !== 'prepare' || !isPlainInstall()) {
  await launch(() => {
    // npm starts a script in the package's folder, but the user's relative paths mean their own.
    if (process.env.npm_lifecycle_event === task && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
    return TASKS[task]();
  });
}

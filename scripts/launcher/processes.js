import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { root, SetupError } from './environment.js';

const IS_WINDOWS = process.platform === 'win32';
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', ...(IS_WINDOWS ? ['SIGBREAK'] : [])];

/**
 * Waits for a child and hands it our signals meanwhile. If one of those ends it, it ends this process too. So does any
 * that comes during a step of the set-up, however that ends.
 */
export async function waitFor(child, { isStep = false } = {}) {
  const received = new Set();
  const forward = (signal) => {
    received.add(signal);
    // A Windows console tells the child itself, and `kill` would end it there with no time to clean up.
    if (!IS_WINDOWS) child.kill(signal);
  };
  for (const signal of SIGNALS) process.on(signal, forward);
  const [code, signal] = await once(child, 'close').finally(() => {
    for (const name of SIGNALS) process.off(name, forward);
  });
  const ending = [...received].find((own) => isStep || own === signal);
  if (ending && IS_WINDOWS) process.exit(128 + constants.signals[ending]);
  if (ending) process.kill(process.pid, ending);
  return code ?? 128 + constants.signals[signal];
}

/** Runs a program in the user's terminal, and gives its exit status. */
export function runAttached(command, args, options = {}) {
  return waitFor(spawn(command, args, { stdio: 'inherit', ...options }));
}

export class StalledError extends SetupError {}

/** Kills a child that prints nothing for `ms`. Gives a function that tells whether it came to that. */
function killWhenSilent(child, ms) {
  const streams = [child.stdout, child.stderr];
  let killed = false;
  const timer = setTimeout(() => {
    killed = true;
    child.kill('SIGKILL');
    // Its own children may keep the pipes open.
    for (const stream of streams) stream.destroy();
  }, ms);
  for (const stream of streams) stream.on('data', () => timer.refresh());
  child.once('close', () => clearTimeout(timer));
  return () => killed;
}

/** Runs a step of the set-up and gives its standard output. Its chatter is shown only if it fails. */
export async function runQuietly(command, args, { silenceMs, ...options } = {}) {
  const child = spawn(command, args, { cwd: root, stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let stdout = '';
  let everything = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (everything += chunk));
  const hasStalled = silenceMs ? killWhenSilent(child, silenceMs) : () => false;
  const status = await waitFor(child, { isStep: true }).catch((error) => {
    throw new SetupError(`Cannot run ${command}: ${error.message}`);
  });
  const line = [command, ...args].join(' ');
  if (hasStalled()) throw new StalledError(`${line} made no progress for ${silenceMs / 1000} s.`);
  if (status !== 0) throw new SetupError(`${line} failed:\n${everything.trim().slice(-6000)}`);
  return stdout;
}

/** The script behind a package's command. Running it with Node needs no shell, on any system. */
export function binOf(packageName, command = packageName) {
  const folder = join(root, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return join(folder, typeof bin === 'string' ? bin : bin[command]);
}

export function runNpm(args, options = {}) {
  const npm = process.env.npm_execpath;
  if (npm?.endsWith('npm-cli.js')) return runQuietly(process.execPath, [npm, ...args], options);
  return runQuietly('npm', args, { shell: IS_WINDOWS, ...options });
}

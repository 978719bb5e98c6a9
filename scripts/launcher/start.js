import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ensureBuilt, ensureDependencies } from './build.js';
import { CLI } from './cli.js';
import { electronEnvironment, ensureElectron } from './electron.js';
import { hasDisplay, isRoot, root, say, SetupError } from './environment.js';
import { binOf, runAttached, runQuietly, waitFor } from './processes.js';
import { refuseUnstartable, SANDBOX_ARGS } from './sandbox.js';
import { ensureSystemPackages } from './system-packages.js';

async function prepareElectron(args) {
  if (!hasDisplay()) throw new SetupError('There is no display.');
  await ensureSystemPackages({ forTests: false });
  const electron = await ensureElectron();
  if (isRoot) say('running as root, for whom Chromium has no sandbox');
  refuseUnstartable(electron, [...SANDBOX_ARGS, ...args], electronEnvironment());
  return electron;
}

async function serveBrowserEdition() {
  await ensureBuilt(['cli', 'renderer']);
  const server = spawn(process.execPath, [CLI, 'serve', '--port', process.env.PORT ?? '0', '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const announce = async (line) => {
    const { url, error } = JSON.parse(line);
    if (error) return say(error.message);
    const { path } = JSON.parse(await runQuietly(process.execPath, [CLI, 'login-link', 'owner', '--json']));
    console.log(`Portolan runs at ${url}. Sign in with this link, which works once:\n${new URL(path, url).href}`);
  };
  createInterface(server.stdout).once('line', (line) => announce(line).catch((error) => say(error.message)));
  return waitFor(server);
}

export async function start(args) {
  await ensureDependencies();
  let electron;
  try {
    electron = await prepareElectron(args);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(`${error.message}${error.message.includes('\n') ? '\n' : ' '}Serving the browser edition instead.`);
    return serveBrowserEdition();
  }
  await ensureBuilt(['desktop', 'renderer']);
  return runAttached(electron.program, [root, ...SANDBOX_ARGS, ...args], { env: electronEnvironment() });
}

export async function develop(args) {
  await ensureDependencies();
  const { program } = await prepareElectron(args);
  return runAttached(process.execPath, [binOf('electron-vite'), 'dev', '--watch', '--', ...SANDBOX_ARGS, ...args], {
    cwd: root,
    env: electronEnvironment({ ELECTRON_EXEC_PATH: program }),
  });
}

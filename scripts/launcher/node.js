import { spawn } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { cachedProgram, createEnvironment } from './conda.js';
import { say, SetupError } from './environment.js';
import { installOfficialNode } from './official-node.js';
import { waitFor } from './processes.js';

const NODE_MAJOR = 24;
const RELAUNCHED = 'PORTOLAN_RELAUNCHED';

async function relaunchOnNewerNode() {
  const node = await cachedProgram({
    name: `node-${NODE_MAJOR}`,
    program: process.platform === 'win32' ? 'node.exe' : 'bin/node',
    title: `Node ${NODE_MAJOR}`,
    advice: `This is Node ${process.versions.node}. Install a newer one, or name a mirror of its downloads in NODEJS_ORG_MIRROR.`,
    download: (folder) => installOfficialNode(folder, NODE_MAJOR),
    install: (folder) => createEnvironment(folder, `nodejs=${NODE_MAJOR}`),
  });
  // Set in place, since Windows may spell it `Path`, and a copy would then hold both.
  process.env.PATH = dirname(node) + delimiter + process.env.PATH;
  const env = { ...process.env, [RELAUNCHED]: '1' };
  return waitFor(spawn(node, process.argv.slice(1), { env, stdio: ['inherit', 'inherit', 'inherit', 'ipc'] }));
}

/** SIGKILL cannot be passed on. The channel to the first process closes when that is killed, and this one follows. */
function shareFateWithParent() {
  if (!process.env[RELAUNCHED]) return;
  Reflect.deleteProperty(process.env, RELAUNCHED);
  process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel?.unref();
}

/** Runs `main` on a recent Node: this process, or the same script started again. A number it gives is the exit status. */
export async function launch(main) {
  try {
    const isRecent = Number.parseInt(process.versions.node) >= NODE_MAJOR;
    if (isRecent) shareFateWithParent();
    const status = await (isRecent ? main() : relaunchOnNewerNode());
    if (typeof status === 'number') process.exitCode = status;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}

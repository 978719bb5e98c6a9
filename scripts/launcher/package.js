import { ensureBuilt } from './build.js';
import { ensureElectron } from './electron.js';
import { root, SetupError } from './environment.js';
import { binOf, runAttached } from './processes.js';

/** Makes electron-builder pack the Electron that is already here, unless that is the release it would fetch itself. */
export function electronArgs({ folder, version }) {
  return folder.startsWith(root) ? [] : [`-c.electronDist=${folder}`, `-c.electronVersion=${version}`];
}

/** Whoever can change the feed on its way can run a program on every user's computer. */
export function feedArgs(feed) {
  if (!feed) return [];
  const url = URL.parse(feed);
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && url.hostname === '127.0.0.1')) {
    throw new SetupError(`PORTOLAN_UPDATE_FEED must be an https address, and is "${feed}".`);
  }
  return ['-c.publish.provider=generic', `-c.publish.url=${url.href}`];
}

export async function packageApp(args) {
  const feed = feedArgs(process.env.PORTOLAN_UPDATE_FEED);
  await ensureBuilt(['desktop', 'renderer']);
  const builder = [binOf('electron-builder'), '--publish=never', ...electronArgs(await ensureElectron()), ...feed];
  // A workflow passes an unset secret as an empty variable, which electron-builder would read as a certificate's path.
  const env = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value));
  return runAttached(process.execPath, [...builder, ...args], { cwd: root, env });
}

import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { isRoot, SetupError } from './environment.js';

/** Chromium refuses to start its sandbox as root. */
export const SANDBOX_ARGS = isRoot ? ['--no-sandbox'] : [];

const quoted = (path) => `'${path.replaceAll("'", String.raw`'\''`)}'`;

/**
 * Chromium's sandbox needs user namespaces, which Ubuntu restricts since 23.10, or else a helper that root owns.
 * AppArmor decides program by program, so only Electron itself can tell. It sets the sandbox up even for `--version`.
 */
export function refuseUnstartable({ folder, program }, args, env) {
  if (process.platform !== 'linux') return;
  const sandboxArgs = args.filter((arg) => arg === '--no-sandbox');
  const { status, stderr } = spawnSync(program, ['--version', ...sandboxArgs], {
    env,
    encoding: 'utf8',
    timeout: 30_000,
  });
  if (status === 0) return;
  const library = /error while loading shared libraries: ([^:]+)/.exec(stderr)?.[1];
  if (library) throw new SetupError(`The desktop app needs the system library ${library}.`);
  if (!/FATAL.*(sandbox|zygote_host|credentials\.cc)/i.test(stderr)) return;
  const helper = quoted(join(folder, 'chrome-sandbox'));
  throw new SetupError(
    "This system denies Chromium's sandbox, without which the desktop app is not started. To allow it, run once:\n" +
      `  sudo chown root:root ${helper} && sudo chmod 4755 ${helper}`,
  );
}

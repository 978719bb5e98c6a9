import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

async function firstLine(child) {
  const failure = once(child, 'exit').then(([status]) => {
    throw new Error(`${child.spawnfile} ended with status ${status}`);
  });
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), failure]);
  return line;
}

/**
 * Starts a screen, a session bus and an unlocked keyring that belong to this run alone, so that no test touches the
 * developer's own. Gives the variables that lead to them.
 */
export async function startVirtualDesktop() {
  const home = mkdtempSync(join(tmpdir(), 'portolan-desktop-'));
  const env = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home };
  const children = [];
  const start = (command, ...args) => {
    const child = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
    children.unshift(child);
    return child;
  };

  const screen = start('Xvfb', '-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset');
  env.DISPLAY = `:${await firstLine(screen)}`;
  env.DBUS_SESSION_BUS_ADDRESS = await firstLine(start('dbus-daemon', '--session', '--nofork', '--print-address'));
  start('gnome-keyring-daemon', '--foreground', '--unlock', '--components=secrets').stdin.end('test');

  return {
    env: { DISPLAY: env.DISPLAY, WAYLAND_DISPLAY: '', DBUS_SESSION_BUS_ADDRESS: env.DBUS_SESSION_BUS_ADDRESS },
    async stop() {
      for (const child of children) if (child.kill()) await once(child, 'exit');
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

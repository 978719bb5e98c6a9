import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';

export const ROOT = join(import.meta.dirname, '..', '..');
const CLI = join(ROOT, 'out', 'cli', 'index.js');

/** A real customs file, or `undefined` where the collection is absent. */
export function sampleFile(name: string) {
  const path = join(ROOT, '..', 'shared', 'samples', name);
  return existsSync(path) ? path : undefined;
}

export function makeFolder() {
  const path = mkdtempSync(join(tmpdir(), 'portolan-e2e-'));
  return { path, remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }) };
}

/** Runs the built `portolan` command on a workspace and gives its JSON. */
export async function portolan(dataDir: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, ...args, '--data', dataDir, '--json']);
  return JSON.parse(stdout);
}

export type Platform = Awaited<ReturnType<typeof startPlatform>>;

/** Runs `portolan serve` on a workspace. */
export async function startPlatform(dataDir: string, port = 0, env = {}) {
  const server = spawn(process.execPath, [CLI, 'serve', '--port', String(port), '--data', dataDir, '--json'], {
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, ...env },
  });
  let log = '';
  server.stderr.on('data', (chunk) => (log += chunk));
  const exited = once(server, 'close');
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), exited.then(() => ['{}'])]);
  const { url }: { url?: string } = JSON.parse(line);
  if (!url) throw new Error(`portolan serve did not start: ${line}\n${log}`);

  const loginLink = async (user: string) => new URL((await portolan(dataDir, 'login-link', user)).path, url).href;
  return {
    url: new URL(url).origin,
    dataDir,
    cli: (...args: string[]) => portolan(dataDir, ...args),
    loginLink,
    async signIn(page: Page, user: string) {
      await page.goto(await loginLink(user));
      await page.waitForURL(({ pathname }) => !pathname.endsWith('/set-token'));
    },
    async stop() {
      server.kill();
      await exited;
    },
  };
}

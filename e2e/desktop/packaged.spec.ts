import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from '@playwright/test';
import { desktopCommand, makeFolder, ROOT } from '../support/index.ts';
import {
  command,
  expect,
  exportRecords,
  listen,
  readRecords,
  run,
  sidebarLink,
  statusBar,
  test,
  TWO_RECORDS,
} from './helpers.ts';

const NEW_RELEASE = '#!/bin/sh\n# Stands in for the AppImage of a later release.\n';
const FEED = {
  '/Portolan-99.0.0.AppImage': NEW_RELEASE,
  '/latest-linux.yml': JSON.stringify({
    version: '99.0.0',
    files: [{ url: 'Portolan-99.0.0.AppImage', sha512: hash('sha512', NEW_RELEASE, 'base64') }],
  }),
};

test.skip(process.platform !== 'linux', 'The packaged app is driven through X11');

let built: ReturnType<typeof makeFolder>;
let program: string;

test.beforeAll(async () => {
  test.setTimeout(400_000);
  const feed = createServer(({ url }, response) => response.end(FEED[url.replace(/\?.*/, '')]));
  const env = { ...process.env, PORTOLAN_UPDATE_FEED: `http://127.0.0.1:${await listen(feed)}` };
  built = makeFolder();
  const args = ['package', '--linux', 'dir', `-c.directories.output=${built.path}`];
  await run(process.execPath, [join(ROOT, 'scripts', 'run.js'), ...args], { env });
  renameSync(join(built.path, 'linux-unpacked'), join(built.path, 'My 程序'));
  program = join(built.path, 'My 程序', 'portolan-desktop');
});
test.afterAll(() => built.remove());

/** The fuses shut out Playwright's way into the main process, so only the pages are reached, as in a browser. */
async function startPackaged(home: string, files: string[], variables = {}) {
  const { args, env } = desktopCommand(join(home, 'profile'), {
    args: ['--remote-debugging-port=0', ...files],
    env: { HOME: home, XDG_CACHE_HOME: join(home, 'cache'), XDG_CONFIG_HOME: home, ...variables },
  });
  const child = spawn(program, args.slice(1), { cwd: home, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  const address = await new Promise<string>((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => /ws:\S+/.test(line) && resolve(/ws:\S+/.exec(line)[0]));
    void exited.then(([status]) => reject(new Error(`The packaged app ended with status ${status}`)));
  });
  const browser = await chromium.connectOverCDP(address);
  return {
    exited,
    async pageAt(path: string) {
      const pages = () => browser.contexts().flatMap((context) => context.pages());
      const find = () => pages().find((page) => page.url().startsWith(`app://portolan${path}`));
      await expect.poll(find).toBeDefined();
      return find();
    },
    async [Symbol.asyncDispose]() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}

/** Accepts the name that the system's dialog offers. The dialog drops keys until it has read its folder. */
async function acceptSaveDialog(folder: string) {
  const saved = () => readdirSync(folder).find((name) => name.endsWith('.xlsx'));
  await expect(async () => {
    await run('xdotool', ['search', '--onlyvisible', '--name', '^Save File$', 'windowfocus'])
      .then(() => run('xdotool', ['key', 'alt+s']))
      .catch(() => undefined);
    expect(saved()).toBeDefined();
  }).toPass({ timeout: 60_000 });
  return join(folder, saved());
}

test('the packaged app, moved elsewhere, imports a file, draws a chart and exports a workbook', async ({ folder }) => {
  writeFileSync(join(folder, 'coffee.csv'), TWO_RECORDS);
  writeFileSync(join(folder, 'user-dirs.dirs'), `XDG_DOWNLOAD_DIR="${folder}"\n`);
  await using app = await startPackaged(folder, ['coffee.csv']);
  const page = await app.pageAt('/my-database/import');
  await page.getByRole('button', { name: 'Import 2 records' }).click();
  await expect(statusBar(page)).toContainText('2 records');
  await sidebarLink(page, 'Countries').click();
  await expect(page.locator('.choroplethlocation')).toHaveCount(2);

  await sidebarLink(page, 'Trade details').click();
  const [workbook] = await Promise.all([acceptSaveDialog(folder), exportRecords(page)]);
  expect((await readRecords(workbook)).map((record) => record['Value (USD)']).sort()).toEqual([2600.25, 4200.5]);
});

test('the packaged app keeps a sign-in in the keychain', async ({ folder, samplePlatform }) => {
  const address = await samplePlatform.loginLink('admin');
  for (const isFirstStart of [true, false]) {
    await using app = await startPackaged(folder, []);
    const start = await app.pageAt('/my-database');
    if (isFirstStart) {
      await start.getByText('Welcome to Portolan').waitFor();
      await Promise.all([start.waitForEvent('close'), command(start, 'connectPlatform', { address }).catch(() => {})]);
    }
    const page = await app.pageAt('/my-database');
    await expect(statusBar(page)).toContainText('20,000 records');
    await Promise.all([app.exited, command(page, 'runAction', { action: 'quit' }).catch(() => {})]);
  }
});

test('the packaged app fetches an update from its feed, and installs it on quitting', async ({ folder }) => {
  mkdirSync(join(folder, 'apps'));
  const installed = join(folder, 'apps', 'Portolan.AppImage');
  writeFileSync(installed, 'The present release');
  await using app = await startPackaged(folder, [], { APPIMAGE: installed });
  const page = await app.pageAt('/my-database');
  await expect(page.getByText('Portolan 99.0.0 will be installed when you quit')).toBeVisible();
  await Promise.all([app.exited, command(page, 'runAction', { action: 'quit' }).catch(() => {})]);
  expect(readFileSync(installed, 'utf8')).toBe(NEW_RELEASE);
});

test('the packaged program has its fuses set', async () => {
  const wire = await getCurrentFuseWire(program);
  const isOn = (name: string) => String.fromCharCode(wire[FuseV1Options[name]]) === '1';
  const on = ['EnableCookieEncryption', 'OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'];
  const off = [
    'RunAsNode',
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ];
  expect([...on, ...off].filter(isOn)).toEqual(on);
});

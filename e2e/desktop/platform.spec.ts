import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { faults } from '../../electron/testing/relay.ts';
import { ROOT, type DesktopApp } from '../support/index.ts';
import {
  command,
  expect,
  exportRecords,
  notLoopback,
  sidebarLink,
  statusBar,
  test,
  watchShell,
  windowsOf,
} from './helpers.ts';

const ALL = '20,000 records';
const FLOWS = ['Import', 'Export'];

/** What the keychain holds for this platform, asked of the keychain itself. */
async function keychainEntries({ electron }: DesktopApp, origin: string) {
  const found = await electron.evaluate(
    (_electron, from) => process.getBuiltinModule('module').createRequire(from)('keytar').findCredentials('Portolan'),
    join(ROOT, 'package.json'),
  );
  return found.filter(({ account }) => account.startsWith(`${origin} `)).map(({ password }) => JSON.parse(password));
}

function filesHolding(folder: string, secret: string) {
  const forms = [Buffer.from(secret), Buffer.from(secret, 'utf16le')];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => forms.some((form) => readFileSync(path).includes(form)));
}

/** Records what the taskbar and the notification centre are told, since the tests' desktop has neither. */
async function watchFeedback({ electron }: DesktopApp) {
  await electron.evaluate(({ BrowserWindow, Notification }) => {
    const feedback = (globalThis.feedback = { taskbar: null, notifications: [] });
    BrowserWindow.prototype.setProgressBar = (progress) => void (feedback.taskbar = progress);
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      feedback.notifications.push(this.body);
    };
  });
  return () => electron.evaluate(() => globalThis.feedback);
}

test('the sign-in survives a restart in the keychain alone, and signing out ends it in every window', async ({
  launch,
  signIn,
  relay,
  samplePlatform,
}) => {
  const first = await launch();
  const page = await signIn(first);
  const code = new URL(await samplePlatform.loginLink('admin')).searchParams.get('code');
  const seenByPage = await page.evaluate(async (code) => {
    const headers = { 'content-type': 'application/json' };
    const answer = await fetch('/api/auth/setToken', { method: 'POST', headers, body: JSON.stringify({ code }) });
    return [
      await answer.text(),
      JSON.stringify([[...answer.headers], localStorage, sessionStorage, document.cookie, window.portolan]),
    ];
  }, code);
  expect(JSON.parse(seenByPage[0]).data).toEqual({ expires_in: 720 });
  await expect.poll(() => relay.tokens.size).toBe(2);
  const token = [...relay.tokens].at(-1);
  await expect.poll(() => keychainEntries(first, relay.url)).toMatchObject([{ token, expiresAt: expect.any(Number) }]);
  await first.close();
  for (const secret of relay.tokens) {
    expect(seenByPage.join()).not.toContain(secret);
    expect(filesHolding(first.profile, secret)).toEqual([]);
  }
  expect(filesHolding(first.profile, relay.url)).not.toEqual([]);

  const app = await launch();
  const [restored] = await windowsOf(app, 1);
  await expect(statusBar(restored)).toContainText(ALL);
  const other = await app.windowAfter(() => sidebarLink(restored, 'Traders').click({ button: 'middle' }));
  await expect(statusBar(other)).toContainText(ALL);
  await restored.getByRole('button', { name: 'admin (fictional)' }).click();
  await restored.getByRole('menuitem', { name: 'Sign out' }).click();
  for (const one of [restored, other]) await expect(one).toHaveURL(/sign-in$/);
  await expect.poll(() => keychainEntries(app, relay.url)).toEqual([]);
  expect(await other.evaluate(() => localStorage.getItem('portolan.lastDataset'))).toBeNull();

  await test.step('signing in reaches the other window, which returns to its own page', async () => {
    await restored.getByRole('tab', { name: 'Link' }).click();
    await restored.getByLabel('Login link').fill(await samplePlatform.loginLink('buyer'));
    await restored.keyboard.press('Enter');
    await expect(other.getByRole('button', { name: 'buyer (fictional)' })).toBeVisible();
    await expect(other).toHaveURL(/\/trader$/);
    await expect(statusBar(other)).toContainText('records');
    await expect(statusBar(other)).not.toContainText(ALL);
  });

  await test.step('a token that the platform refuses is dropped', async () => {
    const headers = { authorization: `Bearer ${[...relay.tokens].at(-1)}` };
    await fetch(`${samplePlatform.url}/api/auth/logout`, { method: 'DELETE', headers });
    for (const one of [restored, other]) await expect(one).toHaveURL(/sign-in$/);
    await expect.poll(() => keychainEntries(app, relay.url)).toEqual([]);
  });
});

test('with no keychain it says so; an outage is shown and ends by itself; workspaces share nothing @long', async ({
  launch,
  signIn,
  relay,
  folder,
  platform,
}) => {
  test.skip(process.platform !== 'linux', 'Only Linux can be without a keychain');
  const app = await launch({ env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(folder, 'no-bus')}` } });
  const page = await signIn(app);
  await expect(page.getByText('No keychain is available')).toBeVisible();

  relay.setDown(true);
  await expect(page.getByText('The platform is out of reach')).toBeVisible();
  await sidebarLink(page, 'Countries').click();
  await expect(page.locator('.state-failed').first()).toContainText('Cannot reach');
  relay.setDown(false);
  await expect(page.locator('.chart').first()).toBeVisible();
  await expect(page.getByText('The platform is out of reach')).toBeHidden();
  await expect(page.locator('.state-failed')).toHaveCount(0);

  await page.evaluate(() => localStorage.setItem('mark', 'first'));
  await app.menu(page, 'connect');
  const address = page.getByLabel('Address or login link');
  await address.fill(notLoopback(platform.url));
  await address.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('is not encrypted');
  await address.fill(platform.url);
  const second = await app.windowAfter(() => address.press('Enter'));
  await expect(second).toHaveURL(/sign-in$/);
  expect(await second.evaluate(() => localStorage.getItem('mark'))).toBeNull();
  await expect(statusBar(page)).toContainText(ALL);
});

test('a new filter closes the calls that it replaces, all the way to the platform', async ({
  launch,
  signIn,
  relay,
}) => {
  const page = await signIn(await launch());
  await sidebarLink(page, 'Traders').click();
  await expect(page.locator('.chart').first()).toBeVisible();
  relay.ignoredPath = '/statistics/query';
  // The view opens on one of the flows, and choosing that one again would ask nothing.
  const [opened, other] = (await page.getByRole('radio', { name: 'Import' }).isChecked()) ? FLOWS : FLOWS.toReversed();
  await page.getByRole('radio', { name: other }).click();
  await expect.poll(() => relay.waiting.size).toBeGreaterThan(0);

  relay.ignoredPath = undefined;
  await page.getByRole('radio', { name: opened }).click();
  // Well before the app's own limit on a call would close them.
  await expect.poll(() => relay.waiting.size, { timeout: 30_000 }).toBe(0);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('an export that is cut resumes and matches, a canceled one leaves no file, and quitting asks first', async ({
  launch,
  signIn,
  relay,
  folder,
  samplePlatform,
}) => {
  const app = await launch();
  const page = await signIn(app);
  const shellCalls = await watchShell(app);
  const feedback = await watchFeedback(app);
  const saved = join(folder, 'saved');
  mkdirSync(saved);
  const other = await app.windowAfter(() => sidebarLink(page, 'Trade details').click({ button: 'middle' }));

  const { promise: isClosed, resolve: closed } = Promise.withResolvers();
  relay.faults.push((body, response) => void isClosed.then(() => faults.cutAtHalf(body, response)));
  await app.answerSaveDialog(join(saved, 'whole'));
  await exportRecords(other, 'CSV');
  await page.getByRole('button', { name: 'Downloads' }).click();
  const whole = page.getByRole('listitem', { name: 'whole.csv' });
  await expect(whole).toBeVisible();
  closed(await other.close());
  await expect(whole).toContainText(ALL);
  expect(relay.ranges).toEqual([undefined, expect.stringMatching(/^bytes=[1-9]\d+-$/)]);
  const onServer = readdirSync(join(samplePlatform.dataDir, 'exports')).map((name) =>
    hash('sha256', readFileSync(join(samplePlatform.dataDir, 'exports', name))),
  );
  expect(onServer).toContain(hash('sha256', readFileSync(join(saved, 'whole.csv'))));
  await expect.poll(feedback).toEqual({ taskbar: -1, notifications: ['Saved whole.csv'] });
  await whole.getByRole('button', { name: 'Open' }).click();
  await whole.getByRole('button', { name: 'Show in folder' }).click();
  await expect.poll(shellCalls).toEqual([
    ['openPath', join(saved, 'whole.csv')],
    ['showItemInFolder', join(saved, 'whole.csv')],
  ]);

  relay.faults.push(faults.stallAtHalf);
  await app.answerSaveDialog(join(saved, 'half.csv'));
  await command(page, 'saveExport', { request: { kind: 'records', format: 'csv' }, fileName: 'half' });
  const half = page.getByRole('listitem', { name: 'half.csv' });
  await expect(half).toContainText(/MB \/ [\d.]+ MB/);
  expect(readdirSync(saved)).toHaveLength(2);
  await expect.poll(async () => (await feedback()).taskbar).toBeCloseTo(0.75);

  await app.answerMessageBox(1);
  await app.menu(page, 'quit');
  await expect.poll(async () => (await app.shownDialogs()).at(-1).message).toContain('Downloads are still running');
  await half.getByRole('button', { name: 'Cancel' }).click();
  await expect(half).toContainText('Canceled');
  expect(readdirSync(saved)).toEqual(['whole.csv']);
});

test('a link to a new platform is followed only with consent, and signs nobody in', async ({
  launch,
  relay,
  samplePlatform,
}) => {
  const app = await launch();
  const welcome = await app.firstWindow();
  const follow = (page: string) =>
    app.electron.evaluate(
      ({ app }, link) => app.emit('open-url', { preventDefault() {} }, link),
      `portolan://platform/${encodeURIComponent(relay.url)}${page}`,
    );
  await app.answerMessageBox(1);
  await follow('/my-database/country');
  await follow(`/set-token${new URL(await samplePlatform.loginLink('admin')).search}`);
  await expect(welcome.getByText('This is not a link to a view')).toBeVisible();
  expect(await app.shownDialogs()).toMatchObject([{ message: `Connect to ${relay.url}?` }]);
  expect(relay.requests).toBe(0);

  await app.answerMessageBox(0);
  const page = await app.windowAfter(() => follow('/my-database/country'));
  await page.getByRole('tab', { name: 'Link' }).click();
  await page.getByLabel('Login link').fill(await samplePlatform.loginLink('admin'));
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/\/country$/);
});

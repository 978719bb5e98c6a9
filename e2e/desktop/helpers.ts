import { execFile } from 'node:child_process';
import { once } from 'node:events';
import type { Server } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import ExcelJS from 'exceljs';
import { startRelay } from '../../electron/testing/relay.ts';
import { test as base, expect, portolan, type DesktopApp } from '../support/index.ts';

export { expect };

export const run = promisify(execFile);

export const SMALL_SAMPLE = '4,000 records';

export const TWO_RECORDS = `Date,Flow,Partner,HS code,Product,Importer,Weight (kg),Value (USD)
2024-01-15,import,Brazil,090111,Coffee,Example Roasters,1000,4200.50
2024-02-20,import,Colombia,090111,Coffee,Example Roasters,500,2600.25
`;

interface Fixtures {
  /** The app, with one window on a small sample. */
  sample: { app: DesktopApp; page: Page };
  /** The way to `samplePlatform`, which a test can break. */
  relay: Awaited<ReturnType<typeof startRelay>>;
  /** Connects the welcome window to `samplePlatform` through the relay, with a login link. */
  signIn: (app: DesktopApp) => Promise<Page>;
}

/** The sample opens on one flow and twelve months. These tests begin with all of it. */
async function clearOpening(page: Page) {
  await expect(page).toHaveURL(/my-product\?flow=import&period=last-12-months$/);
  await page.getByRole('button', { name: 'Clear all' }).click();
  await expect(page).toHaveURL(/my-product$/);
}

export const test = base.extend<Fixtures>({
  async sample({ folder, launch }, use) {
    await portolan(join(folder, 'profile', 'workspaces', 'sample'), 'sample', '--rows', '4000');
    const app = await launch();
    const page = await app.choose('Explore the sample');
    await expect(statusBar(page)).toContainText(SMALL_SAMPLE);
    await clearOpening(page);
    await use({ app, page });
  },
  async relay({ samplePlatform }, use) {
    const relay = await startRelay(samplePlatform.url);
    await use(relay);
    relay.close();
  },
  async signIn({ samplePlatform, relay }, use) {
    await use(async (app) => {
      const link = (await samplePlatform.loginLink('admin')).replace(samplePlatform.url, relay.url);
      const welcome = await app.firstWindow();
      await welcome.getByRole('button', { name: 'Connect to a platform' }).click();
      await welcome.getByLabel('Address or login link').fill(link);
      const page = await app.windowAfter(() => app.clickAway(welcome, /^Connect$/));
      await expect(statusBar(page)).toContainText('20,000 records');
      await clearOpening(page);
      return page;
    });
  },
});

/** The same server of the test's, under a name that the app does not take for this computer. */
export const notLoopback = (url: string) => url.replace('127.0.0.1', '0.0.0.0');

/** Listens on loopback without keeping the tests alive, and gives the port. */
export async function listen(server: Server) {
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

export const statusBar = (page: Page) => page.locator('.status-bar');
export const sidebarLink = (page: Page, name: string) =>
  page.getByRole('navigation').getByRole('link', { name, exact: true });

export const sampleServerPid = ({ electron }: DesktopApp) =>
  electron.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Portolan server sample').pid);

/** What a page gets when it asks the main process itself. */
export const command = (page: Page, name: string, input: unknown) =>
  page.evaluate(([name, input]) => window.portolan.command(name, input), [name, input]);

/** Waits until the app has this many windows, and gives them in the order of their addresses. */
export async function windowsOf({ electron }: DesktopApp, count: number) {
  const pages = () => electron.windows().filter((page) => page.url().startsWith('app://'));
  await expect.poll(() => pages().length).toBe(count);
  return pages().sort((a, b) => a.url().localeCompare(b.url()));
}

/** Waits for the page whose address starts so. A window's pages appear one by one, in any order. */
export async function pageAt({ electron }: DesktopApp, start: string): Promise<Page> {
  const find = () => electron.windows().find((page) => !page.isClosed() && page.url().startsWith(start));
  await expect.poll(find).toBeDefined();
  return find();
}

/** Records what would have gone to the user's browser or file manager. */
export async function watchShell({ electron }: DesktopApp) {
  await electron.evaluate(({ shell }) => {
    globalThis.shellCalls = [];
    for (const method of ['openExternal', 'openPath', 'showItemInFolder']) {
      shell[method] = async (target) => (globalThis.shellCalls.push([method, target]), '');
    }
  });
  return () => electron.evaluate(() => globalThis.shellCalls);
}

export async function exportRecords(page: Page, format = 'Excel (.xlsx)') {
  await page.getByRole('button', { name: 'Export records' }).click();
  const dialog = page.getByRole('dialog', { name: 'Export records' });
  await dialog.getByText(format, { exact: true }).click();
  await dialog.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(dialog).toBeHidden();
}

/** The records of a workbook's first sheet, read by a library that is not ours. */
export async function readRecords(path: string) {
  const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(path)).worksheets;
  const [header, ...rows] = sheet.getSheetValues().slice(1);
  return rows.map((row) => Object.fromEntries(row.flatMap((value, index) => [[header[index], value]])));
}

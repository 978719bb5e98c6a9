import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { visit } from '../support/index.ts';
import { expect, sidebarLink, SMALL_SAMPLE, statusBar, test, windowsOf } from './helpers.ts';

const chips = (page: Page) => page.getByRole('list', { name: 'Active filters' });

async function link(page: Page, colour: string) {
  await page.getByRole('button', { name: 'Link this window' }).click();
  await page.getByRole('menuitem', { name: colour }).click();
  await expect(page.getByRole('button', { name: 'Link this window' })).toHaveText(colour);
}

async function filterBy(page: Page, text: string) {
  await page.locator('.search-box input').fill(text);
  await page.getByRole('option', { name: new RegExp(`Partner\\s*${text}`) }).click();
}

test('a filter reaches the linked window and not the third, and all three are back after a restart', async ({
  sample,
  launch,
}) => {
  const { app, page: countries } = sample;
  await sidebarLink(countries, 'Countries').click();
  const trend = await app.windowAfter(() => sidebarLink(countries, 'Market trend').click({ button: 'middle' }));
  const traders = await app.windowAfter(() => app.menu(trend, 'newWindow'));
  await expect(traders).toHaveURL(/period=/);
  await sidebarLink(traders, 'Traders').click();
  await link(countries, 'Green');
  await link(trend, 'Green');

  await filterBy(countries, 'Germany');
  await expect(chips(trend)).toContainText('Germany');
  await filterBy(trend, 'Japan');
  await expect(chips(countries)).toContainText('Japan');
  await expect(traders).toHaveURL(/\/trader\?flow=import&period=last-12-months$/);
  const titleOf = async (page: Page) =>
    (await app.electron.browserWindow(page)).evaluate((window) => window.getTitle());
  await expect.poll(() => titleOf(trend)).toMatch(/^Market trend · .*Germany.*sample data/);

  await test.step('each window has its own history', async () => {
    await app.menu(traders, 'back');
    await expect(traders).toHaveURL(/\/my-product\?/);
    await app.menu(traders, 'forward');
    await expect(traders).toHaveURL(/\/trader\?/);
  });

  await app.menu(countries, 'tileWindows');
  const places = ({ electron }) =>
    electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()
        .sort((a, b) => a.id - b.id)
        .map((window) => window.getBounds()),
    );
  await expect.poll(async () => (await places(app)).map(({ width }) => width)).toEqual([960, 960, 1920]);
  const before = { places: await places(app), addresses: [countries, trend, traders].map((page) => page.url()) };
  await app.close();

  const again = await launch();
  const pages = await windowsOf(again, 3);
  expect({ places: await places(again), addresses: pages.map((page) => page.url()) }).toEqual(before);
  await expect(chips(pages[1])).toContainText('Japan');
  await pages[0].getByRole('button', { name: 'Clear all' }).click();
  await expect(pages[1]).toHaveURL(/market-trend$/);
});

test('after a crash a window is back on a screen that exists, and damaged settings cost only themselves @long', async ({
  sample: { app, page },
  launch,
}) => {
  await visit(page, '/my-database/country?partner=DE');
  const file = join(app.profile, 'settings.json');
  await expect.poll(() => readFileSync(file, 'utf8')).toContain('partner=DE');
  const child = app.electron.process();
  await Promise.all([once(child, 'exit'), child.kill('SIGKILL')]);

  const settings = JSON.parse(readFileSync(file, 'utf8'));
  settings.windows[0].bounds = { x: 9000, y: -4000, width: 1000, height: 700 };
  writeFileSync(file, JSON.stringify({ ...settings, windows: [...settings.windows, { path: 7 }], layouts: 'none' }));
  const again = await launch();
  const [restored] = await windowsOf(again, 1);
  await expect(chips(restored)).toContainText('Germany');
  const window = await again.electron.browserWindow(restored);
  expect(await window.evaluate((native) => native.getBounds())).toEqual({ x: 920, y: 0, width: 1000, height: 700 });
});

test('a chart opens alone, a layout brings its windows back, and language and theme reach them all @long', async ({
  sample: { app, page },
}) => {
  await sidebarLink(page, 'Market trend').click();
  const chart = await app.windowAfter(() => page.locator('.chart').nth(1).click({ button: 'middle' }));
  await expect(chart.locator('.chart-panel:visible')).toHaveCount(1);
  await expect(chart.locator('.chart-panel:visible h2')).toHaveText(
    await page.locator('.chart-panel h2').nth(1).innerText(),
  );

  await app.menu(page, 'layouts');
  await page.getByLabel('Save the open windows as').fill('Morning');
  await page.keyboard.press('Enter');
  const layout = page.getByRole('listitem', { name: 'Morning' });
  await expect(layout).toContainText('2 windows');
  await chart.close();
  await Promise.all([page.waitForEvent('close'), app.clickAway(page, /^Open$/)]);
  const pages = await windowsOf(app, 2);
  expect(pages.map((one) => new URL(one.url()).search)).toEqual(['', '?chart=2']);

  await expect(statusBar(pages[0])).toContainText(SMALL_SAMPLE);
  await pages[0].getByRole('button', { name: 'Language' }).click();
  await pages[0].getByRole('menuitem', { name: '中文' }).click();
  await app.menu(pages[0], 'theme-dark');
  for (const one of pages) {
    await expect(one.getByRole('heading', { level: 1 })).toHaveText('市场趋势');
    await expect(one.locator('html')).toHaveAttribute('data-theme', 'dark');
  }
  expect(await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('newWindow').label)).toBe(
    '新建窗口',
  );
});

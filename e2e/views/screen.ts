import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { calls } from '../../contract/calls.ts';
import { CLIENT_HEADER } from '../../contract/core/call.ts';
import { expect, type Platform } from '../support/index.ts';

export const money = (value: number) =>
  value.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const numberIn = async (cell: Locator) => Number((await cell.innerText()).replace(/[^\d.-]/g, ''));

/** A figure with all its digits, as its tooltip has it. A grid's cell gets that when it is pointed at. */
export async function exactIn(shown: Locator) {
  await expect(shown).toHaveText(/\d/);
  let title = '';
  await expect(async () => {
    await shown.dispatchEvent('mouseover');
    title = (await shown.getAttribute('title')) ?? '';
    expect(title).toMatch(/\d/);
    expect(Math.abs(Number(title.replaceAll(',', '')) - (await numberIn(shown)))).toBeLessThanOrEqual(0.5);
  }).toPass({ timeout: 30_000 });
  return Number(title.replaceAll(',', ''));
}

/** To the cent in the tooltip, and with no cents on millions on the screen. */
export async function expectMoney(shown: Locator, value: number) {
  await expect.poll(async () => money(await exactIn(shown))).toBe(money(value));
  if (value >= 1e6) await expect(shown).toHaveText(Math.round(value).toLocaleString('en'));
}

export const figure = (page: Page, name: string) => page.getByTestId(`figure-${name}`);
export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const chips = (page: Page) => page.getByRole('list', { name: 'Active filters' }).getByRole('listitem');
export const cell = (grid: Locator, row: number, column: string) =>
  grid.locator(`[row-index="${row}"] [col-id="${column}"]`);
export const header = (grid: Locator, column: string) => grid.locator(`.ag-header-cell[col-id="${column}"]`);

export async function openView(page: Page, platform: Platform, view: string) {
  await page.goto(`${platform.url}/my-database/${view}`);
}

/** By the sidebar, whose folder may have to be opened first. */
export async function goToView(page: Page, title: string) {
  const link = page.getByRole('navigation').getByRole('link', { name: title, exact: true, includeHidden: true });
  await expect(link).toBeAttached();
  if (await link.isHidden()) await link.locator('..').getByRole('button').click();
  await link.click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
}

/** Waits until nothing on the page is loading. */
export async function settled(page: Page) {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.locator('.state-loading, [aria-busy=true], [data-loading], .loading-row')).toHaveCount(0);
}

/** Plotly takes the pointer on a layer above its marks, and gives a click to the mark whose label is up. */
export async function clickMark(page: Page, mark: Locator, label: string | RegExp) {
  await mark.scrollIntoViewIfNeeded();
  const box = (await mark.boundingBox())!;
  const spot = [box.x + box.width / 2, box.y + box.height / 2] as const;
  await page.mouse.move(...spot, { steps: 3 });
  await expect(page.locator('.hovertext')).toContainText(label);
  await page.mouse.click(...spot);
}

export async function downloaded(page: Page, start: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  const path = await download.path();
  return { name: download.suggestedFilename(), path, bytes: readFileSync(path) };
}

export async function signInAsAdmin(page: Page, platform: Platform) {
  await platform.cli('add-admin', 'ada', '--email', 'ada@example.com');
  await platform.signIn(page, 'ada');
}

export async function importRows(platform: Platform, name: string, rows: (string | number)[][]) {
  const path = join(platform.dataDir, '..', `${name}.csv`);
  const quoted = (value: string | number) => `"${String(value).replaceAll('"', '""')}"`;
  writeFileSync(path, rows.map((row) => row.map(quoted).join(',')).join('\n'));
  await platform.cli('import', path, '--set', `dataset=${name}`);
}

/** As the user who is signed in. A field made on the command line is the workspace's owner's. */
export async function addField(page: Page, name: string, definition: object) {
  const response = await page.request.put(new URL(`/api${calls.saveField.path}`, page.url()).href, {
    headers: { [CLIENT_HEADER]: 'browser' },
    data: { name, definition },
  });
  expect(await response.json()).toMatchObject({ data: { name } });
}

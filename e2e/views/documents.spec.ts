import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { chartsIn, partsOf, textsIn } from '../../server/testing/office-files.ts';
import { field } from '../accounts/steps.ts';
import { expect, portolan, test, visit } from '../support/index.ts';
import { button, downloaded, settled } from './screen.ts';

const choose = async (page: Page, menu: Locator, item: string) => {
  await menu.click();
  await page.getByRole('menuitem', { name: item, exact: true }).first().click();
};
const plotted = (tile: Locator) =>
  tile.locator('.js-plotly-plot').evaluate(({ data: [{ type, x, y }] }) => ({ type, x, y }));

async function drag(page: Page, handle: Locator, to: (from: { x: number; y: number }) => Promise<[number, number]>) {
  await handle.hover();
  const { x, y, width, height } = (await handle.boundingBox())!;
  await page.mouse.down();
  await page.mouse.move(...(await to({ x: x + width / 2, y: y + height / 2 })), { steps: 4 });
  await page.mouse.up();
}

test('a ready board is arranged, keeps its choices, and exports what it shows @long', async ({
  samplePage: page,
  samplePlatform,
}) => {
  await page.goto(`${samplePlatform.url}/my-database/boards`);
  await choose(page, button(page, 'New board'), 'Market review');
  await field(page, 'Search').fill('Brazil');
  await expect(field(page, 'Market')).toHaveValue('reporter:BR');
  await field(page, 'Flow').selectOption('export');
  await button(page, 'Make the board').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Brazil · Market review');

  const tiles = page.locator('.board-tile');
  const titles = tiles.locator('> header h2');
  await expect(titles.nth(1)).toHaveText(/^Brazil's exports by month, \d{4}$/);
  await button(tiles.nth(1), /^Arrange/).click();
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await field(page, 'Name of the tile').fill('Trend');
  await button(page, 'Save').click();
  const trend = tiles.filter({ has: page.getByRole('link', { name: 'Trend', exact: true }) });
  await trend.getByRole('radio', { name: 'Year' }).click();
  await choose(page, button(trend, 'Chart type'), 'Lines');

  await button(trend, /^Move/).focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(titles.nth(2)).toHaveText('Trend');
  await drag(page, button(trend, /^Move/), async () => {
    const { x, y } = (await tiles.nth(1).boundingBox())!;
    return [x + 60, y + 60];
  });
  await expect(titles.nth(1)).toHaveText('Trend');
  await drag(page, button(trend, /^Resize/), async ({ x, y }) => [x + 100, y - 80]);
  await button(trend, /^Resize/).press('ArrowDown');
  await expect(page.locator('.board-announced')).toHaveText('Tile 2 of 11, 8 of 12 columns wide, 9 rows high');

  await choose(page, button(page, 'Add'), 'Text');
  await page.getByRole('textbox', { name: 'Text' }).fill('Sugar leads.');
  await button(page, 'Save').click();
  await choose(page, button(page, 'Add'), 'Sellers');
  await expect(tiles).toHaveCount(13);
  await page.reload();
  await expect(tiles.nth(12).locator('.panel-lead')).toContainText('the largest are');
  await settled(page);
  const [left, right] = [(await trend.boundingBox())!, (await tiles.nth(2).boundingBox())!];
  expect([left.height, right.height, right.y, Math.round(left.width / right.width)]).toEqual([360, 360, left.y, 2]);
  await expect.poll(async () => (await plotted(trend)).type).toBe('scatter');

  const shown = await plotted(trend);
  const slides = await partsOf(
    (await downloaded(page, () => choose(page, button(page, 'Export'), 'PowerPoint'))).bytes,
  );
  expect(shown.x[0]).toMatch(/^\d{4}$/);
  expect(chartsIn(slides)[0][0]).toMatchObject({ kind: 'line', categories: shown.x, values: shown.y });
  expect(textsIn(slides['ppt/slides/slide3.xml'])[0]).toBe('Trend');
});

test('on the desktop a chart copies as a picture, and a board saves as PDF and slides @long', async ({
  launch,
  folder,
}) => {
  await portolan(join(folder, 'profile', 'workspaces', 'default'), 'sample', '--rows', '5000');
  const app = await launch();
  const page = await app.choose('Import my files');
  await visit(page, '/my-database/boards');
  await page.getByRole('link', { name: 'Monthly review' }).click();
  await choose(page, button(page.locator('.board-tile').nth(1), 'Save chart'), 'Copy as a picture');
  await expect
    .poll(() =>
      app.electron.evaluate(
        ({ clipboard }) => clipboard.availableFormats?.().includes('image/png') ?? clipboard.has('image/png'),
      ),
    )
    .toBe(true);

  const [pdf, pptx] = ['review.pdf', 'review.pptx'].map((name) => join(folder, name));
  for (const [path, format] of [
    [pdf, 'PDF'],
    [pptx, 'PowerPoint'],
  ]) {
    await app.answerSaveDialog(path);
    await choose(page, button(page, 'Export'), format);
    await expect.poll(() => existsSync(path)).toBe(true);
  }
  const slides = Object.keys(await partsOf(readFileSync(pptx))).filter((name) => /slides\/slide/.test(name));
  expect(readFileSync(pdf, 'latin1').match(/\/MediaBox \[0 0 960 540\]/g)).toHaveLength(slides.length);
});

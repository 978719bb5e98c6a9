import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { calls } from '../../contract/calls.ts';
import { button, field } from '../accounts/steps.ts';
import { expect, portolan, test } from '../support/index.ts';
import { goToView, panel } from './screen.ts';

test('a table pinned to a board follows its shared filter, in either language', async ({ samplePlatform, page }) => {
  await samplePlatform.signIn(page, 'buyer');
  await page.goto(`${samplePlatform.url}/my-database/country?hs=090111`);
  const dialog = page.getByRole('dialog');
  const table = page.getByRole('region', { name: 'Partners', exact: true });
  await table.getByRole('button', { name: 'Pin to a board' }).click();
  await field(page, 'Board').selectOption('A new board…');
  await field(page, 'Name of the new board').fill('Markets');
  await dialog.getByRole('button', { name: 'Pin' }).click();
  await button(page, 'Save this view').click();
  await field(page, 'Name').fill('Coffee by country');
  await dialog.getByRole('button', { name: 'Save' }).click();

  await goToView(page, 'Boards and alerts');
  await expect(page.getByRole('link', { name: 'Coffee by country' })).toHaveAttribute(
    'href',
    '/my-database/country?hs=090111',
  );
  await page.getByRole('link', { name: 'Markets', exact: true }).click();
  await expect(page.locator('.board-slot .panel')).toHaveCount(1);
  await table
    .getByRole('row', { name: /Germany/ })
    .getByRole('gridcell')
    .nth(1)
    .click();
  await expect(page).toHaveURL(/\/boards\/\d+\?partner=DE$/);
  await expect(table.locator('.panel-hint')).toHaveText(/ · 1 row$/);
  await expect(page.locator('.board-tile > header a')).toHaveAttribute(
    'href',
    '/my-database/country?partner=DE&hs=090111',
  );
  await button(page, 'Keep this filter').click();
  await expect(button(page, 'Keep this filter')).toBeHidden();

  await page.goto(page.url().replace('/my-database', '/zh/my-database'));
  await expect(page.locator('.board-slot .table-panel')).toContainText('德国');
});

test('a tile draws the cells that were pinned, and asks for nothing else', async ({ samplePlatform, page }) => {
  await samplePlatform.signIn(page, 'buyer');
  await page.goto(`${samplePlatform.url}/my-database/pivot?hs=090111`);
  const chart = panel(page, 'Chart of the selection');
  const drawn = () =>
    chart.locator('.js-plotly-plot').evaluate((plot) => plot.data.map(({ name, y }) => ({ name, y })));
  const pin = async (title: string, board: string) => {
    await panel(page, title).getByRole('button', { name: 'Pin to a board' }).click();
    await field(page, 'Board').selectOption(board);
    if (board !== 'Cells') await field(page, 'Name of the new board').fill('Cells');
    await page.getByRole('dialog').getByRole('button', { name: 'Pin' }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  };
  await expect.poll(async () => (await drawn()).length).toBeGreaterThan(1);
  await page.locator('.bp6-table-quadrant-main .bp6-table-cell-row-1.bp6-table-cell-col-1').click();
  await expect.poll(drawn).toHaveLength(1);
  const pinned = await drawn();
  await pin('Chart of the selection', 'A new board…');
  await page.goto(`${samplePlatform.url}/my-database/country?hs=090111&show=weightKg`);
  await pin('Ranking', 'Cells');

  await page.goto(`${samplePlatform.url}/my-database/boards`);
  const asked = [];
  page.on('request', (request) => asked.push(request));
  await page.getByRole('link', { name: 'Cells', exact: true }).click();
  await expect.poll(drawn).toEqual(pinned);
  await expect(panel(page, 'Ranking').locator('.xtitle')).toHaveText('Weight (kg)');
  const inputsOf = ({ path }) =>
    asked.filter((request) => request.url().endsWith(path)).map((request) => request.postDataJSON());
  expect(inputsOf(calls.pivot)).toHaveLength(1);
  const goodsForCaption = { filter: { include: { hs: ['090111'] } }, by: ['hs6'], measures: ['label'] };
  expect(inputsOf(calls.query).filter((input) => !isDeepStrictEqual(input, goodsForCaption))).toMatchObject([
    { by: ['partner'], sort: { by: 'weightKg' } },
  ]);
  expect(inputsOf(calls.concentrationIndicator).concat(inputsOf(calls.turnoverIndicator))).toEqual([]);

  await page.goto(`${page.url()}?from=2022-01`);
  await expect.poll(async () => (await drawn()).map(({ name }) => name)).toEqual([pinned[0].name]);
});

test("an import from the command line alerts a local workspace's owner on the desktop @long", async ({
  launch,
  folder,
}) => {
  const importRow = (name: string, row: string) => {
    const file = join(folder, name);
    writeFileSync(file, `Date,Flow,HS code,Importer,Exporter,Weight (kg),Value (USD)\n${row}\n`);
    return portolan(join(folder, 'profile', 'workspaces', 'default'), 'import', file);
  };
  await importRow('january.csv', '2024-01-30,import,090111,Example Roasters,Old Estate,1000,4000');
  const app = await launch();
  const page = await app.choose('Import my files');
  await app.electron.evaluate(({ Notification }) => {
    globalThis.notified = [];
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      globalThis.notified.push([this.title, this.body]);
    };
  });
  await page.getByRole('link', { name: 'Traders', exact: true }).click();
  await page.getByRole('link', { name: 'Example Roasters' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Example Roasters');
  await button(page, 'Watch for changes').click();
  await field(page, 'Name').fill('Roasters');
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await importRow('february.csv', '2024-02-28,import,090111,Example Roasters,New Estate,1000,4100');
  const news = 'New supplier: New Estate, first seen 2024-02-28';
  await expect.poll(() => app.electron.evaluate(() => globalThis.notified)).toEqual([['Alert: Roasters', news]]);
  await page.locator('.top-bar .count-link a').click();
  await expect(page.locator('.notice')).toContainText(news);
});

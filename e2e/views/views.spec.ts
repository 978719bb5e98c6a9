import ExcelJS from 'exceljs';
import { expect, test } from '../support/index.ts';
import {
  button,
  cell,
  chips,
  clickMark,
  downloaded,
  exactIn,
  expectMoney,
  figure,
  header,
  numberIn,
  openView,
  panel,
  settled,
} from './screen.ts';

/** Each view, its Chinese title, and how many charts it draws. */
const VIEWS = [
  ['my-product', '我的产品', 0],
  ['trade-details', '贸易明细', 0],
  ['market-trend', '市场趋势', 5],
  ['market-trend/detailed-market-analysis', '市场分析', 3],
  ['country', '国家与地区', 3],
  ['trader', '贸易商', 2],
  ['manufacturer', '生产商', 2],
  ['portStatistical', '口岸', 3],
  ['originPlacesStatistical', '货源地', 2],
  ['transportationStatistical', '运输方式', 2],
] as const;

test('every view draws the total that the command line gives, and asks no other host', async ({
  samplePage: page,
  samplePlatform,
}) => {
  const { total } = await samplePlatform.cli('stats', '--where', 'flow=export');
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && faults.push(message.text()));
  page.on(
    'request',
    (request) =>
      /^http/.test(request.url()) && !request.url().startsWith(samplePlatform.url) && faults.push(request.url()),
  );

  await page.goto(`${samplePlatform.url}/zh/my-database?flow=export`);
  for (const [path, title, charts] of VIEWS) {
    await page.getByRole('navigation').getByRole('link', { name: title, exact: true }).click();
    await expect(page).toHaveURL(`${samplePlatform.url}/zh/my-database/${path}?flow=export`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
    await expectMoney(figure(page, 'value'), total.valueUsd);
    await expect(page.locator('.chart .main-svg:first-child')).toHaveCount(charts);
    await expect(button(page, '导出此表')).toBeVisible();
    if (path !== 'my-product') {
      await expectMoney(page.locator('.ag-row-pinned [col-id=valueUsd]').last(), total.valueUsd);
    }
    await settled(page);
    await expect(page.locator('main')).not.toContainText(/\b(views|filter|records|exports)\.\w|NaN|undefined/);
  }
  expect(faults).toEqual([]);
});

test('a row leads to the records behind its figure, and a bar or a country filters', async ({
  samplePage: page,
  samplePlatform,
}) => {
  await openView(page, samplePlatform, 'country?flow=import');
  const table = panel(page, 'Partners');
  const value = await exactIn(cell(table, 1, 'valueUsd'));
  const [name, count] = await Promise.all(['key', 'records'].map((column) => cell(table, 1, column).innerText()));
  await cell(table, 1, 'records').getByRole('link').click();
  await expect(page).toHaveURL(/trade-details/);
  await expectMoney(figure(page, 'value'), value);
  await expect(figure(page, 'records')).toHaveText(count!);
  await expect(cell(panel(page, 'Records'), 0, 'partner')).toHaveText(name!);

  await page.goBack();
  await settled(page);
  await clickMark(page, panel(page, 'Ranking').locator('.bars .point').nth(1), name!);
  await expect(chips(page)).toHaveText(['Flow Import', `Partner ${name}`]);
  await expectMoney(figure(page, 'value'), value);

  await openView(page, samplePlatform, 'market-trend?from=2024-02&to=2024-12&grain=quarter');
  await clickMark(page, panel(page, 'Value over time').locator('.bars .point').first(), '2024-Q2');
  await expectMoney(
    figure(page, 'value'),
    (await samplePlatform.cli('stats', '--from', '2024-04', '--to', '2024-06')).total.valueUsd,
  );

  await openView(page, samplePlatform, 'market-trend/detailed-market-analysis?flow=export');
  const share = panel(page, 'Shares of the market').locator('.heatmap-label text').first();
  await clickMark(page, share, (await share.textContent())!);
  await expect(chips(page)).toHaveText(['Flow Export', /^Partner /, /^Exact HS code \d{6} /]);

  await openView(page, samplePlatform, 'country?partner=BR&partner=AU');
  await settled(page);
  await clickMark(page, page.locator('.choroplethlocation').first(), /Brazil|Australia/);
  await expect(page).toHaveURL(/\?partner=(BR|AU)$/);
});

test('a long ranking sums to its total, and sorts over all its rows @long', async ({
  samplePage: page,
  samplePlatform,
}) => {
  const { rows, total } = await samplePlatform.cli('stats', '--by', 'importer');
  const values: number[] = rows.map((row: { valueUsd: number }) => row.valueUsd);
  await openView(page, samplePlatform, 'trader');
  const table = panel(page, 'Buyers');
  const others = table.locator('.ag-row-pinned', { hasText: 'Others' }).locator('[col-id=valueUsd]');
  const listed = values.slice(0, 500).reduce((sum, value) => sum + value);
  expect(await exactIn(others)).toBeCloseTo(total.valueUsd - listed, 1);

  await header(table, 'valueUsd').click();
  await expect(page).toHaveURL(/sort=-valueUsd/);
  await header(table, 'valueUsd').click();
  await expectMoney(cell(table, 0, 'valueUsd'), Math.min(...values));
  await page.reload();
  await expectMoney(cell(table, 0, 'valueUsd'), Math.min(...values));

  await page.goBack();
  await expect(header(table, 'valueUsd')).toHaveAttribute('aria-sort', 'descending');
  await expectMoney(cell(table, 0, 'valueUsd'), Math.max(...values));
  await page.goBack();
  await expect(header(table, 'valueUsd')).toHaveAttribute('aria-sort', 'none');
});

test("a company's page agrees with its row", async ({ samplePage: page, samplePlatform }) => {
  await openView(page, samplePlatform, 'trader?side=exporter&from=2024-01');
  const table = panel(page, 'Sellers');
  const link = table.locator('[col-id=key] a').first();
  const name = await link.innerText();
  const value = await exactIn(table.getByRole('row').filter({ hasText: name }).locator('[col-id=valueUsd]'));
  await link.click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
  await expectMoney(figure(page, 'value'), value);
  await expect(panel(page, 'Customers').locator('.bars .point').first()).toBeAttached();
  await expectMoney(panel(page, 'Records').locator('.ag-row-pinned [col-id=valueUsd]'), value);

  const about = panel(page, 'About');
  await expect(about.locator('dt:text-is("Country") + dd')).toHaveText(/^\p{Lu}\p{Ll}{2}/u);
  await about.getByLabel(`Note on ${name}`).fill('Met at the fair');
  await Promise.all([page.waitForResponse(/company\/notes$/), page.keyboard.press('Tab')]);
  await page.reload();
  await expect(about.getByLabel(`Note on ${name}`)).toHaveValue('Met at the fair');
});

test('a chart saves as PNG and SVG, marked as sample data @long', async ({ samplePage: page, samplePlatform }) => {
  await openView(page, samplePlatform, 'market-trend?partner=BR');
  const save = (format: string) =>
    downloaded(page, async () => {
      await button(panel(page, 'Value over time'), 'Save chart').click();
      await page.getByRole('menuitem', { name: `Save as ${format}` }).click();
    });
  const png = await save('PNG');
  expect([png.name, png.bytes.toString('latin1', 1, 4)]).toEqual(['Value over time.png', 'PNG']);
  const svg = (await save('SVG')).bytes.toString();
  for (const text of ['<svg', 'Value (USD)', 'Fictional sample data · Brazil']) expect(svg).toContain(text);
});

test('exports hold what the screen shows, in a template that is kept', async ({ samplePage: page, samplePlatform }) => {
  await openView(page, samplePlatform, 'transportationStatistical?partner=BR');
  const [value, count] = [await exactIn(figure(page, 'value')), await numberIn(figure(page, 'records'))];
  const table = await downloaded(page, async () => {
    await button(page, 'Export this table').click();
    await page.getByRole('menuitem', { name: 'Excel' }).click();
  });
  const [tableSheet] = (await new ExcelJS.Workbook().xlsx.readFile(table.path)).worksheets;
  const valueColumn = (tableSheet!.getRow(1).values as string[]).indexOf('Value (USD)');
  const shown = await exactIn(cell(panel(page, 'Modes of transport'), 0, 'valueUsd'));
  expect(tableSheet!.getRow(2).getCell(valueColumn).value).toBeCloseTo(shown, 2);

  await button(page, 'Export records').click();
  const dialog = page.getByRole('dialog', { name: 'Export records' });
  await dialog.getByLabel('Template', { exact: true }).selectOption('compact');
  await button(dialog, 'Move Flow up').click();
  await dialog.getByRole('group', { name: 'Summary sheets' }).getByText('Year').click();
  await button(dialog, 'Save as…').click();
  await dialog.getByLabel('Name of the template').fill('Standard');
  await button(dialog, 'Save').click();
  await expect(dialog).toContainText('is a built-in template');
  await dialog.getByLabel('Name of the template').fill('Flow first');
  await button(dialog, 'Save').click();
  await expect(dialog.getByLabel('Template', { exact: true })).toHaveValue('Flow first');

  const records = await downloaded(page, () => button(dialog, 'Export').click());
  expect(records.name).toBe('Trade details Brazil.xlsx');
  const { worksheets } = await new ExcelJS.Workbook().xlsx.readFile(records.path);
  const headers = worksheets[0]!.getRow(1).values as string[];
  const values = worksheets[0]!.getColumn(headers.indexOf('Value (USD)')).values.slice(2) as number[];
  expect(headers.slice(1, 3)).toEqual(['Flow', 'Date']);
  expect([worksheets.length, values.length]).toEqual([3, count]);
  expect(values.reduce((sum, each) => sum + each)).toBeCloseTo(value, 1);
});

test('a quick second click on a header is not undone, on a slow machine @long', async ({
  samplePage: page,
  samplePlatform,
}) => {
  await openView(page, samplePlatform, 'trader');
  const value = header(panel(page, 'Buyers'), 'valueUsd');
  await expect(value).toBeVisible();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  for (const pause of [0, 5, 10, 20, 40, 60, 80, 120, 160, 240]) {
    await value.locator('.ag-header-cell-label').evaluate(async (label: HTMLElement, ms) => {
      label.click();
      await new Promise((resolve) => setTimeout(resolve, ms));
      label.click();
    }, pause);
    await expect(page).toHaveURL(/sort=valueUsd/);
    await expect(value).toHaveAttribute('aria-sort', 'ascending');
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    await value.click();
    await expect(page).not.toHaveURL(/sort=/);
    await expect(value).toHaveAttribute('aria-sort', 'none');
  }
});

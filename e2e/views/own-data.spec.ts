import { expect, test } from '../support/index.ts';
import {
  button,
  cell,
  chips,
  clickMark,
  downloaded,
  figure,
  goToView,
  header,
  importRows,
  openView,
  panel,
  settled,
  signInAsAdmin,
} from './screen.ts';

const AWKWARD_NAMES = ['=1+1', '<img src=x>', 'O\'Brien"; --', '<b>A</b> &amp; %{x} $B$'];

test('awkward company names stay text in the grid, the chart, the filter and the clipboard', async ({
  page,
  platform,
}) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await signInAsAdmin(page, platform);
  await importRows(platform, 'shipments', [
    ['date', 'flow', 'reporter', 'partner', 'importer', 'valueUsd', 'weightKg', 'Vessel'],
    ...AWKWARD_NAMES.map((name, index) => [
      `2024-03-2${9 - index}`,
      'import',
      'IE',
      'BR',
      name,
      400 - index * 100,
      10,
      name,
    ]),
  ]);
  await openView(page, platform, 'trader');
  const [table, chart] = [panel(page, 'Buyers'), panel(page, 'Ranking')];
  await expect(table.locator('[col-id=key] a')).toHaveText(AWKWARD_NAMES);
  await expect(chart.locator('.ytick')).toHaveText(AWKWARD_NAMES);
  await expect(panel(page, 'Over time').locator('.legendtext')).toHaveText(AWKWARD_NAMES);
  const picture = await downloaded(page, async () => {
    await button(chart, 'Save chart').click();
    await page.getByRole('menuitem', { name: 'Save as SVG' }).click();
  });
  const labels = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('.ytick')].map(
        (tick) => tick.textContent,
      ),
    picture.bytes.toString(),
  );
  expect(labels).toEqual(AWKWARD_NAMES);

  for (const [index, name] of AWKWARD_NAMES.entries()) {
    await expect(chart.locator('.bars .point')).toHaveCount(AWKWARD_NAMES.length);
    await clickMark(page, chart.locator('.bars .point').nth(index), name);
    await expect(chips(page)).toHaveText([`Importer ${name}`]);
    await expect(figure(page, 'value')).toHaveText(`${400 - index * 100}.00`);
    await expect(chart.locator('.bars .point')).toHaveCount(1);
    await expect(page.locator('main img')).toHaveCount(0);
    await button(page, 'Clear all').click();
  }

  await goToView(page, 'Trade details');
  const records = panel(page, 'Records');
  for (const [index, name] of AWKWARD_NAMES.entries()) await expect(cell(records, index, 'importer')).toHaveText(name);
  await cell(records, 0, 'importer').click();
  await page.keyboard.press('ControlOrMeta+c');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("'=1+1");
  await cell(records, 1, 'importer').click();
  await expect(panel(page, 'Source').getByRole('definition')).toHaveText(['shipments.csv', '3', '<img src=x>']);
  await expect(page.locator('main img')).toHaveCount(0);
});

test('an empty workspace fills as files arrive, and a placeholder name becomes "Not stated"', async ({
  page,
  platform,
}) => {
  await signInAsAdmin(page, platform);
  await openView(page, platform, 'trader');
  await expect(page.getByRole('main').getByRole('link', { name: 'Import files' })).toHaveAttribute(
    'href',
    '/my-database/import',
  );
  await importRows(platform, 'sales', [
    ['date', 'flow', 'reporter', 'exporter', 'valueUsd', 'weightKg'],
    ['2024-01-10', 'export', 'PE', 'Andes SA', 1000, 100],
    ['2024-02-10', 'export', 'PE', 'Andes SA', 4500, 900],
    ['2024-02-28', 'export', 'PE', 'See manifest', 2000, ''],
  ]);
  await expect(figure(page, 'price')).toHaveText('5.50');
  await expect(figure(page, 'coverage')).toHaveText('Covers 73.3% of the value');
  const sellers = panel(page, 'Sellers');
  await expect(cell(sellers, 1, 'key')).toHaveText('See manifest');
  await expect(cell(sellers, 1, 'weightKg')).toHaveText('–');

  await button(page, 'Placeholder names').click();
  await page.getByLabel('Your own names').fill('SEE  MANIFEST.');
  await button(page, 'Save').click();
  await expect(cell(sellers, 1, 'key')).toHaveText('Not stated');
  await expect(figure(page, 'groups')).toHaveText('1');
  await expect(panel(page, 'Ranking').locator('.ytick')).toHaveText(['Andes SA']);
  await expect(panel(page, 'Ranking')).toContainText('Not stated, and not drawn: 26.7%.');

  await goToView(page, 'Ports');
  await expect(page.getByRole('heading', { name: 'These records name no port or foreign port' })).toBeVisible();
  await expect(page.locator('.chart')).toHaveCount(0);
});

test('views open on the newest dataset, then on the last used, and show a currency that has no rate @long', async ({
  page,
  platform,
}) => {
  await signInAsAdmin(page, platform);
  await importRows(platform, 'yearly', [
    ['date', 'flow', 'reporter', 'partner', 'valueUsd'],
    ['2022', 'import', 'NA', 'ZA', 100],
    ['2023', 'import', 'NA', 'ZA', 121],
  ]);
  await importRows(platform, 'yuan', [
    ['date', 'flow', 'reporter', 'partner', 'value', 'currency'],
    ['2024-01', 'import', 'CN', 'BR', 700, 'CNY'],
  ]);
  await openView(page, platform, 'market-trend');
  await expect(chips(page)).toHaveText(['Dataset yuan']);
  await expect(page.getByRole('group', { name: 'Value (CNY)' })).toContainText('700.00');

  await button(page, 'Dataset').click();
  await page.getByRole('menuitem', { name: 'yearly' }).click();
  await expect(figure(page, 'value')).toHaveText('221.00');
  await expect(page.getByTestId('change-value')).toHaveText('+21.0% YoY in 2023');
  await openView(page, platform, 'market-trend');
  await expect(cell(panel(page, 'By year'), 0, 'key')).toHaveText('2023');

  await button(page, 'Clear all').click();
  await settled(page);
  await expect(page.getByRole('list', { name: 'Notes' })).toContainText('US dollar totals leave out 700 CNY');
});

test('records shown in a declared currency are exported without the others @long', async ({ page, platform }) => {
  await signInAsAdmin(page, platform);
  await importRows(platform, 'mixed', [
    ['date', 'flow', 'reporter', 'partner', 'value', 'currency'],
    ['2024-01', 'import', 'CN', 'BR', 700, 'CNY'],
    ['2024-01', 'import', 'CN', 'AR', 800, 'CNY'],
    ['2024-01', 'import', 'CN', 'DE', 90, 'EUR'],
  ]);
  await openView(page, platform, 'trade-details?in=CNY');
  await expect(figure(page, 'value')).toHaveText('1,500.00');
  await button(page, 'Export records').click();
  await expect(page.getByTestId('export-records')).toHaveText('2 records');
});

test('data with no partners and no weights is analysed by its goods, with no price charts @long', async ({
  page,
  platform,
}) => {
  await signInAsAdmin(page, platform);
  await importRows(platform, 'goods', [
    ['date', 'flow', 'reporter', 'product', 'valueUsd'],
    ['2022', 'import', 'KE', 'Tea', 200],
    ['2023', 'import', 'KE', 'Tea', 300],
    ['2022', 'import', 'KE', 'Rice', 100],
    ['2023', 'import', 'KE', 'Rice', 80],
  ]);
  await openView(page, platform, 'market-trend/detailed-market-analysis');
  await expect(panel(page, 'Shares of the market').locator('.ytick')).toHaveText(['Tea', 'Rice']);
  await expect(panel(page, 'Growth by product').locator('.bartext')).toHaveText(['+50.0%', '-20.0%']);
  await expect(cell(panel(page, 'Breakdown'), 0, 'key')).toHaveText('Tea');
  await expect(page.locator('.chart-panel')).toHaveCount(2);

  await goToView(page, 'Market trend');
  await expect(figure(page, 'price')).toHaveText('–');
  await expect(page.locator('.chart-panel h2')).toHaveText([
    'Value over time',
    'What drove the change',
    'Why value changed',
    'Seasonality',
  ]);
});

test('trade details follow the chosen units, and a weight that covers little has no growth @long', async ({
  page,
  platform,
}) => {
  await signInAsAdmin(page, platform);
  await importRows(platform, 'yuan', [
    ['date', 'flow', 'reporter', 'partner', 'value', 'currency', 'weightKg'],
    ['2023', 'import', 'CN', 'BR', 10, 'CNY', 2],
    ['2023', 'import', 'CN', 'AR', 990, 'CNY', ''],
    ['2024', 'import', 'CN', 'BR', 1400, 'CNY', 500],
  ]);
  await openView(page, platform, 'trade-details?in=CNY&per=t');
  const grid = page.locator('.records-panel');
  await expect(header(grid, 'priceUsdPerKg')).toContainText('Price (CNY/t)');
  await expect(cell(grid, 0, 'priceUsdPerKg')).toHaveText('2,800.00');
  await expect(header(grid, 'value')).toContainText('Value (CNY)');
  await expect(grid.locator('[row-index="b-0"] [col-id="value"]')).toHaveText('2,400.00');
  await expect(page.getByTestId('change-value')).toContainText('+40.0%');
  await expect(page.getByTestId('change-weight')).toBeHidden();

  await goToView(page, 'Market trend');
  await expect(page.getByText('Weight has no growth figure: in 2023 it is stated for 1.0%')).toBeVisible();
});

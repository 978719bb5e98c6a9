import { expect, test } from '../support/index.ts';
import { button, cell, chips, importRows, openView, panel, signInAsAdmin } from './screen.ts';

test('the market finder follows its weights, and leads to suppliers whoever reports them', async ({
  page,
  platform,
}) => {
  await signInAsAdmin(page, platform);
  const row = (date, flow, reporter, partner, value) => [date, flow, reporter, partner, '090111', value, value / 4];
  await importRows(platform, 'statistics', [
    ['date', 'flow', 'reporter', 'partner', 'hs', 'valueUsd', 'weightKg'],
    row('2019', 'import', 'DE', 'BR', 880),
    row('2024', 'import', 'DE', 'BR', 900),
    row('2019', 'import', 'KR', 'CO', 100),
    row('2024', 'import', 'KR', 'CO', 300),
    row('2024', 'export', 'BR', 'DE', 820),
    row('2024', 'export', 'VN', 'DE', 70),
  ]);
  await openView(page, platform, 'market-finder?hs=0901&home=BR&weights=5000000');
  const markets = panel(page, 'Importing markets, ranked').getByRole('link');
  await expect(markets).toHaveText(['Germany', 'South Korea']);
  await button(page, 'Weights').click();
  await page.getByRole('slider', { name: 'Growth' }).fill('5');
  await page.keyboard.press('Escape');
  await expect(markets).toHaveText(['South Korea', 'Germany']);

  await markets.last().click();
  await expect(chips(page)).toContainText(['Destination Germany']);
  const origins = panel(page, 'Origins');
  await expect(cell(origins, 0, 'valueUsd')).toHaveText(/^900/);
  await expect(cell(origins, 0, 'exporters')).toHaveText('820');
  await expect(cell(origins, 1, 'reportedBy')).toHaveText('Exporter (filled in)');

  await button(page, 'Add filter').click();
  await page.getByRole('menuitem', { name: 'Origin', exact: true }).click();
  const editor = page.getByRole('form', { name: 'Origin' });
  for (const name of ['Brazil', 'Vietnam']) await editor.getByText(name, { exact: true }).click();
  await editor.getByLabel('Save these as a group named…').fill('Robusta');
  await button(editor, 'Save').click();
  await expect(page.getByText('The group "Robusta" is saved')).toBeVisible();
  await openView(page, platform, 'country?originGroup=Robusta&from=2024-01');
  await expect(cell(panel(page, 'Destinations'), 0, 'valueUsd')).toHaveText(/^970/);

  await openView(page, platform, 'trade-details');
  await expect(cell(panel(page, 'Records'), 0, 'hs')).toHaveText(/^090111 .*[Cc]offee/);
});

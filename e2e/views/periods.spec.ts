import { monthsBetween } from '../../contract/trade/periods.ts';
import { expect, test } from '../support/index.ts';
import { button, cell, chips, importRows, openView, panel, signInAsAdmin } from './screen.ts';

const HEADER = ['date', 'flow', 'reporter', 'partner', 'hs', 'valueUsd', 'weightKg'];
const rowsOf = (from: string, to: string, values: Record<string, number>) =>
  monthsBetween(from, to).flatMap((month) =>
    Object.entries(values).map(([partner, value]) => [month, 'import', 'DE', partner, '090111', value, 10]),
  );

test('a relative period follows the data, and every figure of a row is of that period', async ({ page, platform }) => {
  await signInAsAdmin(page, platform);
  await importRows(platform, 'coffee', [
    HEADER,
    ...rowsOf('2023-01', '2023-12', { BR: 100, VN: 60, PE: 40 }),
    ...rowsOf('2024-01', '2024-11', { BR: 90, VN: 150, CO: 10 }),
  ]);
  await openView(page, platform, 'country');
  const table = panel(page, 'Partners');
  await expect(table).toContainText('choose a period of twelve months or less');

  await page.getByTitle('Period', { exact: true }).click();
  await page.getByRole('menuitem', { name: 'Last 3 months' }).click();
  await expect(page).toHaveURL(/period=last-3-months/);
  await expect(chips(page)).toHaveText(['Period Last 3 months (2024-09 – 2024-11)']);
  await button(table, 'Compare').click();
  for (const name of ['Year before', 'Contribution, in points', 'Rank, move'])
    await page.getByRole('group', { name: 'Compare' }).getByText(name, { exact: true }).click();
  await page.keyboard.press('Escape');
  const row = (place: number) =>
    ['key', 'previous', 'valueUsdChange', 'contribution', 'rankMove'].map((column) => cell(table, place, column));
  for (const [at, text] of ['Vietnam', /^180/, '+150.0%', '+45.0', '+1'].entries())
    await expect(row(0)[at]).toHaveText(text);
  for (const [at, text] of ['Peru', /^120/, '-100.0%', '-20.0', '–'].entries())
    await expect(row(3)[at]).toHaveText(text);

  await importRows(platform, 'coffee', [HEADER, ...rowsOf('2024-12', '2024-12', { BR: 90, VN: 300 })]);
  await expect(chips(page)).toHaveText(['Period Last 3 months (2024-10 – 2024-12)']);
  await expect(cell(table, 0, 'valueUsd')).toHaveText(/^600/);

  await openView(page, platform, 'market-trend?period=last-3-months&running=rolling,onPrevious');
  await expect(cell(panel(page, 'By month'), 0, 'valueUsd.rolling')).toHaveText(/^3,140/);
  await expect(cell(panel(page, 'By month'), 0, 'valueUsd.onPrevious')).toHaveText('+56.0%');
  const sentences = panel(page, 'What changed').getByRole('link');
  await expect(sentences.first()).toContainText('(+48.3%)');
  await sentences.filter({ hasText: 'Leavers' }).click();
  await expect(chips(page)).toContainText(['Partner Peru', 'Period 2023-10 – 2023-12']);
});

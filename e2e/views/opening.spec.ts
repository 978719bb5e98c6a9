import { expect, test } from '../support/index.ts';
import {
  button,
  cell,
  chips,
  figure,
  goToView,
  importRows,
  openView,
  panel,
  settled,
  signInAsAdmin,
} from './screen.ts';

const OPENING = '?flow=import&period=last-12-months';

test('only someone who has chosen nothing is given a flow and a period', async ({
  samplePage: page,
  samplePlatform,
}) => {
  const at = (view: string) => `${samplePlatform.url}/my-database/${view}`;
  await openView(page, samplePlatform, '');
  await expect(page).toHaveURL(at(`my-product${OPENING}`));
  await goToView(page, 'Market trend');
  await expect(panel(page, 'Yearly growth (CAGR)').locator('.panel-hint')).toHaveText('2020 – 2025');
  await expect(panel(page, 'Seasonality').locator('.panel-hint')).toHaveText('2020-01 – 2025-12');
  await expect(page.getByRole('list', { name: 'Notes' })).toHaveCount(0);
  await button(page, 'Forecast this').click();
  await expect(page.getByRole('dialog').getByRole('heading').first()).toContainText('2020-01 – 2025-12');

  await openView(page, samplePlatform, 'country');
  await settled(page);
  await expect(page).toHaveURL(at('country'));
  await goToView(page, 'Boards and alerts');
  await goToView(page, 'Traders');
  await expect(page).toHaveURL(at(`trader${OPENING}`));

  await button(page, 'Clear all').click();
  await expect(chips(page)).toHaveCount(0);
  await page.reload();
  await goToView(page, 'Boards and alerts');
  await goToView(page, 'Ports');
  await expect(page).toHaveURL(at('portStatistical'));

  await openView(page, samplePlatform, `trader${OPENING}&hs=380893`);
  await button(page, 'Show exports instead').click();
  await expect(cell(panel(page, 'Buyers'), 0, 'key')).toBeVisible();
});

test('a small screen holds the sidebar and eight rows, which are a few keys away', async ({
  samplePage: page,
  samplePlatform,
}) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await openView(page, samplePlatform, `country${OPENING}`);
  await button(page, 'Hide charts').click();
  await page.reload();
  await settled(page);
  const table = panel(page, 'Partners');
  await expect(cell(table, 7, 'key')).toBeInViewport({ ratio: 0.9 });
  expect(await page.locator('.sidebar-folders').evaluate((menu) => menu.scrollHeight - menu.clientHeight)).toBe(0);

  for (const key of ['Tab', 'Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(cell(table, 0, 'key')).toBeFocused();
  await button(page, 'Show charts').focus();
  await page.keyboard.press('ArrowRight');
  await expect(button(page, 'Save this view')).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(page.getByRole('combobox', { name: 'Search' })).toBeFocused();
  await button(page, 'Show charts').click();
  await expect(panel(page, 'Ranking')).toBeVisible();
});

test('yearly figures open on their latest whole year @long', async ({ page, platform }) => {
  await signInAsAdmin(page, platform);
  await importRows(platform, 'yearly', [
    ['date', 'flow', 'reporter', 'partner', 'valueUsd'],
    ['2022', 'export', 'NA', 'ZA', 100],
    ['2023', 'export', 'NA', 'ZA', 121],
    ['2023', 'import', 'NA', 'ZA', 7],
  ]);
  await openView(page, platform, '');
  await expect(chips(page)).toHaveText(['Flow Export', /\(2023\)$/]);
  await expect(figure(page, 'value')).toHaveText('121.00');
});

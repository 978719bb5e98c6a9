import { expect, portolan, startPlatform, test } from '../support/index.ts';
import { button, cell, exactIn, expectMoney, figure, header, money, openView, panel } from './screen.ts';

const RECORDS = 1_000_000;

test('a million records scroll, sort and filter on the server @long', async ({ page, folder }) => {
  test.slow();
  await portolan(folder, 'sample', '--rows', String(RECORDS));
  const platform = await startPlatform(folder);
  try {
    await platform.signIn(page, 'admin');
    let rowsAsked = 0;
    page.on(
      'request',
      (request) => request.url().endsWith('/tradeData') && (rowsAsked += request.postDataJSON().limit),
    );
    await openView(page, platform, 'trade-details');
    const grid = panel(page, 'Records');
    await expect(figure(page, 'records')).toHaveText('1,000,000');
    await expect(cell(grid, 0, 'date')).toHaveText('2025-12-31');

    const scrollTo = (share: number) =>
      grid
        .locator('.ag-body-vertical-scroll-viewport')
        .evaluate((bar, to) => (bar.scrollTop = bar.scrollHeight * to), share);
    await scrollTo(1);
    await expect(cell(grid, RECORDS - 1, 'date')).toHaveText('2020-01-01');

    await header(grid, 'valueUsd').getByText('Value (USD)').click();
    await expect(page).toHaveURL(/order=-valueUsd/);
    await expect(cell(grid, 0, 'valueUsd')).toHaveText(/\d/);
    const largest = await exactIn(cell(grid, 0, 'valueUsd'));
    await scrollTo(0.5);
    const middle = cell(grid, RECORDS / 2, 'valueUsd');
    await expect(middle).toHaveText(/\d/);
    const median = await exactIn(middle);
    expect(median).toBeLessThan(largest);

    // The row in the middle is the true median only if half of all records are worth more.
    await header(grid, 'valueUsd').locator('.ag-header-cell-filter-button').click();
    await page.getByLabel('At least').fill(money(median));
    await button(page, 'Apply').click();
    await expect(figure(page, 'records')).toHaveText(/^500,00\d$/);
    await expectMoney(cell(grid, 0, 'valueUsd'), largest);
    expect(rowsAsked).toBeLessThan(5000);
  } finally {
    await platform.stop();
  }
});

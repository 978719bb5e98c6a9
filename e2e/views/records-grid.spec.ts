import { expect, test } from '../support/index.ts';
import { cell, openView, panel, settled } from './screen.ts';

test('the wheel skips no rows of a list that is too tall for a browser', async ({
  samplePage: page,
  samplePlatform,
}) => {
  const TALL = 10_000_000;
  // The sample's first rows stand for those of a large workspace.
  await page.route(/\/(tradeData|statistics\/selection)$/, async (route) => {
    const json = await (await route.fetch()).json();
    const answer = json.data ?? json;
    answer.total = typeof answer.total === 'number' ? TALL : { ...answer.total, records: TALL };
    await route.fulfill({ json });
  });
  await openView(page, samplePlatform, 'trade-details');
  const grid = panel(page, 'Records');
  await expect(cell(grid, 0, 'date')).toHaveText(/\d/);
  await settled(page);
  const topOf = async (row: number) => (await cell(grid, row, 'date').boundingBox())?.y ?? NaN;
  const before = await topOf(8);
  await cell(grid, 8, 'date').hover();
  await page.mouse.wheel(0, 120);
  await expect.poll(async () => Math.abs(before - 120 - (await topOf(8)))).toBeLessThan(15);
});

test('a text that its cell cuts shows whole when it is pointed at', async ({ samplePage: page, samplePlatform }) => {
  const importer = 'A fictional company whose name is far longer than its column is wide';
  await page.route('**/tradeData', async (route) => {
    const json = await (await route.fetch()).json();
    Object.assign((json.data ?? json).rows[0], { importer });
    await route.fulfill({ json });
  });
  await openView(page, samplePlatform, 'trade-details');
  const grid = panel(page, 'Records');
  await expect(cell(grid, 0, 'importer')).toHaveText(importer);
  for (const [column, title] of [
    ['importer', importer],
    ['flow', ''],
  ]) {
    await cell(grid, 0, column).hover();
    await expect(cell(grid, 0, column)).toHaveAttribute('title', title);
  }
});

test('the progress bar is red for as long as a failure shows', async ({ samplePage: page, samplePlatform }) => {
  const bar = page.locator('.page-progress');
  await page.route('**/tradeData', (route) => route.abort());
  await openView(page, samplePlatform, 'trade-details');
  await expect(bar).toHaveCSS('animation-name', 'fade-out');
  await page.unroute('**/tradeData');
  await panel(page, 'Records').locator('.state-failed').getByRole('button').click();
  await expect(cell(panel(page, 'Records'), 0, 'date')).toHaveText(/\d/);
  await expect(bar).toHaveCSS('animation-name', 'none');
});

for (const call of ['tradeData', 'tradeData/marks']) {
  test(`a new filter gives up the grid's ${call} call`, async ({ samplePage: page, samplePlatform }) => {
    let isFirst = true;
    await page.route(`**/${call}`, async (route) => {
      if (!isFirst) await route.continue();
      isFirst = false;
    });
    const asked = page.waitForRequest(`**/${call}`);
    await openView(page, samplePlatform, 'trade-details');
    const replaced = await asked;
    const givenUp = page.waitForEvent('requestfailed', (request) => request === replaced);
    await page.getByRole('radio', { name: 'Export' }).click();
    expect((await givenUp).failure()?.errorText).toBe('net::ERR_ABORTED');
    await expect(cell(panel(page, 'Records'), 0, 'flow')).toHaveText('Export');
    await expect(page.getByRole('alert')).toHaveCount(0);
  });
}

test('the keyboard keeps its cell on a leap to rows that have yet to arrive', async ({
  samplePage: page,
  samplePlatform,
}) => {
  await openView(page, samplePlatform, 'trade-details');
  const grid = panel(page, 'Records');
  await expect(cell(grid, 0, 'date')).toHaveText(/\d/);
  await cell(grid, 0, 'date').click();
  const released = Promise.withResolvers();
  await page.route('**/tradeData', (route) => released.promise.then(() => route.continue()));
  await page.keyboard.press('Control+ArrowDown');
  await expect(grid.locator('.loading-row .ag-cell:focus')).toHaveAttribute('col-id', 'date');
  await page.keyboard.press('ArrowUp');
  await expect(grid.locator('.loading-row:not(.ag-row-last) .ag-cell:focus')).toBeVisible();
  released.resolve();
  await expect(grid.locator('.ag-cell:focus')).toHaveText(/\d/);
  await expect(grid.locator('.ag-row-last:not(.ag-row-pinned) [col-id=flow]')).toBeVisible();
});

import type { Page } from '@playwright/test';
import { expect, test } from '../support/index.ts';
import { button, cell, chips, importRows, openView, panel, settled, signInAsAdmin } from './screen.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const clipboard = (page: Page, type: string) =>
  page.evaluate(async (wanted) => (await (await navigator.clipboard.read())[0].getType(wanted)).text(), type);

/** Presses the keys, and then Ctrl+C. */
async function copied(page: Page, ...keys: string[]) {
  await page.evaluate(() => navigator.clipboard.writeText('-'));
  for (const key of keys) await page.keyboard.press(key, { delay: 50 });
  await page.keyboard.press('ControlOrMeta+c');
  await expect.poll(() => clipboard(page, 'text/plain').catch(() => '-')).not.toBe('-');
  return (await clipboard(page, 'text/plain')).split('\n').map((line) => line.split('\t'));
}

test('each kind of table copies a range or all of itself, with exact figures and text as text', async ({
  page,
  platform,
}) => {
  await signInAsAdmin(page, platform);
  await importRows(platform, 'shipments', [
    ['date', 'flow', 'reporter', 'partner', 'hs', 'importer', 'valueUsd'],
    ['2024-03-31', 'import', 'IE', 'BR', '090111', '=1+1', 2_000_000.25],
    ['2024-03-02', 'import', 'IE', 'VN', '090111', '<img src=x>', 1_000_000.5],
    ['2024-03-01', 'import', 'IE', 'PE', '090111', 'Oak', 1000],
  ]);
  await openView(page, platform, 'trader');
  const buyers = panel(page, 'Buyers');
  await expect(cell(buyers, 0, 'valueUsd')).toHaveText('2,000,000');
  await settled(page);
  await cell(buyers, 0, 'valueUsd').hover();
  await expect(cell(buyers, 0, 'valueUsd')).toHaveAttribute('title', '2,000,000.25');
  await cell(buyers, 0, 'key').focus();
  expect(await copied(page, 'Shift+ArrowDown', 'Shift+ArrowRight')).toEqual([
    ['Importer', 'Value (USD)'],
    ["'=1+1", '2000000.25'],
    ['<img src=x>', '1000000.5'],
  ]);
  await expect(buyers.locator('.in-range')).toHaveCount(4);
  const html = await clipboard(page, 'text/html');
  expect(html).toMatch(/<table>.*&(lt|#60);img src=x.*>1000000\.5</);
  expect(html).not.toContain('<img');
  expect((await copied(page, 'ControlOrMeta+a')).map((row) => row[1]).slice(3)).toEqual(['1000', '3001000.75']);
  await cell(buyers, 1, 'valueUsd').dragTo(cell(buyers, 2, 'valueUsd'));
  await expect(buyers.locator('.in-range')).toHaveCount(2);
  expect((await copied(page)).flat()).toEqual(['Value (USD)', '1000000.5', '1000']);
  await expect(chips(page)).toHaveCount(0);

  await openView(page, platform, 'trade-details');
  await settled(page);
  await cell(panel(page, 'Records'), 0, 'date').click();
  const [headers, ...records] = await copied(page, 'ControlOrMeta+a');
  const column = (name: string) => records.map((record) => record[headers.indexOf(name)]);
  expect(column('Partner')).toEqual(['Brazil', 'Vietnam', 'Peru', '']);
  expect(column('Value (USD)')).toEqual(['2000000.25', '1000000.5', '1000', '3001000.75']);

  await openView(page, platform, 'pivot');
  await page.locator('.bp6-table-quadrant-main .bp6-table-cell-row-0.bp6-table-cell-col-1').click();
  expect((await copied(page, 'ControlOrMeta+a')).at(-1)).toContain('3001000.75');

  await openView(page, platform, 'hs-codes');
  await page.locator('.figures-table tbody td').first().click();
  expect((await copied(page, 'ControlOrMeta+a')).at(-1).slice(0, 3)).toEqual(['Total', '3001000.75', '1']);
});

test('a buyer cannot copy more than a page of records', async ({ page, samplePlatform }) => {
  await samplePlatform.signIn(page, 'buyer');
  // The buyer's few records stand for many.
  await page.route(/\/tradeData$/, async (route) => {
    const json = await (await route.fetch()).json();
    (json.data ?? json).total = 1001;
    await route.fulfill({ json });
  });
  await openView(page, samplePlatform, 'trade-details');
  await expect(cell(panel(page, 'Records'), 0, 'date')).toHaveText(/\d/);
  await cell(panel(page, 'Records'), 0, 'date').click();
  await expect(button(page, 'Copy rows')).toBeEnabled();
  for (const key of ['ControlOrMeta+a', 'ControlOrMeta+c']) await page.keyboard.press(key);
  await expect(page.getByText('At most 1,000 records can be copied at once')).toBeVisible();
});

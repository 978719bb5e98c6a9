import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, providerPage } from '../accounts/steps.ts';
import { expect, exportRecords, readRecords, test } from '../desktop/helpers.ts';
import { visit } from '../support/index.ts';
import { approve, link, openData, orderCoffee } from './steps.ts';

test('a customer pays by PayPal in the controlled window, and every window has the purchase', async ({
  sample: { app, page },
  folder,
}) => {
  await button(page, 'Switch account').click();
  await page.getByRole('menuitem', { name: 'newcomer (fictional)' }).click();
  await expect(button(page, 'newcomer (fictional)')).toBeVisible();
  const other = await app.windowAfter(() => app.menu(page, 'newWindow'));
  await visit(page, '/home');
  const records = await orderCoffee(page, 'USD');
  await button(page, 'PayPal').click();
  await approve(await providerPage(app, () => button(page, 'Continue to pay').click()));
  await openData(page, records);
  await expect(other.locator('.status-bar')).toContainText(`${records} records`);

  const [workbook, receipt] = ['bought.xlsx', 'receipt.pdf'].map((name) => join(folder, name));
  await app.answerSaveDialog(workbook);
  await exportRecords(page);
  await expect.poll(() => existsSync(workbook)).toBe(true);
  expect(await readRecords(workbook)).toHaveLength(records);

  await visit(page, '/order/my-order');
  await link(page, /^Order \d/).click();
  await button(page, 'Receipt').click();
  await app.answerSaveDialog(receipt);
  await button(page, 'Save as PDF').click();
  await expect.poll(() => existsSync(receipt)).toBe(true);
  expect(readFileSync(receipt, 'latin1')).toMatch(/^%PDF-[^]*\/Count 1\b/);
});

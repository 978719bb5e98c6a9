import { button, field } from '../accounts/steps.ts';
import { expect, test } from '../support/index.ts';
import { link } from './steps.ts';

test('a buyer who goes back is led to the open order, and one who declines is told that nothing was paid @long', async ({
  page,
  samplePlatform,
}) => {
  await samplePlatform.signIn(page, 'colleague');
  await page.goto(`${samplePlatform.url}/eShop?keyword=coffee+brazil`);
  await link(page, /Green coffee/).click();
  await button(page, 'Buy now').click();
  await button(page, 'Place the order').click();
  await button(page, 'PayPal').click();
  await button(page, 'Continue to pay').click();
  await button(page, 'Decline').click();
  await expect(page.getByText('Nothing was paid')).toBeVisible();

  await page.goto(`${samplePlatform.url}/eShop?keyword=0901+11+brazil`);
  await link(page, /Green coffee/).click();
  await expect(page.getByText(/has some of this already/)).toBeVisible();
  await expect(button(page, 'Buy now')).toBeDisabled();
  await link(page, 'Go to the order').click();
  await button(page, 'Cancel the order').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel the order' }).click();
  await expect(page.getByText('Canceled')).toBeVisible();
});

test('"Set prices" shows the prices of the chosen tier, and a rate shows what it comes to @long', async ({
  samplePage: page,
  samplePlatform,
}) => {
  await page.goto(`${samplePlatform.url}/admin/product?keyword=Green+coffee`);
  await button(page, 'Actions').click();
  await page.getByRole('menuitem', { name: 'Set prices' }).click();
  const annual = field(page, 'A year (CNY) (optional)');
  await expect(annual).toHaveValue(/^\d+\.00$/);
  const list = Number(await annual.inputValue());
  await field(page, 'Tier').selectOption('individual');
  await expect(annual).toHaveValue((list * 0.9).toFixed(2));

  await page.goto(`${samplePlatform.url}/admin/shopRate?currency=USD`);
  await button(page, 'Actions').click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await expect(field(page, 'CNY for 1 unit')).toHaveValue('7.1429');
  await field(page, 'CNY for 1 unit').fill('7.1');
  await expect(page.getByText('A line of 1000.00 CNY will cost 140.85 USD.')).toBeVisible();
});

import type { Page } from '@playwright/test';
import { button, field } from '../accounts/steps.ts';
import { expect } from '../support/index.ts';

export const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name, exact: true });

/** As a new customer: find, preview, add to the cart, apply a coupon and order. Gives the line's count of records. */
export async function orderCoffee(page: Page, currency: string) {
  await field(page, 'Currency').selectOption(currency);
  await page.getByRole('search').getByRole('textbox').fill('0901.11');
  await page.keyboard.press('Enter');
  await expect(page.locator('.product-offer')).toHaveCount(1);
  await link(page, /Green coffee/).click();
  await page.getByRole('tab', { name: 'Sample rows' }).click();
  await expect(page.locator('.preview tbody .masked')).toHaveCount(20);
  const records = Number(/\d+/.exec(await page.getByText(/^Records: /).innerText())[0]);
  await button(page, 'Add to cart').click();
  await link(page, 'Cart: 1').click();
  const before = await page.getByTestId('total').innerText();
  await link(page, 'Check out').click();
  await button(page, 'Enter a code').click();
  await field(page, 'Activation code').fill('welcome10');
  await button(page, 'Activate').click();
  await expect(page.getByRole('checkbox', { name: /10% off/ })).toBeChecked();
  const amountOf = (text: string) => Number(text.replace(/[^\d.]/g, ''));
  const total = async () => amountOf(await page.getByTestId('total').innerText());
  await expect.poll(total).toBeCloseTo(0.9 * amountOf(before), 2);
  await button(page, 'Place the order').click();
  await expect(page.getByRole('heading', { name: 'How will you pay?' })).toBeVisible();
  return records;
}

/** The provider's page is gone before the click is over, in the desktop app. */
export const approve = (provider: Page) =>
  button(provider, 'Approve')
    .click()
    .catch((error) => {
      if (!provider.isClosed()) throw error;
    });

export async function openData(page: Page, records: number) {
  await expect(page.getByText('Paid. Thank you.')).toBeVisible();
  await link(page, 'Open the data').click();
  await link(page, 'Open').click();
  await expect(page.locator('.status-bar')).toContainText(`${records} records`);
}

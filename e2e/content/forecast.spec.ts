import { button, field } from '../accounts/steps.ts';
import { approve, link } from '../shop/steps.ts';
import { expect, test } from '../support/index.ts';

const NAME = 'Vietnamese green coffee';

test('an editor publishes a forecast, and a user buys and opens it @long', async ({ samplePlatform, page }) => {
  await samplePlatform.signIn(page, 'editor');
  await page.goto(`${samplePlatform.url}/admin/prediction`);
  await button(page, 'Add').click();
  const dialog = page.getByRole('dialog');
  const texts = {
    'English name': NAME,
    'Chinese name': '越南咖啡生豆',
    'English description': 'Fictional.',
    'Chinese description': '虚构。',
    'Price (CNY)': '500',
  };
  for (const [label, text] of Object.entries(texts)) await field(page, label).fill(text);
  for (const [label, choice] of [
    ['Product', 'Green coffee'],
    ['Reporting country', 'Vietnam'],
  ]) {
    await dialog.getByRole('textbox', { name: label }).fill(choice);
    await page.getByRole('option', { name: choice }).click();
  }
  await dialog.getByRole('combobox', { name: 'Flow' }).selectOption('Export');
  await button(page, 'Save').click();
  const row = page.getByRole('row', { name: NAME });
  await row.getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: 'Publish', exact: true }).click();
  await dialog.getByRole('button', { name: 'Publish' }).click();
  await expect(row).toContainText('On sale');

  await page.context().clearCookies();
  await samplePlatform.signIn(page, 'colleague');
  await page.goto(`${samplePlatform.url}/price-prediction?keyword=Vietnamese`);
  await button(page, 'Buy now').click();
  await button(page, 'Place the order').click();
  await button(page, 'Bank card').click();
  await button(page, 'Continue to pay').click();
  await approve(page);
  await link(page, 'Open the forecast').click();
  await expect(page.getByRole('heading', { name: NAME })).toBeVisible();
  await expect(page.getByText('80% interval').first()).toBeVisible();
});

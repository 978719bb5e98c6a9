import { button, field } from '../accounts/steps.ts';
import { expect, test } from '../support/index.ts';

const PICTURE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
const SCRIPT = '<img src=x onerror="document.title=1">';

test('an editor publishes an article through QC, and a reader finds it in Chinese', async ({
  samplePlatform,
  samplePage: reader,
  browser,
}) => {
  await reader.context().clearCookies();
  const page = await (await browser.newContext()).newPage();
  await samplePlatform.signIn(page, 'editor');
  await page.goto(`${samplePlatform.url}/admin/news`);
  await page.getByRole('link', { name: 'Write an article' }).click();
  await field(page, 'English title').fill('Cashew shipments rise');
  await field(page, 'Chinese title').fill('越南坚果行情');
  await field(page, 'English text').fill('A fictional report.');
  await field(page, 'Chinese text').fill(`今年越南腰果出口明显增长。${SCRIPT}`);
  await page
    .locator('.rich-editor input[type=file]')
    .last()
    .setInputFiles({ name: 'chart.png', mimeType: 'image/png', buffer: PICTURE });
  await expect(field(page, 'Chinese text').locator('img[src]')).toBeVisible();
  await page.keyboard.type('图');
  await button(page, 'Save').click();

  async function step(name: string) {
    await button(page, name).click();
    await page.getByRole('dialog').getByRole('button', { name }).click();
  }
  async function search() {
    await reader.goto(`${samplePlatform.url}/zh/news`);
    await reader.getByRole('searchbox', { name: '搜索资讯' }).fill('腰果增长');
    await reader.keyboard.press('Enter');
  }
  await step('Send to QC');
  await expect(page.getByText('Pending QC')).toBeVisible();
  await search();
  await expect(reader.getByText('没有符合条件的文章')).toBeVisible();

  await step('Publish');
  await expect(page.getByText('another reviewer must pass it')).toBeVisible();
  const address = page.url();
  await samplePlatform.signIn(page, 'admin');
  await page.goto(address);
  await step('Publish');
  await expect(button(page, 'Withdraw')).toBeVisible();
  await search();
  await expect(reader.locator('mark')).toHaveText(['腰果', '增长']);
  await reader.getByRole('link', { name: '越南坚果行情' }).click();
  await expect(reader.locator('.rich-text')).toContainText(SCRIPT);
  await expect(reader.locator('.rich-text img')).toHaveJSProperty('naturalWidth', 1);
  await expect(reader.getByText('1 次阅读')).toBeVisible();
  await page.context().close();
});

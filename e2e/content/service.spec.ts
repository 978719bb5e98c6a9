import { readFileSync } from 'node:fs';
import { button, field } from '../accounts/steps.ts';
import { expect, test } from '../support/index.ts';

const DAY = 86_400_000;

test('a demo is booked in Shanghai and confirmed in London at the same instant @long', async ({
  samplePlatform,
  browser,
}) => {
  const day = new Date(Date.now() + 10 * DAY).toISOString().slice(0, 10);
  const inLondon = new Date(`${day}T08:00Z`).toLocaleTimeString('en-GB', { timeZone: 'Europe/London' });

  const customer = await browser.newPage({ timezoneId: 'Asia/Shanghai' });
  await customer.goto(`${samplePlatform.url}/zh/schedule`);
  await button(customer, '允许').click();
  await expect(field(customer, '时区')).toHaveValue('Asia/Shanghai');
  await field(customer, '日期和时间').fill(`${day}T16:00`);
  await customer.locator('[name=fullName]').fill('王小明');
  await customer.locator('[name=companyName]').fill('浦江贸易');
  await customer.locator('[name=email]').fill('wang@sample.example');
  await field(customer, '职位').fill('采购经理');
  await field(customer, '演示需求').fill('咖啡价格');
  await customer.getByRole('checkbox').press('Space');
  await button(customer, '提交预约').click();
  await expect(customer.getByText('待确认', { exact: true })).toBeVisible();

  const staff = await browser.newPage({ timezoneId: 'Europe/London' });
  await samplePlatform.signIn(staff, 'sales');
  await staff.goto(`${samplePlatform.url}/admin/demo?keyword=wang@`);
  const row = staff.getByRole('row', { name: /浦江贸易/ });
  await expect(row).toContainText(`${day} ${inLondon}`);
  await expect(row).toContainText(`${day} 16:00 (Asia/Shanghai, UTC+08:00)`);
  await row.getByRole('button', { name: 'Details' }).click();
  await staff.locator('.kit-details').getByRole('button', { name: 'Confirm' }).click();
  const dialog = staff.locator('.bp6-dialog');
  await expect(dialog.getByLabel('Time')).toHaveValue(`${day}T${inLondon.slice(0, 5)}`);
  await dialog.getByRole('button', { name: 'Confirm' }).click();
  await expect(row).toContainText('Confirmed');

  await customer.reload();
  await expect(customer.getByRole('heading', { name: `${day} 16:00 (Asia/Shanghai, UTC+08:00)` })).toBeVisible();
  const saving = customer.waitForEvent('download');
  await button(customer, '添加到日历').click();
  expect(readFileSync(await (await saving).path(), 'utf8')).toContain(`DTSTART:${day.replaceAll('-', '')}T080000Z`);

  // The customer agreed to the log, and the clerk did not.
  await staff.goto(`${samplePlatform.url}/admin/pageAccess`);
  await expect(staff.locator('tbody tr').first()).toContainText(/\/schedule.*Chinese/);
  await Promise.all([customer.close(), staff.close()]);
});

test('an editor has the other language drafted, and keeps what was written @long', async ({
  samplePlatform,
  samplePage: page,
}) => {
  await page.goto(`${samplePlatform.url}/admin/news/write`);
  await field(page, 'English title').fill('Tea');
  await field(page, 'English text').fill('Prices <b>rose</b>.');
  await field(page, 'English summary').fill('A summary');
  await field(page, 'Chinese summary').fill('摘要');
  await button(page, 'Draft from the English').click();
  await expect(field(page, 'Chinese title')).toHaveValue('[模拟译文] Tea');
  await expect(field(page, 'Chinese text')).toHaveText('[模拟译文] Prices <b>rose</b>.');
  await expect(field(page, 'Chinese summary')).toHaveValue('摘要');
});

test('a trial needs a product, a region and a field of work @long', async ({ samplePlatform, page }) => {
  await samplePlatform.signIn(page, 'colleague');
  await page.goto(`${samplePlatform.url}/trial`);
  await button(page, 'Apply').click();
  await expect(page.locator('[aria-invalid=true]')).toHaveCount(3);
  await field(page, 'Product').selectOption({ index: 2 });
  await field(page, 'Country and flow').selectOption({ index: 1 });
  await field(page, 'Your field of work').fill('Buying');
  await button(page, 'Apply').click();
  await expect(page).toHaveURL(/\/order\/order-details\/\w+/);
});

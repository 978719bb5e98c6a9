import { button, field } from '../accounts/steps.ts';
import { exportRecords, readRecords } from '../desktop/helpers.ts';
import { expect, test } from '../support/index.ts';
import { approve, link, openData, orderCoffee } from './steps.ts';

/** A new customer for each test, made by the admin. */
async function newCustomer(platform, page, userName) {
  const headers = {
    authorization: `Bearer ${(await platform.cli('token', 'admin')).token}`,
    'content-type': 'application/json',
  };
  const body = JSON.stringify({ userName, nickName: userName, password: 'not used here' });
  expect((await (await fetch(`${platform.url}/api/system/user`, { method: 'POST', headers, body })).json()).code).toBe(
    200,
  );
  await platform.signIn(page, userName);
}

const scanning = (name) => async (page) => {
  await button(page, name).click();
  await expect(page.getByRole('img', { name: `Scan with ${name}` })).toBeVisible();
  await expect(page.getByRole('timer')).toContainText(/\d:\d\d/);
  const [phone] = await Promise.all([
    page.context().waitForEvent('page'),
    link(page, 'Open the simulator instead').click(),
  ]);
  await approve(phone);
  await page.bringToFront();
};

const WAYS = {
  alipay: { currency: 'CNY', pay: scanning('Alipay') },
  wechat: { currency: 'CNY', pay: scanning('WeChat Pay') },
  card: {
    currency: 'GBP',
    async pay(page) {
      for (const answer of ['Decline', 'Approve']) {
        await button(page, 'Bank card').click();
        await button(page, 'Continue to pay').click();
        await button(page, answer).click();
        if (answer === 'Decline') await link(page, 'Back to the payment').click();
      }
    },
  },
  transfer: {
    currency: 'EUR',
    async pay(page, platform) {
      await button(page, 'Bank transfer').click();
      await button(page, 'I will pay by transfer').click();
      await expect(page.getByText('We deliver as soon as')).toBeVisible();
      const context = await page.context().browser().newContext();
      const staff = await context.newPage();
      await platform.signIn(staff, 'finance');
      await staff.goto(`${platform.url}/admin/order?status=pending&payType=offline`);
      await button(staff, 'Actions').click();
      await staff.getByRole('menuitem', { name: 'Record a transfer' }).click();
      await field(staff, 'Amount received').fill((await page.getByTestId('total').innerText()).replace('€', ''));
      await field(staff, 'Received at').fill('2026-01-05T10:00');
      await button(staff, 'Record a transfer').click();
      await expect(staff.getByText('Nothing is listed here')).toBeVisible();
      await context.close();
    },
  },
};

for (const [way, { currency, pay }] of Object.entries(WAYS)) {
  const tag = way === 'wechat' || way === 'card' ? ' @long' : '';
  test(`a customer finds a product, pays by ${way}, and exports exactly what was bought${tag}`, async ({
    page,
    samplePlatform,
  }) => {
    await newCustomer(samplePlatform, page, `by-${way}`);
    const records = await orderCoffee(page, currency);
    await pay(page, samplePlatform);
    await openData(page, records);
    const [download] = await Promise.all([page.waitForEvent('download'), exportRecords(page)]);
    const rows = await readRecords(await download.path());
    expect(rows).toHaveLength(records);
    expect(new Set(rows.map((row) => `${row['HS code']} ${row.Date.getUTCFullYear()}`))).toEqual(
      new Set(['090111 2025']),
    );

    await page.goto(`${samplePlatform.url}/my-database/market-trend`);
    await page.getByRole('list', { name: 'Locked periods' }).getByRole('link', { name: '2024' }).click();
    await expect(field(page, 'Year')).toHaveValue('2024');
  });
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOTP } from 'otpauth';
import { expect, ROOT, test } from '../support/index.ts';
import { button, enterPassword, enterSentCode, field, person, register, signInEveryWay, signOut } from './steps.ts';

test('a visitor registers, and signs in by each of the four ways, returning to the page they came from', async ({
  page,
  samplePlatform,
}) => {
  const who = person(1);
  await page.goto(`${samplePlatform.url}/my-database/country`);
  await register(page, who);
  await signInEveryWay(page, who, /\/my-database\/country/, async (click) => (await click(), page));
  expect(await page.evaluate(() => document.cookie)).not.toContain('token');

  await button(page, who.name).click();
  await page.getByRole('menuitem', { name: 'End single sign-on too' }).click();
  await button(page, 'Sign out of Sample ID').click();
  await button(page, 'Continue with Sample ID').click();
  await button(page, 'Cancel').click();
  await expect(page.getByText('The sign-in was canceled at the provider.')).toBeVisible();
});

test('the account menu stays open while a page of another layout arrives', async ({ page, samplePlatform }) => {
  const who = person(8);
  await page.goto(`${samplePlatform.url}/my-database/country`);
  await register(page, who);
  await page.getByRole('link', { name: 'Portolan' }).click();
  await expect(page.locator('.shop-footer')).toBeVisible();
  await button(page, who.name).click();
  await page.evaluate(() => history.back());
  await expect(page.locator('.frame-body')).toBeVisible();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL(/\/sign-in$/);
});

test('forms mark the field at fault and keep what was typed, in Chinese too @long', async ({
  page,
  samplePlatform,
}) => {
  await page.goto(`${samplePlatform.url}/zh/register`);
  await field(page, '姓名').fill('王');
  await field(page, '邮箱').fill('wang@');
  await button(page, '注册').click();
  await expect(field(page, '姓名')).toBeFocused();
  await expect(field(page, '姓名')).toHaveAccessibleDescription('姓名须为 2 至 20 个字符。');
  await expect(field(page, '邮箱')).toHaveAccessibleDescription('邮箱格式不正确');
  await field(page, '邮箱').fill('buyer@sample.example');
  await button(page, '发送验证码').click();
  await expect(field(page, '邮箱')).toHaveAccessibleDescription(/已被注册/);
  await expect(field(page, '姓名')).toHaveValue('王');

  await page.goto(`${samplePlatform.url}/zh/initialize-password`);
  await expect(page).toHaveURL(/\/zh\/sign-in$/);
  await field(page, '邮箱或用户名').fill('buyer');
  await field(page, '密码').fill('whatever');
  await expect(page.locator('.captcha img')).toBeVisible();
  await field(page, '图中的字符').fill('0000');
  await button(page, '登录').click();
  await expect(field(page, '图中的字符')).toHaveAccessibleDescription(/图形验证码错误/);
});

test('a user resets the password, looks after the account, and closes it @long', async ({ page, samplePlatform }) => {
  const who = person(2);
  await page.goto(`${samplePlatform.url}/personal-information`);
  await register(page, who);
  await signOut(page, who.name);
  await page.getByRole('link', { name: 'Forgot the password?' }).click();
  await field(page, 'E-mail address').fill(who.email);
  await enterSentCode(page, who.email);
  who.password = 'battery staple';
  for (const label of ['New password', 'Confirm the password']) await field(page, label).fill(who.password);
  await button(page, 'Reset the password').click();
  await enterPassword(page, who);

  who.name = '<b>Renamed</b>';
  await field(page, 'Full name').fill(who.name, { timeout: 60_000 });
  await button(page, 'Save').click();
  await page.locator('input[type=file]').setInputFiles(join(ROOT, 'resources', 'icon.png'));
  await expect
    .poll(() =>
      button(page, who.name)
        .locator('img')
        .evaluate((img) => img.naturalWidth),
    )
    .toBeGreaterThan(0);

  const dialog = page.getByRole('dialog');
  await button(page, 'Set up').click();
  const totp = new TOTP({ secret: (await dialog.locator('code').innerText()).replaceAll(' ', '') });
  await field(page, 'Code from the app').fill(totp.generate());
  await field(page, 'Current password').fill(who.password);
  await button(page, 'Turn on').click();
  await expect(dialog).toBeHidden();
  await signOut(page, who.name);
  await enterPassword(page, who);
  await expect(page.getByRole('heading', { name: 'Two-step sign-in' })).toBeVisible({ timeout: 60_000 });
  await field(page, 'Verification code').fill(totp.generate({ timestamp: Date.now() + 30_000 }));
  await button(page, 'Sign in').click();

  await button(page, 'New API token').click();
  await field(page, 'Name').fill('Nightly script');
  await field(page, 'Current password').fill(who.password);
  await button(page, 'Create').click();
  const headers = { authorization: `Bearer ${await page.locator('.new-token code').innerText()}` };
  const codeWithToken = async () =>
    (await (await fetch(`${samplePlatform.url}/api/system/user/getInfo`, { headers })).json()).code;
  expect(await codeWithToken()).toBe(200);
  await page.getByRole('group', { name: 'Nightly script' }).getByRole('button', { name: 'Revoke' }).click();
  await expect.poll(codeWithToken).toBe(401);

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).account.email).toBe(who.email);

  await button(page, 'Close the account').click();
  await dialog.getByLabel(/to confirm/).fill(who.email);
  await field(page, 'Current password').fill(who.password);
  await button(page, 'Close it for good').click();
  await expect(page).toHaveURL(/\/sign-in$/);
});

import { expect, test } from '../support/index.ts';
import { button, chips, figure, openView, settled } from './screen.ts';

test('signing in returns to the page that was asked for, and a link works once', async ({ page, samplePlatform }) => {
  await openView(page, samplePlatform, 'trader?words.none=annulled');
  await expect(page).toHaveURL(/\/sign-in$/);
  const link = await samplePlatform.loginLink('admin');
  await page.getByRole('tab', { name: 'Link' }).click();
  await page.getByLabel('Login link').fill(link);
  await button(page, 'Sign in').click();
  await expect(chips(page)).toHaveText(['None of the words annulled']);
  await expect(page.getByText('Sample workspace')).toBeVisible();
  await expect(page.locator('.status-bar')).toContainText('20,000 records');

  await page.getByRole('button', { name: /admin/ }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL(/\/sign-in$/);
  await page.goto(link);
  await expect(page.getByText('already used or has expired')).toBeVisible();
});

test('the language and the theme keep the view, and are remembered', async ({ samplePage: page, samplePlatform }) => {
  await openView(page, samplePlatform, 'trade-details?partner=BR');
  const value = await figure(page, 'value').innerText();
  await button(page, 'Theme').click();
  await page.getByRole('menuitem', { name: 'Dark' }).click();
  await button(page, 'Language').click();
  await page.getByRole('menuitem', { name: '中文' }).click();
  await expect(page).toHaveURL(/\/zh\/my-database\/trade-details\?partner=BR$/);
  await expect(page.getByRole('gridcell', { name: '巴西' }).first()).toBeVisible();
  await expect(figure(page, 'value')).toHaveText(value);

  await page.goto(samplePlatform.url);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('谁在发货，发给谁，价格几何');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-Hans');
});

test('a narrow window folds the sidebar and needs no sideways scrolling', async ({
  samplePage: page,
  samplePlatform,
}) => {
  await openView(page, samplePlatform, 'my-product');
  await expect(page.getByRole('navigation')).toHaveCSS('width', '200px');
  await page.setViewportSize({ width: 768, height: 900 });
  await openView(page, samplePlatform, 'trader?flow=import&from=2021-02&to=2024-11');
  await settled(page);
  await expect(page.getByRole('navigation')).toHaveCSS('width', '54px');
  expect(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
});

test('an unknown page says so, and missing code reloads once before it gives up', async ({
  samplePage: page,
  samplePlatform,
}) => {
  await page.goto(`${samplePlatform.url}/my-database/nowhere`);
  await expect(page.getByRole('heading', { name: 'This page could not be found' })).toBeVisible();

  let loads = 0;
  page.on('request', (request) => (loads += Number(request.isNavigationRequest())));
  await page.route('**/assets/views-*.js', (route) => route.abort());
  await page.goto(`${samplePlatform.url}/my-database/trader`, { waitUntil: 'commit' });
  await expect.poll(() => loads).toBe(2);
  await expect(page.getByRole('heading', { name: 'Something went wrong on this page' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Return home' })).toBeVisible();
  expect(loads).toBe(2);
});

test('an account that holds nothing is shown nothing', async ({ page, samplePlatform }) => {
  await samplePlatform.signIn(page, 'newcomer');
  await page.getByRole('link', { name: 'My Database' }).click();
  await expect(page.getByText('This account holds no data')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Import files' })).toHaveCount(0);
});

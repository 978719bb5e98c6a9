import { expect, test } from '../support/index.ts';
import { button, cell, chips, expectMoney, figure, goToView, openView, panel } from './screen.ts';

test('a filter is typed, follows the user, and is undone by Back', async ({ samplePage: page, samplePlatform }) => {
  const valueOf = async (...options: string[]) => (await samplePlatform.cli('stats', ...options)).total.valueUsd;
  await openView(page, samplePlatform, 'market-trend');
  const search = page.getByRole('combobox', { name: 'Search' });
  await search.fill('0901');
  await page.getByRole('option', { name: /0901 · Green coffee/ }).click();
  await search.fill('德国');
  await search.press('Enter');
  await expect(chips(page)).toHaveText(['Partner Germany', 'HS code 0901 Green coffee']);

  await page.getByTitle('Period', { exact: true }).click();
  await page.getByLabel('From', { exact: true }).fill('2023-13');
  await expect(page.getByRole('alert')).toContainText('Type a month');
  await page.getByLabel('From', { exact: true }).fill('2023/4');
  await page.getByLabel('To', { exact: true }).fill('2024');
  await page.keyboard.press('Enter');
  const coffee = ['--where', 'hs=0901', '--from', '2023-04', '--to', '2024-12'];
  const german = await valueOf(...coffee, '--where', 'partner=DE');
  await expectMoney(figure(page, 'value'), german);

  await goToView(page, 'Traders');
  await expect(page).toHaveURL(/trader\?partner=DE&hs=0901&from=2023-04&to=2024-12$/);
  await button(page, 'Remove the filter: Partner').click();
  await expectMoney(figure(page, 'value'), await valueOf(...coffee));
  await page.goBack();
  await expectMoney(figure(page, 'value'), german);
});

test('values are left out, and a row is picked by keyboard', async ({ samplePage: page, samplePlatform }) => {
  await openView(page, samplePlatform, 'transportationStatistical');
  const table = panel(page, 'Modes of transport');
  await expect(cell(table, 0, 'key')).toHaveText('Sea');
  const second = await cell(table, 1, 'key').innerText();
  await button(page, 'Add filter').click();
  await page.getByRole('menuitem', { name: 'Transport' }).click();
  const editor = page.getByRole('form', { name: 'Transport' });
  await editor.getByRole('radio', { name: 'Leave out' }).click();
  await editor.getByText('Sea', { exact: true }).click();
  await button(editor, 'Apply').click();
  await expect(cell(table, 0, 'key')).toHaveText(second);

  await cell(table, 0, 'key').focus();
  await page.keyboard.press('Enter');
  await expect(chips(page)).toHaveText([`Transport ${second}`, 'Transport is not Sea']);
});

test('a bad link keeps its valid parts and names the rest', async ({ samplePage: page, samplePlatform }) => {
  await openView(page, samplePlatform, 'market-trend?partner=BR&from=yesterday&min.valueUsd=x&grain=week&sort=%27');
  await expect(chips(page)).toHaveText(['Partner Brazil']);
  await expect(page.getByRole('list', { name: 'Notes' })).toContainText('ignored: from=yesterday, min.valueUsd=x');
  await expect(panel(page, 'By month')).toBeVisible();
});

test('no match and a failed call each say what to do next', async ({ samplePage: page, samplePlatform }) => {
  await openView(page, samplePlatform, 'trader?words.all=unobtainium');
  await expect(page.getByRole('heading', { name: 'No records match these filters' })).toBeVisible();
  await button(page, 'Clear all filters').click();
  await expect(figure(page, 'records')).toHaveText('20,000');
  await page.route('**/statistics/selection', (route) => route.abort());
  await page.getByRole('radio', { name: 'Import' }).click();
  await expect(page.getByRole('alert')).toContainText('The server cannot be reached');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await expect(cell(panel(page, 'Buyers'), 0, 'key')).toBeVisible();
});

test('a new filter gives up the calls of the one that it replaces', async ({ samplePage: page, samplePlatform }) => {
  await openView(page, samplePlatform, 'trader');
  const isOfImports = (request) => request.postData()?.includes('"flow":["import"]') ?? false;
  await page.route('**/statistics/query', async (route) =>
    isOfImports(route.request()) ? undefined : route.continue(),
  );
  const asked = page.waitForRequest((request) => request.url().endsWith('/statistics/query') && isOfImports(request));
  await page.getByRole('radio', { name: 'Import' }).click();
  const replaced = await asked;
  const givenUp = page.waitForEvent('requestfailed', (request) => request === replaced);
  await page.getByRole('radio', { name: 'Export' }).click();
  expect((await givenUp).failure()?.errorText).toBe('net::ERR_ABORTED');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

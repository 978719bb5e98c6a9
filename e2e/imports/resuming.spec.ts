import { expect, test } from './wizard.ts';

const FILE = 'Date,Flow,Partner,Importer,Value (USD)\n2024-01-15,import,Brazil,Example Roasters,100\n';
const UNDATED = 'Flow,Partner,Importer,Value (USD)\nimport,Brazil,Example Roasters,100\n';
const START = '**/business/import';

test('keeps its files and answers over a reload, and imports on the first click after typing', async ({
  page,
  wizard,
}) => {
  await wizard.choose('undated.csv', UNDATED);
  await wizard.questions.getByLabel('Date of every row').fill('2024-03');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('import-dates')).toHaveText('2024-03');

  await page.reload();
  await expect(page.getByTestId('import-dates')).toHaveText('2024-03');
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(other.getByText('Drop your trade files here')).toBeVisible();
  await other.close();

  await page.getByRole('listitem').filter({ hasText: 'Date = 2024-03' }).getByText('Take back').click();
  await wizard.questions.getByLabel('Date of every row').fill('2024-04');
  await wizard.finish();
  expect((await wizard.stored('--from', '2024-04', '--to', '2024-04')).valueUsd).toBe(100);

  await page.getByRole('button', { name: 'Import more files' }).click();
  await wizard.choose('dated.csv', FILE);
  await page.getByLabel('Joins the dataset').fill('Coffee');
  await wizard.finish();
  expect((await wizard.stored('--where', 'dataset=Coffee')).valueUsd).toBe(100);
  await page.reload();
  await expect(page.getByText('Drop your trade files here')).toBeVisible();
});

test('picks up an import whose answer was lost, also over a reload', async ({ page, wizard }) => {
  await wizard.choose('january.csv', FILE);
  await expect(wizard.value).toHaveText('100.00');
  await page.route(START, async (route) => {
    await route.fetch();
    await route.abort();
  });
  await page.getByTestId('start-import').click();
  await expect.poll(async () => (await wizard.stored()).records).toBe(1);
  await expect(page.getByText('The connection was lost')).toBeVisible();
  await page.reload();
  await expect(page.getByText('The connection was lost')).toBeVisible();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await expect(wizard.done).toHaveText('1 record imported');
  expect(await wizard.stored()).toMatchObject({ records: 1, valueUsd: 100 });
});

test('outlasts a cut while it follows a job, and can cancel an import that never arrived @long', async ({
  page,
  wizard,
}) => {
  await wizard.choose('january.csv', FILE);
  await expect(wizard.value).toHaveText('100.00');
  await page.route(START, (route) => route.abort());
  await page.getByTestId('start-import').click();
  await expect(page.getByText('The connection was lost')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Nothing is stored yet')).toBeVisible();
  await page.unrouteAll();

  await page.route('**/system/job/*', (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
  await page.getByTestId('start-import').click();
  await expect.poll(async () => (await wizard.stored()).records).toBe(1);
  await expect(page.getByText('The connection was lost')).toBeVisible();
  await page.unrouteAll();
  await expect(wizard.done).toHaveText('1 record imported');
});

test('names the files that a reload cut off, and shows a draft to its own user only @long', async ({
  page,
  wizard,
}) => {
  await wizard.choose('january.csv', FILE);
  await expect(wizard.value).toHaveText('100.00');
  await page.route('**/business/upload/*', () => undefined);
  await wizard.choose('february.csv', FILE);
  await expect(page.getByText('Loading february.csv')).toBeVisible();
  await page.reload();
  await expect(page.getByTestId('import-unsent')).toContainText('february.csv');
  await expect(wizard.value).toHaveText('100.00');

  await page.route('**/user/getInfo', async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, user: { ...json.user, userId: json.user.userId + 1 } } });
  });
  await page.reload();
  await expect(page.getByText('Drop your trade files here')).toBeVisible();
});

test('offers a table of rates to Exchange rates, and goes on with the trade beside it @long', async ({
  page,
  wizard,
}) => {
  await wizard.choose('yuan.csv', 'Date,Flow,Value,Currency\n2024-01-15,import,700,CNY\n');
  await expect(page.getByTestId('import-CNY')).toHaveText('700.00');
  await wizard.choose('rates.csv', 'Date,Country,Exchange rate\n2024-01-01,China,7\n');
  await expect(page.getByTestId('import-rates')).toContainText('rates.csv');
  await expect(wizard.questions).toHaveCount(0);
  await page.getByRole('button', { name: 'Load into Exchange rates' }).click();
  await expect(page.getByText('1 rate was loaded, for CNY.')).toBeVisible();
  await expect(wizard.value).toHaveText('100.00');
  await wizard.finish();

  await page.getByRole('button', { name: 'Import more files' }).click();
  await wizard.choose('trade.csv', 'Date,Country,Value (USD)\n2024-01-01,China,7\n');
  await expect(wizard.questions).toHaveCount(1);
  await expect(page.getByTestId('import-rates')).toBeHidden();
});

import { csv, expect, test } from './wizard.ts';

const lines = (...rows) => `${rows.join('\n')}\n`;
const REPEATED = '2023-10,import,Chile,30049099,20,500';

test('asks everything at once, with the total under each answer, and remembers the answers', async ({
  page,
  wizard,
}) => {
  const bare = (month) => lines('month,flow,partner,value', `${month},export,France,38350000`);
  await wizard.drop([
    csv('january.csv', bare('2024-01')),
    csv('february.csv', bare('2024-02')),
    csv('yuan.csv', lines('日期,进出口,原产国,金额', '2024-01-15,进口,日本,7000')),
    csv(
      'repeated.csv',
      lines('month,flow,partner,hs,quantity,valueUsd', REPEATED, REPEATED, '2023-10,import,Peru,30049099,10,300'),
    ),
  ]);
  const about = (file) => wizard.questions.filter({ hasText: file });
  await expect(wizard.questions).toHaveCount(3);
  await expect(about('repeated.csv').getByRole('cell', { name: 'Chile' }).first()).toBeVisible();
  await expect(about('repeated.csv').getByRole('button', { name: /\b(800|1,300) USD/ })).toHaveCount(2);

  await about('february.csv').getByRole('button', { name: '76.7 billion USD' }).click();
  await about('yuan.csv').getByLabel('Another currency').fill('cny');
  await page.keyboard.press('Enter');
  await expect(wizard.questions).toHaveCount(1);
  await about('repeated.csv').getByRole('button', { name: '1,300 USD' }).click();
  await expect(wizard.value).toHaveText('76,700,001,300.00');
  await page.getByRole('listitem').filter({ hasText: 'repeated.csv' }).getByText('Take back').click();
  await about('repeated.csv').getByRole('button', { name: '800 USD' }).click();
  await expect(wizard.value).toHaveText('76,700,000,800.00');
  await wizard.finish();
  expect(await wizard.stored()).toMatchObject({ valueUsd: 76_700_000_800, unconverted: { CNY: 7000 } });

  await page.getByRole('button', { name: 'Import more files' }).click();
  await wizard.choose('march.csv', bare('2024-03'));
  await expect(wizard.value).toHaveText('38,350,000,000.00');
  await expect(page.getByTestId('import-remembered')).toContainText('USD');
});

test('takes answers that are not listed, and each file’s own flow @long', async ({ page, wizard }) => {
  const flowless = (value) => lines('month,partner,valueUsd', `2024-01,Chile,${value}`);
  await wizard.drop([
    csv('one.csv', flowless(1)),
    csv('two.csv', flowless(2)),
    csv(
      'named.csv',
      lines('year,flow,partner,valueUsd', '2021,import,Zembla,700', '2021,import,Chile,200', '2021,import,Peru,150'),
    ),
    csv(
      'apart.csv',
      lines('year,flow,partner,valueUsd,Zq', '2022,import,Chile,70,North', '2022,import,Chile,20,South'),
    ),
    csv('fiscal.csv', lines('year,flow,reporter,hs,valueUsd', '2018-19,import,KE,0901,5', '2019-20,import,KE,0901,6')),
    csv('bags.csv', lines('year,flow,partner,weight', '2017,import,Brazil,10')),
  ]);
  const answered = async (left) => expect(wizard.questions).toHaveCount(left);
  await answered(5);
  await page.getByLabel('It is this country').selectOption({ label: 'Iceland' });
  await answered(4);
  await page.getByLabel('Read the column as').selectOption('port');
  await answered(3);
  await page.getByLabel('Another month').selectOption({ label: 'March' });
  await answered(2);
  await page.getByLabel('Another factor').fill('60');
  await page.keyboard.press('Enter');
  await answered(1);
  await page.getByRole('group', { name: 'one.csv' }).getByRole('button', { name: 'Exports' }).click();
  await expect(page.getByRole('group', { name: 'one.csv' })).toBeHidden();
  await wizard.questions.getByRole('button', { name: 'Imports' }).click();
  await expect(page.getByTestId('import-dates')).toContainText('2017');
  await wizard.finish();

  const valueOf = async (...options) => (await wizard.stored(...options)).valueUsd;
  expect(await wizard.stored()).toMatchObject({ valueUsd: 1154, weightKg: 600 });
  expect(await valueOf('--where', 'flow=export')).toBe(1);
  expect(await valueOf('--where', 'partner=IS')).toBe(700);
  expect(await valueOf('--where', 'port=North')).toBe(70);
  expect(await valueOf('--from', '2018-03', '--to', '2019-02')).toBe(5);
});

test('reconciles the totals, names the encoding, and offers another dataset @long', async ({ page, wizard }) => {
  const table = (year, hs) =>
    lines(
      'year,flow,reporter,partner,hs,product,valueUsd',
      ...['Peru,#,45', 'Germany,#,55'].map((row) => `${year},import,CN,${row.replace('#', `${hs},Café torréfié`)}`),
      'Total,,,,,,100',
    );
  await wizard.choose('coffee.csv', Buffer.from(table(2018, '090121'), 'latin1'));
  await page.getByLabel('Encoding').selectOption('windows-1251');
  await expect(page.getByTestId('import-encoding')).toContainText('Cafй torrйfiй');
  await page.getByLabel('Encoding').selectOption('windows-1252');
  const shown = async () => {
    await expect(page.getByTestId('import-encoding')).toContainText(/windows-1252.*Café torréfié/);
    await expect(page.getByTestId('import-reconciliation').getByRole('row').nth(1)).toContainText(/100.*100.*Agrees/);
    await expect(wizard.value).toHaveText('100.00');
  };
  await shown();
  await wizard.finish();
  await shown();

  await page.getByRole('button', { name: 'Import more files' }).click();
  await wizard.choose('chips.csv', table(2019, '854231'));
  await expect(page.getByLabel('New dataset')).toHaveValue('chips');
  await page.getByRole('button', { name: 'Join coffee instead' }).click();
  await expect(page.getByLabel('Joins the dataset')).toHaveValue('coffee');
});

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { expect, test } from './wizard.ts';

const HEADER = 'Date,Flow,Partner,HS code,Importer,Value (USD)\n';
const JANUARY = `${HEADER}2024-01-15,import,Brazil,090111,Example Roasters,100
2024-01-20,import,Colombia,090111,Sample Traders,20
`;

test('asks only what the file leaves open, takes corrections, and remembers them', async ({ page, wizard }) => {
  const lines = (month) => `Date,Partner,Amount USD,Zq\n03/${month}/2024,Brazil,5,1.5\n04/${month}/2024,Peru,7,2.25\n`;
  await wizard.choose('first.csv', lines('01'));
  await expect(page.getByTestId('start-import')).toBeDisabled();
  await page.getByRole('button', { name: 'Imports' }).click();
  await page.getByRole('button', { name: 'Day first' }).click();
  await expect(page.getByTestId('import-dates')).toHaveText('2024-01-03 – 2024-01-04');

  await page.getByLabel('Field of column Zq').selectOption('weightKg');
  await page.getByLabel('Scale of Weight (kg)').selectOption({ label: 'Tonnes (× 1,000)' });
  await expect(page.getByTestId('import-weight')).toHaveText('3,750');
  await page.getByLabel('New dataset').fill('Coffee');
  await page.keyboard.press('Enter');
  expect((await wizard.stored()).records).toBe(0);
  await wizard.finish();
  expect(await wizard.stored()).toMatchObject({ records: 2, valueUsd: 12, weightKg: 3750 });

  await page.getByRole('button', { name: 'Import more files' }).click();
  await wizard.choose('second.csv', lines('02'));
  await expect(page.getByLabel('Field of column Zq')).toHaveValue('weightKg');
  await expect(page.getByLabel('Scale of Weight (kg)')).toHaveValue('1000');
});

test('replaces a revised month after asking, and undoes that from the history', async ({ page, wizard }) => {
  await wizard.choose('january.csv', JANUARY);
  await wizard.finish();
  await page.getByRole('button', { name: 'Import more files' }).click();
  await wizard.choose('revised.csv', `${HEADER}2024-01-15,import,Brazil,090111,Example Roasters,105\n`);
  await expect(page.getByTestId('import-overlap')).toContainText('Replacing would remove these partners: Colombia');
  await expect(page.getByTestId('start-import')).toBeDisabled();
  await page.getByText('A revision:').click();
  await wizard.finish();
  expect(await wizard.stored()).toMatchObject({ records: 1, valueUsd: 105 });

  await wizard.open('imports');
  const undo = (file) => page.getByRole('row', { name: file }).getByRole('button', { name: 'Undo' }).click();
  await undo('january.csv');
  await expect(page.getByRole('alertdialog')).toContainText('#2 revised.csv');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await undo('revised.csv');
  await page.getByRole('button', { name: 'Undo the import' }).click();
  await expect(page.getByRole('row', { name: 'revised.csv' })).toContainText('Undone');
  expect(await wizard.stored()).toMatchObject({ records: 2, valueUsd: 120 });
});

test('lists rejected rows with their reasons, and shows the months that are missing', async ({ page, wizard }) => {
  await wizard.choose('gaps.csv', `${JANUARY}soon,import,Peru,090111,=1+1,3\n2024-03-30,import,Peru,090111,Acme,4\n`);
  await wizard.finish();
  await expect(page.getByRole('region', { name: 'Rows set aside' }).getByRole('row').nth(1)).toContainText(
    /^4.*date.*=1\+1/,
  );
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download as CSV').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/date.*soon.*'=1\+1/);

  await wizard.open('imports');
  const february = page.locator('.coverage [title^="2024-02"]');
  await expect(february).toHaveAttribute('data-state', 'gap');
  await page.getByRole('button', { name: 'Months' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(february).toHaveAttribute('data-state', 'zero');
});

test('takes a folder, and leaves a file out on request @long', async ({ page, wizard, folder }) => {
  const files = join(folder, 'files');
  mkdirSync(files);
  writeFileSync(join(files, 'january.csv'), JANUARY);
  writeFileSync(join(files, 'february.csv'), `${HEADER}2024-02-15,import,Brazil,090111,Example Roasters,3\n`);
  writeFileSync(join(files, '.DS_Store'), '\0\0');
  await page.getByTestId('import-folder').setInputFiles(files);
  await expect(wizard.value).toHaveText('123.00');
  await page.getByLabel('File shown').selectOption({ label: 'files/february.csv' });
  await page.getByRole('button', { name: 'Leave out' }).click();
  await expect(wizard.value).toHaveText('120.00');
  await page.getByRole('button', { name: 'Take it back in' }).click();
  await expect(wizard.value).toHaveText('123.00');
});

test('names what is wrong with a file, and stores nothing', async ({ page, wizard }) => {
  const workbook = new ExcelJS.Workbook();
  workbook.addWorksheet('Trade').addRows(JANUARY.split('\n').map((line) => line.split(',')));
  const whole = Buffer.from(await workbook.xlsx.writeBuffer());
  for (const [name, content, cause] of [
    ['nothing.csv', '', /nothing\.csv.*empty/],
    ['report.csv', '%PDF-1.7\n1 0 obj\n<<>>\nendobj\n', /report\.csv.*PDF/],
    ['half.xlsx', whole.subarray(0, whole.length / 2), /half\.xlsx.*(cut|damaged)/],
  ]) {
    await wizard.choose(name, content);
    await expect(page.getByRole('alert')).toContainText(cause);
    await expect(page.getByTestId('start-import')).toBeDisabled();
    await page.getByRole('button', { name: 'Start over' }).click();
  }
  expect((await wizard.stored()).records).toBe(0);
});

test('converts records that are already in, once their rates are typed or loaded', async ({ page, wizard }) => {
  await wizard.choose('yuan.csv', 'Date,Flow,Value,Currency\n2024-01-15,import,700,CNY\n2024-02-15,import,800,CNY\n');
  await expect(page.getByTestId('import-CNY')).toHaveText('1,500.00');
  await wizard.finish();

  await wizard.open('rates');
  const waiting = page.getByRole('region', { name: 'Waiting for a rate' });
  await waiting.getByRole('row', { name: '2024-01' }).getByRole('button', { name: 'Enter' }).click();
  await page.getByLabel('Units per US dollar').fill('7,0');
  await page.keyboard.press('Enter');
  await expect(page.getByText('A number above zero')).toBeVisible();
  await page.getByLabel('Units per US dollar').fill('7');
  await page.keyboard.press('Enter');
  await expect(waiting.getByRole('row', { name: '2024-01' })).toBeHidden();
  expect(await wizard.stored()).toMatchObject({ valueUsd: 100, unconverted: { CNY: 800 } });

  const buffer = Buffer.from('Month,Currency,Rate\n2024-02,CNY,8\n');
  await page.getByTestId('rates-file').setInputFiles({ name: 'rates.csv', mimeType: 'text/csv', buffer });
  await expect(waiting).toBeHidden();
  expect((await wizard.stored()).valueUsd).toBe(200);
});

test('asks about rates that are the wrong way round, and undoes a load @long', async ({ page, wizard }) => {
  await wizard.choose('yuan.csv', 'Date,Flow,Value,Currency\n2024-01-15,import,800,CNY\n');
  await wizard.finish();
  await wizard.open('rates');
  const buffer = Buffer.from('Month,Currency,Rate\n2024-01,CNY,0.125\n');
  await page.getByTestId('rates-file').setInputFiles({ name: 'rates.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByRole('alert')).toContainText('comes to 6,400.00 USD');
  expect((await wizard.stored()).valueUsd).toBeNull();

  await page.getByRole('button', { name: 'Turn them round and store' }).click();
  await expect(page.getByText('1 rate was loaded, for CNY.')).toBeVisible();
  expect((await wizard.stored()).valueUsd).toBe(100);
  await page.getByRole('region', { name: 'Changes' }).getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('region', { name: 'Waiting for a rate' })).toBeVisible();
  await expect(page.getByText('The load was undone.')).toBeVisible();
});

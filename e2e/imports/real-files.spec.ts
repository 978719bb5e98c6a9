import { readFileSync } from 'node:fs';
import { sampleFile } from '../support/index.ts';
import { expect, test } from './wizard.ts';

const EXPECTED = sampleFile('harder/expected.json');
const CASES = EXPECTED ? JSON.parse(readFileSync(EXPECTED, 'utf8')) : [];
const TOLERANCE = 0.005;

test.skip(!EXPECTED, 'The real files are absent');

/** What the case's user knows, from the options that it gives on the command line. */
const knownOf = (answers) =>
  Object.fromEntries(answers.filter((word) => word.includes('=')).map((word) => word.split('=')));

/** Waits for the reading that an action starts. */
async function read(page, action) {
  await Promise.all([page.waitForRequest('**/business/import/preview'), action()]);
  await expect(page.locator('.import-progress')).toBeHidden();
}

async function answerFirst(question, known) {
  const text = await question.locator('p').innerText();
  if (/its flow/.test(text)) return question.getByRole('button', { name: `${known.flow}s` }).click();
  if (/unit of/.test(text) && known.weightKg === '1000')
    return question.getByRole('button', { name: 'tonnes' }).click();
  if (!/the date/.test(text)) throw new Error(`The user cannot fairly be asked: ${text}`);
  await question.getByLabel('Date of every row').fill(known.date);
  return question.getByLabel('Date of every row').press('Enter');
}

function expectNear(actual, expected, name) {
  for (const [measure, amount] of Object.entries(expected)) {
    expect(Math.abs(actual?.[measure] / amount - 1), `${name}: ${measure}`).toBeLessThan(TOLERANCE);
  }
}

for (const { file, answers, where, total, groups } of CASES) {
  test(`${file} is right once its questions are answered @long`, async ({ page, wizard, platform }) => {
    await read(page, () => wizard.drop(sampleFile(`harder/${file}`)));
    while (await wizard.questions.count())
      await read(page, () => answerFirst(wizard.questions.first(), knownOf(answers)));
    await wizard.finish();
    expectNear(await wizard.stored(...where), total, 'total');
    for (const [field, expected] of Object.entries(groups)) {
      const { rows } = await platform.cli('stats', ...where, '--by', field);
      for (const [key, figures] of Object.entries(expected))
        expectNear(
          rows.find((row) => row[field] === key),
          figures,
          key,
        );
    }
  });
}

test('a revised month of China Customs is asked about, also when its codes change or a row goes @long', async ({
  page,
  wizard,
}) => {
  // Latin-1 keeps the bytes of GBK as they are.
  const [header, ...rows] = readFileSync(sampleFile('china-soy-imports.csv'), 'latin1').split(/\r?\n/);
  const revise = async (name, kept) => {
    await page.getByRole('button', { name: 'Import more files' }).click();
    await wizard.choose(name, Buffer.from([header, ...kept].join('\n'), 'latin1'));
    await wizard.questions.getByRole('button', { name: 'Imports' }).click();
    await page.getByText('A revision:').click();
    await wizard.finish();
  };
  const month = (number) => rows.filter((row) => new RegExp(`^"?\\d{4}${number}`).test(row));
  await wizard.drop(sampleFile('china-soy-imports.csv'));
  await wizard.questions.getByRole('button', { name: 'Imports' }).click();
  await wizard.finish();
  const [before, argentina] = [await wizard.stored(), month('11').filter((row) => row.includes('"402"'))];
  expect(argentina).not.toEqual([]);

  await revise(
    'october.csv',
    month('10').map((row) => row.replace('12019019', '12019011')),
  );
  expect(await wizard.stored()).toMatchObject({ records: before.records, unconverted: before.unconverted });
  await revise(
    'november.csv',
    month('11').filter((row) => !argentina.includes(row)),
  );
  expect((await wizard.stored()).records).toBe(before.records - argentina.length);
});

test('the rates of the Federal Reserve and of the ECB load with one click each @long', async ({ page, wizard }) => {
  for (const [file, loaded] of [
    ['fx-monthly.csv', /rates were loaded, for .*CNY/],
    ['../sources/ecb/exr_M_USD_2024q1.csv', '3 rates were loaded, for EUR.'],
  ]) {
    await wizard.drop(sampleFile(file));
    await page.getByRole('button', { name: 'Load into Exchange rates' }).click();
    await expect(page.getByText(loaded)).toBeVisible();
  }
  expect((await wizard.stored()).records).toBe(0);
});

test('the flows of Eurostat Comext stay apart @long', async ({ wizard }) => {
  await wizard.drop(sampleFile('../sources/comext/sdmx_AT_DE_15071090_2023.csv'));
  await wizard.finish();
  expect(await wizard.stored('--where', 'flow=import')).toMatchObject({
    weightKg: 114_143,
    unconverted: { EUR: 96_458 },
  });
});

test('palm oil and chips share only their layout, and make two datasets @long', async ({ page, wizard }) => {
  await wizard.drop(sampleFile('comtrade-palm-oil.csv'));
  await wizard.finish();
  await page.getByRole('button', { name: 'Import more files' }).click();
  await wizard.drop(sampleFile('comtrade-chips.csv'));
  await expect(page.getByLabel('New dataset')).toHaveValue('comtrade-chips');
});

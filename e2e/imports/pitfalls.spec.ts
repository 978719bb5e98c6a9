import iconv from 'iconv-lite';
import { expect, test } from './wizard.ts';

const table = (header, start, ...rows) => [header, ...rows.map((row) => start + row), ''].join('\n');
const partners = (...rows) => table('year,flow,partner,valueUsd', '2018,import,', ...rows);
const comtrade = (...rows) =>
  table(
    'typeCode,freqCode,refYear,period,flowCode,partnerCode,reporterCode,classificationCode,cmdCode,primaryValue',
    'C,A,2018,2018,M,76,',
    ...rows,
  );
const companies = (encoding, ...names) =>
  iconv.encode(table('date,flow,valueUsd,importer', '2024-01-15,import,10,', ...names), encoding);

/** A file, its value, and where the preview shows what else matters. */
const CASES = [
  [partners('EU-28,100', 'Germany,55'), '100.00', '.import-partners', /Germany 55.0%.*Rest of EU-28 45.0%/],
  [partners('EU-28,100', 'Germany,45'), '100.00', '.import-partners', /Rest of EU-28 55.0%.*Germany 45.0%/],
  [partners('EL,60', 'GR,65'), '125.00', '.import-partners', /Greece 100.0%/],
  [partners('France,100', 'Peru,80 p', 'Chile,20 be', 'Japan,: c'), '200.00', '.import-file', /withheld/],
  [
    table(
      'Domain Code,Domain,Element Code,Element,Item Code,Item,Year,Unit,Area Code,Area,Value',
      'TCL,Crops,5622,Import Value,236,Soya beans,2018,1000 US$,',
      '351,China,1000',
      '41,"China, mainland",900',
      '96,"China, Hong Kong SAR",100',
    ),
    '1,000,000.00',
    '.import-file',
    /FAOSTAT/,
  ],
  [comtrade('97,H5,0901,100', '276,H5,0901,60', '251,H5,0901,40'), '100.00', '.import-partners', /Brazil/],
  [
    companies('windows-1250', 'Zakłady Mięsne Łuków', 'Spółdzielnia Mleczarska Gostyń', 'Żywiec Zdrój Spółka Akcyjna'),
    '30.00',
    '.import-encoding',
    /Zakłady Mięsne Łuków/,
  ],
  [
    companies('windows-1253', 'Ελληνικά Πετρέλαια', 'Αθηναϊκή Ζυθοποιία', 'Βιομηχανία Τροφίμων'),
    '30.00',
    '.import-encoding',
    /Ελληνικά Πετρέλαια/,
  ],
];

test('previews groups, former codes, flags and code pages rightly, with no question @long', async ({
  page,
  wizard,
}) => {
  for (const [content, value, place, text] of CASES) {
    await wizard.choose('trade.csv', content);
    await expect(page.getByTestId('import-records').or(wizard.questions.first())).toBeVisible();
    expect.soft(await wizard.value.allTextContents(), String(content)).toEqual([value]);
    expect.soft((await page.locator(place).allTextContents()).join(), String(content)).toMatch(text);
    await page.getByRole('button', { name: 'Start over' }).click();
  }
});

test('keeps SITC out of HS, and lets a file with a further column join its dataset @long', async ({ page, wizard }) => {
  await wizard.choose('coffee.csv', comtrade('276,S4,0711,60'));
  await wizard.finish();
  expect((await wizard.stored('--where', 'hs=07')).records).toBe(0);

  await page.getByRole('button', { name: 'Import more files' }).click();
  await wizard.choose(
    'later.csv',
    comtrade('276,S4,0711,70,Checked').replace('primaryValue', '$&,Remarks').replaceAll('2018', '2019'),
  );
  await expect(page.getByLabel('Joins the dataset')).toHaveValue('coffee');
});

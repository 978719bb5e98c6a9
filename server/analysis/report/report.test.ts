import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import ExcelJS from 'exceljs';
import { SaxesParser } from 'saxes';
import { expect, it } from 'vitest';
import yauzl from 'yauzl';
import { exportRequestSchema } from '../../../contract/analysis/exports/index.ts';
import { monthsBetween } from '../../../contract/trade/periods.ts';
import { readerOf, storeRecords } from '../../testing/records.ts';
import { PATIENCE, shopServer } from '../../testing/shop.ts';
import { temporaryDir, testWorkspace } from '../../testing/workspace.ts';
import { writeExport } from '../../../engine/export/index.ts';
import { writeReport } from '../../../engine/report/index.ts';

const ODD = '=Tom & "Jerry" <b>\u0007';
const sold = (date, exporter, partner, weightKg, price) => ({
  date,
  exporter,
  partner,
  hs: '0901',
  product: 'Coffee',
  weightKg,
  valueUsd: weightKg * price,
});
const RECORDS = [
  ...monthsBetween('2023-01', '2023-12').flatMap((month) => [
    sold(month, 'Kept', 'BR', 600, 2),
    sold(month, 'Lost', 'VN', 400, 2),
  ]),
  ...monthsBetween('2024-01', '2024-12').flatMap((month) => [
    sold(month, 'Kept', 'BR', 1000, 2.5),
    sold(month, ODD, null, 200, 2.5),
  ]),
];
const OPTIONS = { now: 0, fictional: true, showFiles: true };
const asked = (language, more) => ({ filter: {}, priceBasis: 'kg', language, ...more });

function partsOf(path) {
  return new Promise((resolve, reject) => {
    const parts = {};
    yauzl.open(path, { lazyEntries: true }, (error, zip) => {
      if (error) return reject(error);
      zip.on('entry', (entry) =>
        zip.openReadStream(entry, async (_, stream) => {
          parts[entry.fileName] = await text(stream);
          zip.readEntry();
        }),
      );
      zip.on('end', () => resolve(parts)).readEntry();
    });
  });
}

it('writes its sentences from the figures, and a workbook whose charts read its cells', async () => {
  const workspace = await testWorkspace();
  await storeRecords(workspace, [...RECORDS, { dataset: 'Bare', date: '2020', quantity: 5, unit: 'head' }]);
  const reader = await readerOf(workspace);
  const filter = { include: { dataset: ['Test'] } };
  const textOf = async (request) => {
    const { sections } = await writeReport(reader, request, OPTIONS);
    return Object.fromEntries(sections.map(({ id, sentences }) => [id, sentences.join(' ')]));
  };
  const english = await textOf(asked('en', { filter }));
  expect(Object.keys(english)).toEqual(['trend', 'prices', 'change', 'partners', 'sellers', 'sources']);
  expect(english.trend).toContain(
    'Trade came to 60K USD in 2023 – 2024. In 2024 it was 50.0% higher than a year before.',
  );
  expect(english.prices).toContain('2.27 USD/kg, over records that hold 100.0% of the value');
  expect(english.change).toContain('Volume accounts for +5,400.00 USD and price for +6,600.00 USD.');
  expect(english.change).toContain('1 new, 0 returned, 1 lost and 1 kept.');
  expect(english.partners).toBe(
    'Of the 2 named, the largest are Brazil (74.0%), Vietnam (16.0%). Concentration is high, with an HHI of 7,077. Records that do not state one hold 10.0%.',
  );
  expect(english.sources).toBe('Records: 48, from Test. Imported files: test.csv. The data covers 2023 – 2024.');
  const chinese = await textOf(asked('zh', { filter, priceBasis: 't' }));
  expect(chinese.trend).toContain('2024 较上年同期增长 50.0%');
  expect(chinese.prices).toContain('2,272.73 美元/吨');
  const bare = await textOf(asked('en', { filter: { include: { dataset: ['Bare'] } } }));
  expect(bare).toMatchObject({
    trend: 'Trade came to 5 head in 2020.',
    change: expect.stringContaining('needs two periods'),
  });
  expect(JSON.stringify([english, chinese, bare])).not.toMatch(/\{\{|undefined|NaN/);

  const write = async (content, format) => {
    const path = join(temporaryDir(), `out.${format}`);
    await writeExport(reader, content, { ...OPTIONS, format, path });
    return path;
  };
  const path = await write({ kind: 'report', request: asked('en', { filter }) }, 'xlsx');
  const parts = await partsOf(path);
  for (const xml of Object.values(parts)) new SaxesParser({ xmlns: true }).write(xml).close();
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(path);
  expect(workbook.worksheets.map(({ name }) => name)).toEqual([
    ...['Summary', 'Trend', 'Prices', 'What changed', 'Partners', 'Sellers', 'Sources and coverage', 'About'],
  ]);
  expect(workbook.worksheets[0].getCell('B2').value).toContain('Fictional');
  expect(workbook.getWorksheet('Sellers').getCell('A4')).toMatchObject({
    formula: undefined,
    text: expect.stringContaining('=Tom & "Jerry"'),
  });
  const charts = Object.keys(parts).filter((name) => name.startsWith('xl/charts/'));
  expect(charts).toHaveLength(5);
  for (const name of charts) {
    const [, sheet, column, last, cache] = /<c:numRef><c:f>'(.+?)'!\$(\w)\$2:\$\w\$(\d+)<\/c:f>(.+?)<\/c:numRef>/.exec(
      parts[name],
    );
    const cached = [...cache.matchAll(/<c:v>(.+?)<\/c:v>/g)].map(([, value]) => Number(value));
    expect(
      workbook
        .getWorksheet(sheet)
        .getColumn(column)
        .values.slice(2, Number(last) + 1),
      name,
    ).toEqual(cached);
    expect(parts['[Content_Types].xml']).toContain(`/${name}`);
  }

  const turnover = { kind: 'indicator', name: 'turnover', question: { filter }, language: 'en' };
  const csv = readFileSync(await write(turnover, 'csv'), 'utf8');
  expect(csv).toContain('"Lost","Lost",9600,0,"2023-01","2023-12","Fictional sample data"');
  expect(csv).toContain(`"'=Tom`);
  const about = (
    await new ExcelJS.Workbook().xlsx.readFile(await write({ ...turnover, name: 'change' }, 'xlsx'))
  ).getWorksheet('About');
  expect(about.getSheetValues().map((row) => row.slice(1))).toContainEqual(['Volume effect (USD)', 5400]);
  expect(exportRequestSchema.safeParse({ ...turnover, format: 'csv', name: 'benchmark' }).error.issues[0].path).toEqual(
    ['question', 'company'],
  );
});

it("shows a buyer only what was bought, and spends a line's downloads as a table does", async () => {
  const { buyer, buy, user, workspace } = await shopServer();
  await buy(buyer);
  const report = await buyer.call('marketReport', {});
  expect(report.facts[0].value).toBe(307);
  expect(JSON.stringify(report)).not.toMatch(/Gamma|Delta|Secret Tea|test\.csv/);
  await expect(buyer.call('benchmarkIndicator', { company: 'Secret Delta' })).rejects.toThrow('companyNotInRecords');

  const left = async () =>
    (await workspace.db.selectFrom('entitlements').selectAll().executeTakeFirstOrThrow()).downloads_left;
  const outcomeOf = async (request) => {
    const job = await buyer.call('startExport', { request, fileName: 'x' });
    await expect.poll(async () => (await buyer.call('job', job)).status, PATIENCE).toMatch(/done|failed/);
    return (await buyer.call('job', job)).error?.code ?? 'done';
  };
  await buyer.call('printMarketReport', {});
  expect([await outcomeOf({ kind: 'report', format: 'xlsx', report: {} }), await left()]).toEqual(['done', 9]);
  const indicator = (name) => ({ kind: 'indicator', format: 'csv', name, question: {} });
  expect([await outcomeOf(indicator('candidates')), await left()]).toEqual(['done', 8]);
  expect(await outcomeOf(indicator('mirror'))).toBe('noMirror');
  await expect.poll(left, PATIENCE).toBe(8);

  await workspace.db.updateTable('entitlements').set({ downloads_left: 0 }).execute();
  await expect(buyer.call('printMarketReport', { language: 'zh' })).rejects.toThrow('downloadsInsufficient');
  await expect((await user('newcomer')).call('printMarketReport', {})).rejects.toThrow('nothingHeld');
});

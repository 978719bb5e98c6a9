import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { describe, expect, it } from 'vitest';
import { exportRequestSchema } from '../../../contract/analysis/exports/index.ts';
import { storeRecords } from '../../testing/records.ts';
import { temporaryDir, testWorkspace } from '../../testing/workspace.ts';
import { userIdOf } from '../../accounts/auth/index.ts';
import { runExport } from './index.ts';

const NAMES = ['=1+1', '<img src=x>', `O'Brien"; --`, '+SUM(A1)', '@cmd', '中粮 & 😀', 'two\nlines', '007'];

async function exporting(records) {
  const workspace = await testWorkspace();
  await storeRecords(workspace, records);
  const folder = temporaryDir();
  const write = async (request, options = {}) => {
    const parsed = exportRequestSchema.parse({ kind: 'records', format: 'xlsx', ...request });
    const path = join(folder, `out.${parsed.format}`);
    await runExport(workspace, { userId: await userIdOf(workspace.db, 'owner'), request: parsed, path, ...options });
    return path;
  };
  return { folder, write, workbook: async (...args) => new ExcelJS.Workbook().xlsx.readFile(await write(...args)) };
}

function cellsUnder(sheet, header) {
  const column = sheet.getRow(1).values.indexOf(header);
  expect(column, `a column "${header}"`).toBeGreaterThan(0);
  return Array.from({ length: sheet.rowCount - 1 }, (_, index) => sheet.getCell(index + 2, column));
}
const valuesUnder = (sheet, header) => cellsUnder(sheet, header).map(({ value }) => value);

describe('a workbook', () => {
  it('has typed cells under a frozen, filtered header, and About last', async () => {
    const { workbook } = await exporting([
      { date: '2024-03-31', hs: '090111', partner: 'NA', valueUsd: 1234.56, weightKg: 100 },
      { date: '2024-02', valueUsd: 0 },
      { date: '2023', weightKg: 5 },
    ]);
    const { worksheets } = await workbook({});
    const [records] = worksheets;
    expect(worksheets.map(({ name }) => name)).toEqual(['Records', 'About']);
    expect(records.views[0]).toMatchObject({ state: 'frozen', ySplit: 1 });
    expect(records.autoFilter).toMatch(/^A1:/);
    expect(
      cellsUnder(records, 'Date').map(({ value, numFmt }) => [
        value.toISOString().slice(0, 10),
        numFmt.replaceAll('\\', ''),
      ]),
    ).toEqual([
      ['2024-03-31', 'yyyy-mm-dd'],
      ['2024-02-01', 'yyyy-mm'],
      ['2023-01-01', 'yyyy'],
    ]);
    expect(valuesUnder(records, 'HS code')).toEqual(['090111', null, null]);
    expect(valuesUnder(records, 'Partner')[0]).toBe('Namibia');
    expect(valuesUnder(records, 'Value (USD)')).toEqual([1234.56, 0, null]);
    expect(worksheets[1].getSheetValues().flat()).toContain(1234.56);
  });

  it('keeps every name as the text that it was, in records, summaries and About', async () => {
    const { workbook } = await exporting(NAMES.map((importer, index) => ({ importer, valueUsd: 100 - index })));
    const { worksheets } = await workbook({
      filter: { include: { importer: NAMES } },
      sort: [{ by: 'valueUsd', direction: 'desc' }],
      layout: { summaries: ['importer'] },
    });
    expect(valuesUnder(worksheets[0], 'Importer')).toEqual(NAMES);
    expect(valuesUnder(worksheets[1], 'Importer').slice(0, NAMES.length)).toEqual(NAMES);
    for (const sheet of worksheets)
      sheet.eachRow((row) => row.eachCell((cell) => expect(cell.formula).toBeUndefined()));
  });

  it('keeps rows whole across blocks and sheets, whatever their text and length', async () => {
    const texts = [
      '12:34',
      'E5:',
      '_x0041_',
      ' padded ',
      'a\u0001b\uffff',
      '（全角）',
      'a_b',
      '&'.repeat(30_000),
      '长'.repeat(30_000),
    ];
    const records = Array.from({ length: 90 }, (_, index) => ({
      description: texts[index % texts.length],
      product: texts.at(-1),
      valueUsd: index - 5,
    }));
    const { workbook } = await exporting([...records, { description: `a${'😀'.repeat(20_000)}`, valueUsd: 100 }]);
    const tabs = (
      await workbook({ sort: [{ by: 'valueUsd', direction: 'asc' }] }, { rowsPerTab: 40 })
    ).worksheets.slice(0, -1);
    const column = (header) => tabs.flatMap((tab) => valuesUnder(tab, header));
    // This reader leaves the escapes in inline strings.
    const unescaped = (text) => text.replace(/_x([0-9A-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
    expect(column('Value (USD)')).toEqual([...records.map(({ valueUsd }) => valueUsd), 100]);
    expect(column('Description').map(unescaped)).toEqual([
      ...records.map(({ description }) => description),
      `a${'😀'.repeat(16_383)}`,
    ]);
  });

  it('goes on in further sheets past the row limit', async () => {
    const { workbook } = await exporting([1, 2, 3, 4, 5, 6, 7].map((valueUsd) => ({ valueUsd })));
    const { worksheets } = await workbook({ sort: [{ by: 'valueUsd', direction: 'asc' }] }, { rowsPerTab: 3 });
    expect(worksheets.slice(0, 3).map((sheet) => [sheet.name, valuesUnder(sheet, 'Value (USD)')])).toEqual([
      ['Records', [1, 2, 3]],
      ['Records 2', [4, 5, 6]],
      ['Records 3', [7]],
    ]);
  });

  it("follows a template's columns and language", async () => {
    const { workbook } = await exporting([{ date: '2024-01-05', partner: 'BR', valueUsd: 5 }]);
    const { worksheets } = await workbook({
      template: 'chinese',
      layout: { columns: ['valueUsd', 'partner'], summaries: [] },
    });
    expect(worksheets.map(({ name }) => name)).toEqual(['记录', '说明']);
    expect(
      worksheets[0]
        .getSheetValues()
        .slice(1)
        .map((row) => row.slice(1)),
    ).toEqual([
      ['金额（美元）', '贸易伙伴'],
      [5, '巴西'],
    ]);
  });

  it("gives a view's table with what is needed to redo its price", async () => {
    const { workbook } = await exporting([
      { partner: 'BR', weightKg: 100, valueUsd: 1000 },
      { partner: 'BR', weightKg: 900, valueUsd: 4500 },
      { partner: 'BR', valueUsd: 2000 },
    ]);
    const [table] = (await workbook({ kind: 'table', query: { by: ['partner'] } })).worksheets;
    const headers = ['Value (USD)', 'Price (USD/kg)', 'Priced value (USD)', 'Priced weight (kg)'];
    expect(headers.map((header) => valuesUnder(table, header)[0])).toEqual([7500, 5.5, 5500, 1000]);
    expect(valuesUnder(table, 'Price coverage')[0]).toBeCloseTo(0.7333, 4);
  });
});

it('a CSV file guards text that a spreadsheet would run, and no number', async () => {
  const { write } = await exporting([
    { date: '2024-01-02', importer: '=1+1', valueUsd: -5 },
    { date: '2024-01-01', importer: `O'Brien"; --`, valueUsd: 0.25 },
  ]);
  const path = await write({ format: 'csv', layout: { columns: ['importer', 'valueUsd'] } });
  expect(readFileSync(path, 'utf8')).toBe(`\uFEFF"Importer","Value (USD)"\r\n"'=1+1",-5\r\n"O'Brien""; --",0.25\r\n`);
});

it.each(['xlsx', 'csv', 'parquet'])('a cancelled %s export leaves an older file as it was', async (format) => {
  const { folder, write } = await exporting([{ valueUsd: 1 }]);
  writeFileSync(join(folder, `out.${format}`), 'older');
  const controller = new AbortController();
  await expect(
    write({ format }, { signal: controller.signal, onProgress: () => controller.abort() }),
  ).rejects.toThrow();
  expect(readdirSync(folder)).toEqual([`out.${format}`]);
  expect(readFileSync(join(folder, `out.${format}`), 'utf8')).toBe('older');
});

it('gives prices, summaries and About in the chosen currency and basis', async () => {
  const sale = { partner: 'BR', currency: 'CNY', weightKg: 500 };
  const { workbook } = await exporting([
    { ...sale, value: 700, valueUsd: 100 },
    { ...sale, value: 1400 },
    { partner: 'US', valueUsd: 5, weightKg: 1 },
  ]);
  const request = { currency: 'CNY', priceBasis: 't', template: 'compact', layout: { summaries: ['partner'] } };
  const [records, summary, about] = (await workbook(request)).worksheets;
  expect(valuesUnder(records, 'Price (CNY/t)')).toEqual([1400, 2800]);
  expect(valuesUnder(records, 'Declared value')).toEqual([700, 1400]);
  expect(['Value (CNY)', 'Price (CNY/t)'].map((header) => valuesUnder(summary, header))).toEqual([[2100], [2100]]);
  expect(about.getSheetValues().flat()).toEqual(expect.arrayContaining(['Value (CNY)', 2100]));
});

it('lists products as their cards do, and says "new" for growth from zero', async () => {
  const { workbook, write } = await exporting([
    { date: '2023-01', hs: '090111', product: 'Coffee', valueUsd: 50 },
    { date: '2024-01', hs: '090112', product: 'Coffee', valueUsd: 100 },
    { date: '2024-01', product: 'Pulp', valueUsd: 30 },
    ...['2023-01', '2024-01'].map((date) => ({ date, product: 'Paper', valueUsd: 10 })),
  ]);
  const request = {
    kind: 'table',
    products: true,
    query: { by: ['hs4'], measures: ['label'], compare: 'previousYear' },
  };
  const [table] = (await workbook(request)).worksheets;
  expect(['HS heading', 'Product', 'Value (USD), growth'].map((header) => valuesUnder(table, header))).toEqual([
    ['0901', 'Not stated', 'Not stated'],
    ['Coffee', 'Pulp', 'Paper'],
    [1, 'new', 0],
  ]);
  expect(readFileSync(await write({ ...request, format: 'csv', language: 'zh' }), 'utf8')).toMatch(/"Pulp".*,"新增"\r/);
  const pivot = { down: ['product'], values: [{ measure: 'valueUsd', as: 'change' }] };
  const [pivoted] = (await workbook({ kind: 'table', query: {}, pivot })).worksheets;
  expect(pivoted.getColumn(2).values.slice(2)).toEqual([1, 'new', 0, expect.closeTo(80 / 60, 9)]);
});

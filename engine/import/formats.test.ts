import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { IMPORT_LIMITS } from '../../contract/data/imports/index.ts';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { hasSamples, holding, imported, importer, lines, SAMPLES } from './testing/importing.ts';
import { delimited, legacyWorkbook, xlsx, zip } from './testing/saving.ts';

const HEADER = ['Date', 'Flow', 'Partner', 'HS code', 'Importer', 'Net weight (kg)', 'Value (USD)'];
const ROWS = [
  ['2024-01-31', 'Import', "Côte d'Ivoire", '090111', 'Café Müller, "Sohn"', 1200.5, 3000.25],
  ['2024-02-01', 'Export', 'Peru', '180100', 'Acme', 80, 1.125],
];
const TABLE = [HEADER, ...ROWS];
const TYPED_TABLE = [HEADER, ...ROWS.map(([date, ...cells]) => [new Date(date), ...cells])];
const RECORDS = [
  {
    date: '2024-01-31',
    flow: 'import',
    partner: 'CI',
    hs: '090111',
    importer: ROWS[0][4],
    weightKg: 1200.5,
    valueUsd: 3000.25,
  },
  { date: '2024-02-01', flow: 'export', partner: 'PE', hs: '180100', importer: 'Acme', weightKg: 80, valueUsd: 1.125 },
];
const CSV = delimited(TABLE);
const OBJECTS = ROWS.map((row) => Object.fromEntries(HEADER.map((name, index) => [name, row[index]])));

async function parquet() {
  const path = join(temporaryDir(), 'trade.parquet');
  const connection = await (await DuckDBInstance.create()).connect();
  const values = ROWS.map(
    ([date, ...cells]) =>
      `(DATE '${date}', ${cells.map((cell) => (typeof cell === 'number' ? `${cell}::DOUBLE` : `$$${cell}$$`))})`,
  );
  await connection.run(`COPY (FROM (VALUES ${values}) AS trade(${HEADER.map((name) => `"${name}"`)})) TO '${path}'`);
  connection.closeSync();
  return readFileSync(path);
}

describe('the same records, however they were saved', () => {
  it.each([
    [
      'UTF-16 with tabs',
      () => iconv.encode(delimited(TABLE, { separator: '\t', lineEnd: '\r\n' }), 'utf-16le', { addBOM: true }),
    ],
    ['UTF-16 with no mark', () => iconv.encode(CSV, 'utf-16be')],
    ['Windows-1252 with CR', () => iconv.encode(delimited(TABLE, { lineEnd: '\r' }), 'windows-1252')],
    ['a sep= line', () => `sep=;\n${delimited(TABLE, { separator: ';' })}`],
    ['no last line end', () => CSV.trimEnd()],
    ['titles and notes', () => `Trade report\nPrinted on,2024-05-01\n\n${CSV}\nSource: fictional\nAll rights reserved`],
    ['a repeated header', () => delimited([HEADER, ROWS[0], [], HEADER, ROWS[1]])],
    [
      'empty rows and columns',
      () => delimited(TABLE.flatMap((row) => [['', ...row.toSpliced(2, 0, '')], row.map(() => '')])),
    ],
    ['a trailing separator on data only', () => delimited([HEADER]) + delimited(ROWS, { trailing: true })],
    [
      'an empty column of the same name',
      () => delimited([['Value (USD)', ...HEADER], ...ROWS.map((row) => ['', ...row])]),
    ],
    ['xlsx', () => xlsx({ Data: TYPED_TABLE })],
    ['xlsx counting from 1904', () => xlsx({ Data: TYPED_TABLE }, ({ properties }) => (properties.date1904 = true))],
    ['xlsx with formulas', () => xlsx({ Data: TABLE.map((row) => row.map((result) => ({ formula: 'Z1', result }))) })],
    [
      'xlsx beside a cover sheet',
      () => xlsx({ Cover: [['Report'], ['Made by', 'Fictional Data']], Data: TABLE, Empty: [] }),
    ],
    ['xlsx with a sheet for each month', () => xlsx({ Jan: [HEADER, ROWS[0]], Feb: [HEADER, ROWS[1]] })],
    [
      'xlsx with a merged header',
      () =>
        xlsx(
          { Data: [[...HEADER.slice(0, 5), 'Total', ''], ['', '', '', '', '', ...HEADER.slice(5)], ...ROWS] },
          ({ worksheets: [sheet] }) => {
            for (const range of ['A1:A2', 'B1:B2', 'C1:C2', 'D1:D2', 'E1:E2', 'F1:G1']) sheet.mergeCells(range);
          },
        ),
    ],
    ['xls', () => legacyWorkbook(TYPED_TABLE)],
    [
      'a web page',
      () => `<html><table>${TABLE.map((row) => `<tr><td>${row.join('</td><td>')}</td></tr>`).join('')}</table></html>`,
    ],
    ['Parquet', parquet],
    ['JSON objects', () => JSON.stringify(OBJECTS, null, 2)],
    ['JSON lists', () => JSON.stringify(TABLE)],
    ['JSON within an answer', () => JSON.stringify({ error: '', notes: [], data: { list: OBJECTS } })],
    ['JSON after a page count', () => JSON.stringify([{ pages: 1 }, OBJECTS])],
    ['JSON with its header apart', () => JSON.stringify({ columns: HEADER, data: ROWS })],
    ['JSON with two lists', () => JSON.stringify({ january: [OBJECTS[0]], february: [OBJECTS[1]] })],
    ['JSON lines', () => lines(...OBJECTS.map((row) => JSON.stringify(row)))],
    ['JSON in UTF-16', () => iconv.encode(JSON.stringify(OBJECTS), 'utf-16le', { addBOM: true })],
    ['headers in brackets', () => delimited([HEADER.map((name) => `[${name}]`), ...ROWS])],
    ['gzip', () => gzipSync(CSV)],
    [
      'a workbook in a zip',
      async () =>
        zip({
          'a/b.xlsx': await xlsx({ Data: TABLE }),
          'read me.txt': 'Thank you.\nWrite to us.',
          'terms.pdf': '%PDF-1.7',
          '__MACOSX/._b': 'x',
        }),
    ],
  ])('%s', async (_name, save) => {
    const { records, report } = await imported(await save());
    expect(records).toMatchObject(RECORDS);
    expect(report.files.map(({ counts }) => counts.rejected)).not.toContain(1);
  });
});

describe('text', () => {
  const file = (names, plain = 0) =>
    lines(
      'date,flow,importer,valueUsd',
      ...Array(plain).fill('2024-01-05,import,Acme Trading of Somewhere Limited,1'),
      ...names.map((name) => `2024-01-06,import,${name},5`),
    );

  it.each([
    ['gb18030', ['虚构粮油']],
    ['gb18030', ['中粮']],
    ['big5', ['虛構貿易股份有限公司']],
    ['shift_jis', ['架空商事株式会社']],
    ['euc-kr', ['가상무역 주식회사']],
    ['windows-1250', ['Zakłady Mięsne Łąka Sp. z o.o.', 'Spółdzielnia Żuraw']],
    ['windows-1251', ['ООО Ромашка']],
    ['windows-1252', ['Compañía Añeja', 'Crème Brûlée SARL']],
    ['windows-1253', ['Ελαιουργία Κρήτης Α.Ε.', 'Αφοί Παπαδόπουλοι']],
    ['windows-1254', ['Işık Dış Ticaret A.Ş.']],
  ])('in %s is read as written, and shown: %s', async (encoding, names) => {
    const { records, ...report } = await imported(iconv.encode(file(names), encoding));
    expect(records.map(({ importer }) => importer)).toEqual(names);
    expect(report).toMatchObject({ encoding, encodingSamples: names });
    expect(report.warnings).toContainEqual({ code: 'readInEncoding', params: { encoding, cells: names.join('; ') } });
  });

  it.each([
    ['gb18030', ['虚构粮油有限公司']],
    ['utf-8', []],
  ])('in %s may have its first such letter on its last line', async (encoding, encodingSamples) => {
    const bytes = iconv.encode(file(['虚构粮油有限公司'], 21_000), encoding);
    expect(await imported(bytes, { dryRun: true })).toMatchObject({ encoding, encodingSamples });
  });

  it('is read in the encoding that the user names', async () => {
    const { records } = await imported(iconv.encode(file(['Šiaulių Žuvis']), 'cp775'), { encoding: 'cp775' });
    expect(records).toMatchObject([{ importer: 'Šiaulių Žuvis' }]);
  });

  it('names the files of an archive as Windows wrote them', async () => {
    const archive = (await zip({ 'abcdefgh.csv': CSV })).toString('latin1');
    const name = iconv.encode('海关数据', 'gbk').toString('latin1');
    const { file: path } = await imported({ 'a.zip': Buffer.from(archive.replaceAll('abcdefgh', name), 'latin1') });
    expect(path).toBe('a.zip/海关数据.csv');
  });
});

describe('shapes', () => {
  const figures = ({ records }) => records.map(({ date, flow, valueUsd }) => `${date} ${flow} ${valueUsd}`).sort();

  it.each([
    [
      'periods across',
      'US dollars;flow,partner,2023,2024;import,Peru,5,;import,Chile,,7',
      ['2023 import 5', '2024 import 7'],
    ],
    ['spaces between cells', 'date flow valueUsd;2024 import 5', ['2024 import 5']],
    ['months across', 'US dollars;flow,Year,Jan,Feb;import,2024,5,7', ['2024-01 import 5', '2024-02 import 7']],
    [
      'year and month',
      'Year,Month,flow,valueUsd;2024,3,import,5;2024,December,import,7',
      ['2024-03 import 5', '2024-12 import 7'],
    ],
    ['flow in a name', 'date,partner,Export value (USD);2024,Peru,5', ['2024 export 5']],
    [
      'a column for each flow',
      'date,partner,Imports (USD),Exports (USD);2024,Peru,5,7',
      ['2024 export 7', '2024 import 5'],
    ],
    [
      'both in names',
      'Partner,Imported USD in 2023,Imported USD in 2024;World,5,7;Peru,5,7',
      ['2023 import 5', '2024 import 7'],
    ],
  ])('%s', async (_name, rows, expected) =>
    expect(figures(await imported(lines(...rows.split(';'))))).toEqual(expected),
  );

  it('gives each key of any JSON object a column, and keeps the digits of long numbers', async () => {
    const { columns, preview, warnings } = await imported(
      `{"@odata.nextLink":"page-2","value":[{"date":"2024-01-05","flow":"import","valueUsd":1.234,"reference":12345678901234567891},
        {"date":"2024-01-06","flow":"import","valueUsd":2.5,"Trader":{"Name":"Acme","Tags":["a"]},"reference":null}]}`,
      { dryRun: true },
    );
    expect(columns).toEqual(['date', 'flow', 'valueUsd', 'reference', 'Trader.Name', 'Trader.Tags']);
    expect(preview).toEqual([
      { line: 2, cells: ['2024-01-05', 'import', '1.234', '12345678901234567891', '', ''] },
      { line: 3, cells: ['2024-01-06', 'import', '2.5', '', 'Acme', '["a"]'] },
    ]);
    expect(warnings).toContainEqual({ code: 'jsonHasMorePages', params: {} });
  });

  const JOINED = [
    ['freq,reporter,partner,product,flow\\TIME_PERIOD', '2024-01 ', '2024-02 '],
    ['M,DE,US,2204,2', '5', ': '],
  ];
  it.each([
    ['with tabs', () => delimited(JOINED, { separator: '\t' })],
    ['with commas', () => delimited(JOINED)],
    ['as a workbook', () => xlsx({ Data: JOINED })],
  ])('splits a column of several keys, saved %s', async (_name, save) => {
    expect(await imported(await save(), { dryRun: true })).toMatchObject({
      columns: ['freq', 'reporter', 'partner', 'product', 'flow', '2024-01', '2024-02'],
      preview: [{ cells: ['M', 'DE', 'US', '2204', '2', '5', ':'] }],
    });
  });

  it('joins sheets of one measure each, unless one is chosen', async () => {
    const keys = ['Country', 'Year', 'HS code'];
    const book = await xlsx({
      Value: [
        [...keys, 'Value (USD)'],
        ['Peru', 2024, '0901', 50],
        ['Chile', 2024, '0901', 70],
      ],
      Weight: [
        [...keys, 'Net weight (kg)'],
        ['Chile', 2024, '0901', 7],
        ['Peru', 2024, '0901', 5],
      ],
    });
    const set = { flow: 'import' };
    expect((await imported(book, { set })).records).toMatchObject([
      { valueUsd: 50, weightKg: 5 },
      { valueUsd: 70, weightKg: 7 },
    ]);
    expect((await imported(book, { set, sheet: 'Weight' })).total).toMatchObject({ valueUsd: null, weightKg: 12 });
  });

  it('gives a merged name to each of its rows, and a merged amount to one', async () => {
    const rows = [
      ['Date', 'Partner', 'Quantity', 'Value (USD)'],
      ['2024-01', 'Peru', 1, 50],
      ['', '', 2, ''],
    ];
    const book = await xlsx({ Imports: rows }, ({ worksheets: [sheet] }) =>
      ['A2:A3', 'B2:B3', 'D2:D3'].forEach((range) => sheet.mergeCells(range)),
    );
    expect((await imported(book)).records).toMatchObject([
      { valueUsd: 50 },
      { date: '2024-01', partner: 'PE', quantity: 2, valueUsd: null },
    ]);
  });

  it('does not take a quoted file with our own headers for our own export', async () => {
    const rows = [
      ['Date', 'Flow', 'Partner', 'Value (USD)'],
      ['2024', 'Import', 'World', 5],
      ['2024', 'Import', 'Peru', 5],
    ];
    expect((await imported(`\ufeff${delimited(rows, { quoteAll: true, lineEnd: '\r\n' })}`)).total.valueUsd).toBe(5);
  });

  it('rejects rows with their line and reason, and keeps the rest', async () => {
    const file = `${lines('date,flow,partner,valueUsd', '2024-01,import,Peru,5', 'soon,import,Peru,5', '2024-01,import,Peru,', '2024-01,sideways,Peru,5')}2024-01,imp`;
    expect((await imported(file)).counts).toMatchObject({ read: 5, imported: 1, rejected: 4 });
  });

  it.skipIf(!hasSamples)('counts a file and its workbook once', async () => {
    const { run } = await importer();
    const { files } = await run(['comtrade-chips.csv', 'comtrade-chips.xlsx'].map((name) => join(SAMPLES, name)));
    expect(files.map(({ counts }) => [counts.imported, counts.duplicates])).toEqual([
      [1167, 0],
      [0, 1167],
    ]);
  });
});

describe('a file that cannot be read says why, and takes the others with it', () => {
  const half = (bytes) => bytes.subarray(0, bytes.length / 2);

  it.each([
    ['empty', () => '', /bad\.csv is empty/],
    ['only a header', () => delimited([HEADER]), /no rows of data/],
    ['binary', () => Buffer.from(Array.from({ length: 999 }, (_, index) => (index * index) % 251)), /is a binary file/],
    ['a PDF', () => '%PDF-1.7\n1 0 obj', /is a PDF file/],
    ['a cut-off workbook', async () => half(await xlsx({ Data: TABLE })), /cut off/],
    ['a cut-off xls', () => half(legacyWorkbook(TABLE)), /cut off/],
    ['a cut-off gzip', () => half(gzipSync(CSV)), /cut off/],
    ['a gzip cut off in its header', () => gzipSync(CSV).subarray(0, 5), /cut off/],
    ['a cut-off Parquet file', async () => half(await parquet()), /cut off/],
    ['cut-off JSON', () => JSON.stringify(OBJECTS).slice(0, -9), /cut off/],
    ['an empty answer', () => '{"count":0,"data":[],"error":""}', /no rows of data/],
    ['an error answer', () => '{"error":"Too many periods","details":null}', /error .*: Too many periods/],
    ['a refusal', () => '{"statusCode":401,"message":"Access denied"}', /error .*: Access denied/],
    ['JSON that is no table', () => '{"data":{"updated":"2024-01-31"},"sizes":[1,2]}', /holds no table/],
    ['a JSON cube', () => '{"value":{"0":5},"dimension":{},"notes":[{"a":1,"b":2}]}', /holds no table/],
    ['an open quote', () => `${CSV}2024-03-01,Import,"Pe`, /quote in line 4/],
    ['too many columns', () => lines('a,'.repeat(IMPORT_LIMITS.columns + 5)), /limit of 2000 columns/],
    ['too long a cell', () => `${CSV}a,${'x'.repeat(IMPORT_LIMITS.cellLength + 1)}\n`, /Line 4 .* limit of 32767/],
    ['archives too deep', () => gzipSync(gzipSync(gzipSync(gzipSync(CSV)))), /more than 3 archives/],
  ])('%s', async (_name, save, cause) => {
    const { run, workspace } = await holding(delimited([HEADER, ROWS[0]]));
    const before = await workspace.store.snapshot();
    await expect(run({ 'good.csv': delimited([HEADER, ROWS[1]]), 'bad.csv': await save() })).rejects.toThrow(cause);
    expect(await workspace.store.snapshot()).toEqual(before);
  });
});

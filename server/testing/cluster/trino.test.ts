import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, inject, it, onTestFinished, vi } from 'vitest';
import { INDICATOR_NAMES } from '../../../contract/analysis/indicators/index.ts';
import { readerOf, storeRecords, totalOf } from '../records.ts';
import { line, PATIENCE, shopServer } from '../shop.ts';
import { temporaryDir, testWorkspace } from '../workspace.ts';
import { Reader, runQuery } from '../../../engine/query/index.ts';
import { segmentFile } from '../../../engine/store/index.ts';
import { TrinoClient } from '../../../engine/trino/client.ts';
import { importSettingsSchema } from '../../../contract/data/imports/index.ts';
import { lines, writeFiles } from '../../../engine/import/testing/importing.ts';
import { importFiles } from '../../data/imports/index.ts';

const EVERY_RUN = process.env.PORTOLAN_TEST_ALL === '1' ? INDICATOR_NAMES : ['concentration', 'benchmark'];
const ODD_NAME = `O'Brien"; -- \\+000041 中粮`;
const DATES = [
  ...['2023', '2023-01-09', '2023-06', '2023-12-31', '2024-01-01', '2024-06-15', '2024-12-31'],
  ...['2024-Q2', '2023-04/2024-03'],
];
const maybe = (...values) => fc.constantFrom(...values, ...values, null);
const cents = fc.option(
  fc.integer({ min: -500, max: 2e9 }).map((amount) => amount / 100),
  { freq: 12 },
);
const record = fc
  .record({
    date: fc.constantFrom(...DATES),
    flow: fc.constantFrom('export', 'export', 'import'),
    reporter: fc.constantFrom('BR', 'BR', 'VN'),
    partner: maybe('US', 'VN', 'BR', 'Rest of World'),
    hs: maybe('090111', '090111', '09011100', '090240'),
    product: maybe('Coffee', 'Tea'),
    description: maybe('Green coffee 480SL', 'Island blend, 7 %', '黄大豆 75.7% ＳＬ'),
    importer: maybe('Acme Ltd', 'Acme Limited', ODD_NAME, 'To order'),
    exporter: maybe('Alpha', 'Beta', '=1+1'),
    port: maybe('Santos', 'Callao'),
    unit: maybe('kg', 'piece'),
    currency: fc.constantFrom('USD', 'USD', 'BRL', 'VND'),
    value: cents,
    weightKg: cents,
    quantity: cents,
  })
  .map((own) => ({ ...own, valueUsd: own.currency === 'USD' ? own.value : null }));
const generated = (count, seed) => fc.sample(record, { numRuns: count, seed, unbiased: true });

/** Sums are exact. A quotient of doubles may differ in its last digits. */
const rounded = (answer) =>
  JSON.parse(JSON.stringify(answer), (key, value) =>
    typeof value === 'number' && !/^(id|records|valueUsd|weightKg)$/.test(key) ? Number(value.toPrecision(10)) : value,
  );

async function expectAgreement({ workspace }, name, ask) {
  const [fromTrino, { viewEngine }] = [await ask(), workspace];
  workspace.viewEngine = workspace.engine;
  const fromDuckDb = await ask().finally(() => (workspace.viewEngine = viewEngine));
  expect(rounded(fromTrino), name).toEqual(rounded(fromDuckDb));
  return fromTrino;
}

/** A list that grows by the number of rows in each of Trino's answers. */
function countFetchedRows() {
  const [counts, { pages }] = [[], TrinoClient.prototype];
  const spy = vi.spyOn(TrinoClient.prototype, 'pages').mockImplementation(async function* (...args) {
    const place = counts.push(0) - 1;
    for await (const page of pages.apply(this, args)) {
      counts[place] += JSON.parse(page).data.length;
      yield page;
    }
  });
  onTestFinished(() => spy.mockRestore());
  return counts;
}

async function csvOf(client, request) {
  const job = await client.call('startExport', { request: { format: 'csv', ...request }, fileName: 'x' });
  await expect.poll(async () => (await client.call('job', job)).status, PATIENCE).toMatch(/done|failed/);
  expect((await client.call('job', job)).error).toBeFalsy();
  return (await client.send('exportFile', job)).text();
}

async function platform() {
  const server = await shopServer({ records: await generated(900, 1) });
  const { workspace, admin } = server;
  await workspace.store.undo(await storeRecords(workspace, await generated(50, 2)));
  await storeRecords(workspace, await generated(200, 3), { retiring: [1, 2, 3].map((place) => 2 ** 32 + place) });
  const rates = ['2023-01', '2023-12', '2024-01', '2024-06'].map((month, index) => ({
    month,
    currency: 'BRL',
    unitsPerUsd: 4.9137 + index / 7,
  }));
  await admin.call('saveRates', { rates });
  await admin.call('mergeNames', { kind: 'company', merges: [{ target: 'Acme Ltd', names: ['Acme Limited'] }] });
  return server;
}

const FILTER = {
  include: { hs: ['0901'], importer: [ODD_NAME, 'Acme Ltd', null] },
  exclude: { port: ['Callao'] },
  words: { none: '黄大豆' },
  ranges: { valueUsd: { min: 0.5 } },
  to: '2024-06',
};

it('gives the same views and exports as DuckDB, from the worker', async () => {
  const server = await platform();
  const { admin } = server;
  const agree = (name, input) => expectAgreement(server, name, () => admin.call(name, input));
  const fetched = countFetchedRows();
  expect((await agree('holdings')).records).toBe(1097);
  await agree('query', { by: ['month'], compare: 'previousYear' });
  await agree('query', { by: ['trader', 'hs4'], top: 5, measures: ['label', 'partners', 'companies', 'priceSpread'] });
  expect((await agree('query', { by: ['quarter', 'port'], filter: FILTER })).total.records).toBeGreaterThan(20);
  await agree('query', { by: ['description'], keywords: ['SL', '7%', '大豆'] });
  const many = Array.from({ length: 101 }, (_, index) => String(990_000 + index));
  const lists = {
    include: { hs: ['09', ...many] },
    exclude: { importer: [ODD_NAME, ...many], port: ['Callao', ...many], product: many },
  };
  expect((await agree('query', { by: ['partner'], filter: lists })).total.records).toBeGreaterThan(20);
  await agree('selection');
  // Trino did the adding up. Only an export fetches every record.
  expect(Math.max(...fetched)).toBeLessThan(1097);
  for (const by of ['valueUsd', 'importer', 'partner'])
    await agree('records', { sort: [{ by, direction: 'desc' }], offset: 300, limit: 20 });
  expect(await agree('suggest', { text: 'acme', fields: ['company'] })).toHaveLength(1);
  await agree('pivot', { layout: { down: ['exporter'], across: ['year'] } });
  await agree('query', { filter: { outliers: { keep: 'exclude' } } });
  for (const name of EVERY_RUN)
    await agree(`${name}Indicator`, { company: 'Alpha', filter: { include: { reporter: ['BR'] } } });
  const csv = await expectAgreement(server, 'export', () => csvOf(admin, { kind: 'records' }));
  expect(csv.trim().split('\n')).toHaveLength(1098);
  expect(fetched).toContain(1097);

  const sent = await new TrinoClient(inject('trino')).rows(
    `SELECT DISTINCT node_id FROM system.runtime.tasks JOIN system.runtime.queries USING (query_id)
     WHERE query LIKE '%sum(%GROUP BY%' AND physical_input_bytes > 0`,
  );
  expect(sent).toEqual([['worker']]);
});

it('counts by origin, by fiscal year and against the year before as DuckDB does', async () => {
  const server = await platform();
  const statistics = (await generated(60, 4)).map((own) => ({
    ...own,
    dataset: 'Statistics',
    importer: null,
    exporter: null,
  }));
  await storeRecords(server.workspace, statistics);
  const agree = (name, input) => expectAgreement(server, name, () => server.admin.call(name, input));
  const lanes = await agree('query', { by: ['origin', 'destination'], filter: { exclude: { originGroup: ['EU'] } } });
  expect(lanes.total.records).toBeLessThan(1157);
  await agree('query', { by: ['fiscalYear'], filter: { fiscalStart: 4 } });
  const compared = await agree('query', {
    by: ['partner'],
    filter: { from: '2024-01', to: '2024-01' },
    compare: 'samePeriod',
    ranked: true,
  });
  expect(compared.rows[0].change.ranks).toBeDefined();
  await agree('markets', { filter: { include: { hs: ['0901'] } }, side: 'buy', home: 'US' });
});

it("works out own fields and files' columns as DuckDB does", async () => {
  const server = await platform();
  const { admin, workspace } = server;
  const file = lines(
    'Date;Flow;Importer;Value USD;Duty USD;Agent',
    '2024-01-05;Import;Acme Ltd;10,5;1.200,5;Bo "B" 中',
    '2024-01-06;Import;Other;7;;Al',
  );
  await importFiles(workspace, {
    files: [{ key: 'a', name: 'a.csv', path: writeFiles(file)[0] }],
    settings: importSettingsSchema.parse({}),
    userId: null,
  });
  const definitions = {
    content: { kind: 'formula', formula: 'NUMBER(REGEXEXTRACT([description], "([\\d.]+) ?%"))' },
    heavy: { kind: 'formula', formula: 'IF([weightKg] / 2 > 5000000, LEFT([product], 3) & "+", [Agent])' },
    kind: {
      kind: 'rules',
      rules: [
        { words: 'COFFEE sl', label: ODD_NAME },
        { words: '大豆', label: 'Soy' },
      ],
    },
    manager: { kind: 'lookup', on: 'importer', rows: [['acme limited', 'Ana']] },
    each: { kind: 'formula', formula: 'SUM([valueUsd]) / SUM([content])' },
  };
  for (const [name, definition] of Object.entries(definitions)) await admin.call('saveField', { name, definition });
  const agree = (name, input) => expectAgreement(server, name, () => admin.call(name, input));
  const fetched = countFetchedRows();
  for (const by of ['[kind]', '[Agent]']) expect((await agree('query', { by: [by] })).rows).toHaveLength(3);
  expect(Math.max(...fetched)).toBeLessThan(1097);
  const { total } = await agree('query', {
    by: ['[heavy]', '[manager]'],
    measures: ['[each]', '[duty]'],
    sort: { by: '[each]', direction: 'desc' },
  });
  expect(total.measures['[duty]'].value).toBe(1200.5);
  await agree('records', { fields: ['[content]', '[manager]'], filter: { include: { '[kind]': ['Soy'] } }, limit: 20 });
});

it('shows and exports only what a buyer holds', async () => {
  const server = await platform();
  const { buyer } = server;
  expect((await buyer.call('query', {})).total.records).toBe(0);
  await server.buy(buyer, [{ item: line() }]);
  const { total, rows } = await expectAgreement(server, 'query', () =>
    buyer.call('query', { by: ['reporter', 'flow', 'year', 'hs4'] }),
  );
  expect(rows.map(({ keys }) => keys)).toEqual([['BR', 'export', '2024', '0901']]);
  await expectAgreement(server, 'records', () => buyer.call('records', { limit: 500 }));
  await expectAgreement(server, 'products', () => buyer.call('products', {}));
  const csv = await expectAgreement(server, 'export', () => csvOf(buyer, { kind: 'records' }));
  expect(csv.trim().split('\n')).toHaveLength(total.records + 1);
});

it('answers from the snapshot that it is given, in a folder of any name, with trillions beside cents', async () => {
  const dataDir = join(temporaryDir(), `贸易 o'data`);
  mkdirSync(dataDir);
  const workspace = await testWorkspace({ dataDir });
  await storeRecords(workspace, [{ valueUsd: 0.01 }]);
  const { snapshot } = await readerOf(workspace);
  await storeRecords(workspace, [{ valueUsd: 9e12 }]);
  expect((await totalOf(workspace)).valueUsd).toBe(9_000_000_000_000.01);
  expect((await runQuery(new Reader(workspace.viewEngine, snapshot, { all: true }), {})).total.valueUsd).toBe(0.01);
});

it('never leaves a missing, damaged or unseen file out of a total', async () => {
  const workspace = await testWorkspace();
  for (const valueUsd of [1, 2]) await storeRecords(workspace, [{ valueUsd }]);
  expect((await totalOf(workspace)).valueUsd).toBe(3);
  const { dir, segments } = await workspace.store.snapshot();
  const file = segmentFile(dir, segments[0].id, 'records');
  const named = { code: 'segmentUnreadable', params: { detail: expect.stringContaining(segments[0].id) } };

  const elsewhere = await testWorkspace({
    dataDir: workspace.dataDir,
    trino: { ...inject('trino'), location: `file://${temporaryDir()}` },
  });
  await expect(totalOf(elsewhere)).rejects.toMatchObject({ code: 'engineMissesRecords' });
  const bytes = readFileSync(file);
  for (const length of [100, 0]) {
    writeFileSync(file, bytes.subarray(0, length));
    await expect(totalOf(workspace)).rejects.toMatchObject(named);
  }
  renameSync(file, join(dir, 'moved'));
  await expect(totalOf(workspace)).rejects.toMatchObject(named);
});

import { rmSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { readerOf, storeRecords, totalOf } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { sql } from '../../sql/index.ts';
import { segmentFile } from '../../store/index.ts';
import { describeSelection, Engine, EVERYTHING, Reader, runQuery } from '../index.ts';

const COFFEE = [
  { hs: '090111', reporter: 'DE', partner: 'BR', importer: 'Acme', valueUsd: 5 },
  { hs: '090121', reporter: 'DE', partner: 'VN', importer: 'Bravo', valueUsd: 3 },
  { hs: '090111', reporter: 'FR', partner: 'BR', importer: 'Bravo', valueUsd: 20 },
];
const valuesOf = ({ rows }) => rows.map(({ keys, figures }) => [...keys, figures.valueUsd]);
const isSumming = ([, { text }]) => text.includes('AS cell_unit');

async function stored(records) {
  const workspace = await testWorkspace();
  const importId = await storeRecords(workspace, records);
  return { workspace, importId, statements: vi.spyOn(workspace.engine, 'execute').mock.calls };
}

it('reads a market once, and a larger one only when a second view opens it', async () => {
  const tea = Array(60_001).fill({ hs: '090210', reporter: 'DE', valueUsd: 1 });
  const { workspace, statements } = await stored([...COFFEE, ...tea]);
  const open = async (include) => (await describeSelection(await readerOf(workspace), { include })).total.valueUsd;
  const ask = async (include, by) => valuesOf(await runQuery(await readerOf(workspace), { filter: { include }, by }));

  expect(await open({ hs: ['0901'], reporter: ['DE'] })).toBe(8);
  statements.length = 0;
  expect(await open({ hs: ['090111'], reporter: ['DE'], partner: ['BR', 'VN'] })).toBe(5);
  expect(await ask({ hs4: ['0901'], reporter: ['DE'], partner: ['VN'] }, ['quarter'])).toEqual([['2024-Q1', 3]]);
  expect(statements).toEqual([]);
  // These reach beyond it.
  expect(await open({ hs: ['0901'] })).toBe(28);
  expect(await ask({ hs: ['0901', '0902'], reporter: ['DE'] }, [])).toEqual([[60_009]]);

  for (const isWarm of [false, true]) {
    statements.length = 0;
    expect(await open({})).toBe(60_029);
    expect(await ask({}, ['reporter'])).toEqual([
      ['DE', 60_009],
      ['FR', 20],
    ]);
    expect(statements.some(isSumming)).toBe(!isWarm);
  }
});

it('serves no market to a caller who holds other records, nor after the records changed', async () => {
  const { workspace, importId } = await stored(COFFEE);
  const boughtOf = async (reporter) =>
    valuesOf(
      await runQuery(await readerOf(workspace, { all: false, held: [{ include: { reporter } }] }), {
        by: ['importer'],
      }),
    );
  expect((await totalOf(workspace)).valueUsd).toBe(28);
  expect(await boughtOf(['FR'])).toEqual([['Bravo', 20]]);
  expect(await boughtOf(['DE'])).toEqual([
    ['Acme', 5],
    ['Bravo', 3],
  ]);

  const before = await readerOf(workspace);
  await storeRecords(workspace, [{ valueUsd: 100 }]);
  expect((await totalOf(workspace)).valueUsd).toBe(128);
  expect((await runQuery(before, {})).total.valueUsd).toBe(28);
  await workspace.store.undo(importId);
  expect((await totalOf(workspace)).valueUsd).toBe(100);
});

it('covers only the months of those purchases that the selection has records of', async () => {
  const { workspace, statements } = await stored(
    ['2023-01', '2024-01'].flatMap((date) => COFFEE.map((record) => ({ ...record, date }))),
  );
  const held = [
    { include: { reporter: ['DE'] }, to: '2023-12' },
    { include: { reporter: ['FR'] }, from: '2024-01' },
  ];
  const coveredFor = async (include) =>
    (await describeSelection(await readerOf(workspace, { all: false, held }), { include })).covered;
  expect(await coveredFor({})).toEqual(['2023-01', '2024-01']);
  statements.length = 0;
  expect(await coveredFor({ partner: ['VN'] })).toEqual(['2023-01']);
  expect(await coveredFor({ importer: ['Bravo'] })).toEqual(['2023-01', '2024-01']);
  expect(statements).toEqual([]);
});

it('keeps apart two fields of one name', async () => {
  const { workspace } = await stored(COFFEE);
  const byField = async (value) => {
    const fields = new Map([['[mine]', { type: 'text', unit: '', value: { sql: value, asKey: (own) => own } }]]);
    return valuesOf(await runQuery((await readerOf(workspace)).with({ fields }), { by: ['[mine]'], top: 1 }));
  };
  expect(await byField(sql`partner`)).toEqual([['BR', 25]]);
  expect(await byField(sql`reporter`)).toEqual([['FR', 20]]);
});

it('leaves long texts and huge amounts to DuckDB', async () => {
  const [long, longer] = ['a', 'b'].map((end) => 'x'.repeat(200) + end);
  const { workspace } = await stored([
    { product: long, valueUsd: 2 },
    { product: longer, valueUsd: 1 },
  ]);
  expect(valuesOf(await runQuery(await readerOf(workspace), { by: ['product'] }))).toEqual([
    [long, 2],
    [longer, 1],
  ]);
  expect((await totalOf(workspace, { filter: { include: { product: [longer] } } })).valueUsd).toBe(1);

  await storeRecords(workspace, [{ valueUsd: 1e21 }, { valueUsd: 0.25 }, { valueUsd: -1e21 }]);
  expect((await totalOf(workspace)).valueUsd).toBe(3.25);
});

it('tells long texts apart by any byte, across chunks and among short and unstated ones', async () => {
  const products = [
    'tea',
    null,
    'twelve bytes',
    'thirteen byte',
    'thirteen byté',
    'Aa same hash, long',
    'BB same hash, long',
  ];
  const records = Array.from({ length: 7000 }, (_, at) => ({ product: products[at % 7], valueUsd: 7 - (at % 7) }));
  const { workspace, statements } = await stored(records);
  expect(valuesOf(await runQuery(await readerOf(workspace), { by: ['product'] }))).toEqual(
    products.map((product, at) => [product, 1000 * (7 - at)]),
  );
  expect(statements.some(isSumming)).toBe(false);
});

it('puts each day in its month, through leap years and before 1970', async () => {
  const dates = ['1900-02-28', '1900-03-01', '1969-12-31', '2000-02-29', '2000-03-01', '2023-12-31', '2024-01-01'];
  const { workspace, statements } = await stored(dates.map((date) => ({ date, valueUsd: 1 })));
  const { rows } = await runQuery(await readerOf(workspace), { by: ['month'], sort: { by: 'key', direction: 'asc' } });
  expect(rows.map(({ keys }) => keys[0])).toEqual(dates.map((date) => date.slice(0, 7)));
  expect(statements.some(isSumming)).toBe(false);
});

it.each([1e6, 400])('shows each caller their own spellings, with %d bytes for names and markets', async (warmBytes) => {
  const [quoted, plain] = ['"Acme"\\ Ltd', 'ACME LTD'];
  const { workspace } = await stored([
    { reporter: 'DE', importer: quoted, valueUsd: 1 },
    ...Array(2).fill({ reporter: 'FR', importer: plain, valueUsd: 2 }),
    ...['Bravo', 'Charlie', 'Delta'].map((importer) => ({ reporter: 'FR', importer, valueUsd: 0 })),
  ]);
  const engine = new Engine({ tempDir: workspace.tempDir, warmBytes });
  onTestFinished(() => engine.close());
  const snapshot = await workspace.store.snapshot();
  const largest = async (held) =>
    valuesOf(await runQuery(new Reader(engine, snapshot, held), { by: ['importer'], top: 1 }));
  expect(await largest(EVERYTHING)).toEqual([[plain, 5]]);
  expect(await largest({ all: false, held: [{ include: { reporter: ['DE'] } }] })).toEqual([[quoted, 1]]);
  expect(await largest(EVERYTHING)).toEqual([[plain, 5]]);
});

it('answers a caller who waited for the market of one who left', async () => {
  const { workspace } = await stored(COFFEE);
  const snapshot = await workspace.store.snapshot();
  for (const by of ['partner', 'product']) {
    const leaving = new AbortController();
    const left = runQuery(new Reader(workspace.engine, snapshot, EVERYTHING, leaving.signal), { by: [by] });
    const stayed = runQuery(await readerOf(workspace), { by: [by] });
    leaving.abort();
    await expect(left).rejects.toThrow('aborted');
    expect((await stayed).total.valueUsd).toBe(28);
    await totalOf(workspace);
  }
});

it('drops the markets that rested longest when they do not fit', async () => {
  const { workspace } = await stored(['DE', 'FR'].flatMap((reporter) => Array(1000).fill({ reporter, valueUsd: 1 })));
  const engine = new Engine({ tempDir: workspace.tempDir, warmBytes: 120_000 });
  onTestFinished(() => engine.close());
  const reads = vi.spyOn(engine, 'chunks');
  const snapshot = await workspace.store.snapshot();
  const ask = (reporter) =>
    runQuery(new Reader(engine, snapshot, { all: false, held: [{ include: { reporter } }] }), {});
  for (const reporter of ['DE', 'DE', 'FR', 'FR']) await ask([reporter]);
  expect(reads).toHaveBeenCalledTimes(2);
  await ask(['DE']);
  expect(reads).toHaveBeenCalledTimes(3);
});

it('answers for months whose files are whole, when that of another month is not', async () => {
  const { workspace } = await stored([{ date: '2023-01', valueUsd: 7 }]);
  await storeRecords(workspace, COFFEE);
  const { dir, segments } = await workspace.store.snapshot();
  rmSync(segmentFile(dir, segments[0].id, 'records'));
  expect((await totalOf(workspace, { filter: { from: '2024-01' } })).valueUsd).toBe(28);
  await expect(totalOf(workspace)).rejects.toMatchObject({ code: 'segmentUnreadable' });
});

it('tells a text from the same after a byte order mark, as DuckDB does', async () => {
  const { workspace } = await stored([
    { product: 'tea', valueUsd: 1 },
    { product: '\ufefftea', valueUsd: 2 },
  ]);
  expect((await totalOf(workspace, { filter: { include: { product: ['tea'] } } })).valueUsd).toBe(1);
});

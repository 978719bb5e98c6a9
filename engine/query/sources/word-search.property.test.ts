import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { DuckDBConnection } from '@duckdb/node-api';
import * as fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { backUp, checkWorkspace, restore } from '../../../server/storage/index.ts';
import { readerOf, stageRecords, storeRecords, totalOf, withChange } from '../../../server/testing/records.ts';
import { COLD, temporaryDir, testConfig, testWorkspace } from '../../../server/testing/workspace.ts';
import { segmentFile } from '../../store/index.ts';
import { MIN_ROLLED_UP_RECORDS } from '../../store/roll-ups.ts';
import { EVERYTHING, readRecords, runQuery } from '../index.ts';

const SEED = 20_240_229;
const RARE = [
  ...['Green', 'coffee,', 'COFFEE-beans', '黄大豆散装', 'ΟΔΟΣ', 'İzmir', 'Кофе', '100%_pure', `O'Brien";--`],
  ...['tab\tbed', 'line\nfeed', 'two  spaces', 'no\u00a0break'],
];
const FILLERS = Array.from({ length: 30 }, (_, index) => `filler${index}`);
const TYPED = [
  ...['green', 'OFFE', 'beans', '大豆', 'οδοσ', 'İZMIR', 'КОФЕ', '0%_p', `n";--`, 'feed', 'break', 'spaces'],
  ...['filler1', 'absent', 'usual', 'ΚΟΣ', 'İstanbul', '\ud800bad', 'seldom', 'e'],
];

const text = fc.array(fc.constantFrom(...RARE, ...FILLERS), { maxLength: 2 }).map((words) => words.join(' ') || null);
const record = fc.record({
  ...Object.fromEntries(['product', 'description', 'importer'].map((field) => [field, text])),
  reporter: fc.constantFrom('CN', 'PE'),
  valueUsd: fc.integer({ min: 1, max: 999 }),
});

/** Letter by letter, as DuckDB has it. */
const lowered = (own) => Array.from(own.toWellFormed(), (letter) => Array.from(letter.toLowerCase())[0]).join('');

function passes(row, { all, any, none, phrase }) {
  const texts = [row.product, row.description, row.importer, row.exporter];
  const has = (typed) => texts.some((own) => own && lowered(own).includes(lowered(typed)));
  const each = (typed) => typed.split(' ');
  return (
    (!all || each(all).every(has)) &&
    (!any || each(any).some(has)) &&
    !(none && each(none).some(has)) &&
    (!phrase || has(phrase))
  );
}

async function store(workspace, seed, { copies, exporter }) {
  const sampled = await fc.sample(record, { seed, numRuns: 200 });
  const rows = sampled.flatMap((row) => Array(copies).fill({ ...row, exporter }));
  return { rows, importId: await storeRecords(workspace, rows) };
}

it('finds by the index what plain code finds, among segments with and without one', async () => {
  const workspace = await testWorkspace(COLD);
  const copies = MIN_ROLLED_UP_RECORDS / 200;
  const imports = [
    await store(workspace, SEED, { copies, exporter: 'Usual ΚΟΣΜΟΣ İstanbul \ufffdbad' }),
    await store(workspace, SEED + 1, { copies, exporter: 'Usual ΚΟΣΜΟΣ İstanbul \ufffdbad' }),
    await store(workspace, SEED + 2, { copies, exporter: 'Seldom' }),
    await store(workspace, SEED + 3, { copies: 1, exporter: 'Green' }),
  ];
  await workspace.store.undo((await store(workspace, SEED + 4, { copies, exporter: 'Undone' })).importId);
  await workspace.store.indexWords(workspace);
  const stored = imports.flatMap(({ rows }) => rows);
  const distinct = [...new Set(stored)];
  const execute = vi.spyOn(workspace.engine, 'execute');
  const lookedUp = new Set();

  const typed = fc.subarray(TYPED, { minLength: 1, maxLength: 2 }).map((words) => words.join(' '));
  const words = fc.record({ all: typed, any: typed, none: typed, phrase: typed }, { requiredKeys: [] });
  const property = fc.asyncProperty(words, fc.boolean(), async (asked, isBuyer) => {
    const held = isBuyer ? { all: false, held: [{ include: { reporter: ['PE'] } }] } : EVERYTHING;
    const [reader, filter] = [await readerOf(workspace, held), { words: asked }];
    const wanted = new Set(distinct.filter((row) => (!isBuyer || row.reporter === 'PE') && passes(row, asked)));
    const values = stored
      .filter((row) => wanted.has(row))
      .map(({ valueUsd }) => valueUsd)
      .sort((a, b) => b - a);
    execute.mockClear();

    const { total } = await runQuery(reader, { filter });
    expect([total.records, total.valueUsd ?? 0]).toEqual([values.length, values.reduce((sum, own) => sum + own, 0)]);
    const sort = [{ by: 'valueUsd', direction: 'desc' }];
    const page = await readRecords(reader, { filter, sort, locale: 'en', offset: 45, limit: 10 });
    expect([page.total, page.rows.map(({ valueUsd }) => valueUsd)]).toEqual([values.length, values.slice(45, 55)]);
    if (execute.mock.calls.some(([, statement]) => statement.text.includes('words.parquet')))
      lookedUp.add(Object.entries(asked).join());
  });
  const combined = [{ all: 'green OFFE' }, { any: '大豆 КОФЕ' }, { all: 'filler1', none: 'beans' }, { phrase: 'feed' }];
  const examples = [...TYPED.map((all) => ({ all })), ...combined].map((asked, index) => [asked, index % 2 === 0]);
  await fc.assert(property, { seed: SEED, numRuns: 36, examples, endOnFailure: true });

  expect(TYPED.filter((all) => !lookedUp.has(`all,${all}`))).toEqual(['usual', 'ΚΟΣ', 'İstanbul', '\ud800bad', 'e']);
  expect(combined.filter((asked) => !lookedUp.has(Object.entries(asked).join()))).toEqual([]);
});

const ONE_RARE = [{ description: 'Rare earths' }, ...Array(MIN_ROLLED_UP_RECORDS).fill({ description: 'Sand' })];
const SEARCH = { filter: { words: { all: 'earth' } } };

it('backs the index up, refuses it when damaged or missing, and rebuilds it', async () => {
  const config = await testConfig();
  const workspace = await testWorkspace({ ...config, ...COLD });
  await storeRecords(workspace, ONE_RARE);
  await workspace.store.indexWords(workspace);
  const { dir, segments } = await workspace.store.snapshot();
  expect(segments[0].commonWords).toEqual(['sand']);

  const [backup, copy] = [join(temporaryDir(), 'backup.zip'), await testConfig()];
  await backUp(config, backup);
  await restore(copy, backup);
  expect(await totalOf(await testWorkspace({ ...copy, ...COLD }), SEARCH)).toMatchObject({ records: 1 });

  const refusal = { code: 'segmentUnreadable', params: { detail: expect.stringContaining('words.parquet') } };
  const damaged = (file) => writeFileSync(file, readFileSync(file, 'latin1').replace('earths', 'eaXths'), 'latin1');
  for (const [problem, harm] of Object.entries({ damaged, missing: rmSync })) {
    await workspace.store.indexWords(workspace);
    // A rebuilt segment has a new id.
    const file = segmentFile(dir, (await workspace.store.snapshot()).segments[0].id, 'words');
    harm(file);
    await expect(totalOf(workspace, SEARCH)).rejects.toMatchObject(refusal);
    const mended = [{ file: relative(config.dataDir, file), problem }];
    expect(await checkWorkspace(config)).toMatchObject({ faults: [], mended });
    expect(await totalOf(workspace, SEARCH)).toMatchObject({ records: 1 });
  }
});

it('searches records whose words do not fit in memory, and tries to index them only once', async () => {
  const workspace = await testWorkspace(COLD);
  await storeRecords(workspace, ONE_RARE);
  const run = vi.spyOn(DuckDBConnection.prototype, 'run').mockRejectedValue(new Error('Out of Memory Error'));
  await workspace.store.indexWords(workspace);
  await workspace.store.indexWords(workspace);
  expect(run).toHaveBeenCalledOnce();
  run.mockRestore();
  expect((await workspace.store.snapshot()).segments).toMatchObject([{ commonWords: null }]);
  expect(await totalOf(workspace, SEARCH)).toMatchObject({ records: 1 });
});

it('lets two processes index at once, beside an import that began before', async () => {
  const config = await testConfig();
  const [one, other, idle] = [await testWorkspace(config), await testWorkspace(config), await testWorkspace(config)];
  await storeRecords(one, ONE_RARE);
  expect((await idle.store.snapshot()).segments[0].commonWords).toBeNull();
  await withChange(one, async (change, connection) => {
    await stageRecords(change, connection, [{ description: 'Fuller’s earth' }]);
    await Promise.all([one, other].map((workspace) => workspace.store.indexWords(workspace)));
    expect((await idle.store.freshSnapshot()).segments[0].commonWords).toEqual(['sand']);
    await change.commit({ userId: null, report: { files: [] } });
  });
  expect(await checkWorkspace(config)).toMatchObject({ faults: [], mended: [] });
  expect(await totalOf(other, SEARCH)).toMatchObject({ records: 2 });
});

it('makes no index from damaged records', async () => {
  const workspace = await testWorkspace(COLD);
  await storeRecords(workspace, ONE_RARE);
  const { dir, segments } = await workspace.store.snapshot();
  const file = segmentFile(dir, segments[0].id, 'records');
  writeFileSync(file, readFileSync(file, 'latin1').replaceAll('earths', 'eaXths'), 'latin1');
  await expect(workspace.store.indexWords(workspace)).rejects.toMatchObject({ code: 'segmentUnreadable' });
  expect((await workspace.store.freshSnapshot()).segments).toMatchObject([{ commonWords: null }]);
});

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { HOUR, MINUTE } from '../runtime/clock.ts';
import { backUp, checkWorkspace, restore } from '../../server/storage/index.ts';
import { readerOf, stageRecords, storeRecords, totalOf, withChange } from '../../server/testing/records.ts';
import { movableClock, temporaryDir, testConfig, testWorkspace } from '../../server/testing/workspace.ts';
import { holding, lines } from '../import/testing/importing.ts';
import { EVERYTHING, Reader, readRecords, readRecordSource, runQuery } from '../query/index.ts';
import { nextCompaction } from './compaction-plan.ts';

const compact = ({ store, tempDir }, fewest = 2) => store.compact({ tempDir, fewest });
const segmentsOf = async ({ store }) => (await store.snapshot()).segments;
const recordsOf = async (workspace) =>
  (await readRecords(await readerOf(workspace), { filter: {}, sort: [], locale: 'en', offset: 0, limit: 500 })).rows;

async function withImports(values, config) {
  const workspace = await testWorkspace(config);
  for (const valueUsd of values) await storeRecords(workspace, [{ valueUsd }]);
  return workspace;
}

const MONTHS = ['2023-12', '2024-01', '2024-02'];
const record = fc.record({
  date: fc.constantFrom(...MONTHS),
  importer: fc.constantFrom('Acme', '中粮'),
  valueUsd: fc.oneof(
    { weight: 8, arbitrary: fc.integer({ min: 1, max: 1e6 }) },
    { weight: 1, arbitrary: fc.constant(2e12) },
  ),
});
const step = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      add: fc.array(record, { minLength: 1, maxLength: 4 }),
      replace: fc.option(fc.constantFrom(...MONTHS), { freq: 2 }),
    }),
  },
  { weight: 2, arbitrary: fc.record({ compact: fc.integer({ min: 2, max: 3 }) }) },
  { weight: 1, arbitrary: fc.record({ undo: fc.nat() }) },
);

it('gives the totals of plain TypeScript after imports, replacements, compactions and undos in any order', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 14, maxLength: 14 }), async (steps) => {
    const clock = movableClock();
    const workspace = await testWorkspace({ clock });
    let model = [];
    const live = () => model.filter(({ retiredBy }) => !retiredBy);
    for (const { add, replace, compact: fewest, undo } of steps) {
      if (add) {
        const retiring = (await recordsOf(workspace)).filter(({ date }) => date === replace).map(({ id }) => id);
        const importId = await storeRecords(workspace, add, { retiring });
        for (const old of live()) if (old.date === replace) old.retiredBy = importId;
        model.push(...add.map((each) => ({ ...each, importId })));
      } else if (fewest) {
        await compact(workspace, fewest);
        expect((await segmentsOf(workspace)).length).toBeLessThan(fewest);
      } else if (model.length > 0) {
        const { importId } = model[undo % model.length];
        const undone = new Set([importId]);
        for (const id of undone)
          for (const own of model) if (own.importId === id && own.retiredBy) undone.add(own.retiredBy);
        expect(new Set(await workspace.store.undo(importId, { withDependents: true }))).toEqual(undone);
        model = model.filter((own) => !undone.has(own.importId));
        for (const own of model) if (undone.has(own.retiredBy)) own.retiredBy = undefined;
      }
      clock.advance(HOUR);
      await workspace.store.cleanUp();
      const { rows } = await runQuery(await readerOf(workspace), { by: ['month', 'importer'] });
      const expected = [...Map.groupBy(live(), ({ date, importer }) => `${date},${importer}`)].map(([keys, own]) => [
        keys,
        [own.length, own.reduce((sum, { valueUsd }) => sum + valueUsd, 0)],
      ]);
      expect(new Map(rows.map(({ keys, figures }) => [keys.join(), [figures.records, figures.valueUsd]]))).toEqual(
        new Map(expected),
      );
    }
  });
  await fc.assert(property, { seed: 20_261_225, numRuns: 5, endOnFailure: true });
}, 120_000);

it('keeps ids, sources, duplicates and overlaps', async () => {
  const file = (month, value) => ({
    [`${month}.csv`]: lines('date,flow,hs,valueUsd,Remark', `${month}-05,import,0901,${value},r${value}`),
  });
  const into = await holding(file('2024-01', 1));
  await into.run(file('2024-02', 20));
  const before = await into.records();
  await compact(into.workspace);
  expect(await segmentsOf(into.workspace)).toHaveLength(1);
  expect(await into.records()).toEqual(before);
  expect(await readRecordSource(await readerOf(into.workspace), before[0].id)).toMatchObject({
    importId: 1,
    file: '2024-01.csv',
    line: 2,
    otherColumns: [{ name: 'Remark', value: 'r1' }],
  });
  expect((await into.run(file('2024-01', 1), { dryRun: true })).files[0].counts.duplicates).toBe(1);
  expect((await into.run(file('2024-01', 300))).overlap.overlappedFiles).toEqual(['2024-01.csv']);
  await into.run(file('2024-01', 300), { overlap: 'replace' });
  expect((await into.total()).valueUsd).toBe(320);
});

it('lets an import that began before it commit, and replace what it merged', async () => {
  const workspace = await withImports([1, 20]);
  const { id } = (await recordsOf(workspace)).find(({ valueUsd }) => valueUsd === 20);
  await withChange(workspace, async (change, connection) => {
    await stageRecords(change, connection, [{ valueUsd: 300 }]);
    await connection.run(`CREATE TABLE retiring AS SELECT ${id} AS id`);
    await change.retire(connection, 'retiring');
    await compact(workspace);
    await change.commit({ userId: null, report: {} });
  });
  expect((await totalOf(workspace)).valueUsd).toBe(301);
});

it('counts each record once when compactions and an undo race', async () => {
  const workspace = await withImports([1, 20, 300]);
  await Promise.all([compact(workspace), compact(workspace), workspace.store.undo(2)]);
  expect((await totalOf(workspace)).valueUsd).toBe(301);
  expect(await segmentsOf(workspace)).toHaveLength(1);
  expect(await workspace.store.isCompacting()).toBe(false);
});

it('spares the copies that a long read holds, and then deletes them', async () => {
  const clock = movableClock();
  const workspace = await withImports([1, 20], { clock });
  await compact(workspace);
  await workspace.store.withHeldSnapshot(async (snapshot) => {
    clock.advance(-HOUR);
    await storeRecords(workspace, [{ valueUsd: 300 }]);
    await compact(workspace);
    clock.advance(HOUR + MINUTE);
    await workspace.store.cleanUp();
    expect((await runQuery(new Reader(workspace.engine, snapshot, EVERYTHING), {})).total.valueUsd).toBe(21);
  });
  await workspace.store.cleanUp();
  expect(readdirSync(join(workspace.dataDir, 'trade', 'records'))).toHaveLength(4);
});

it('can still undo in a restored backup', async () => {
  const [config, other] = [await testConfig(), await testConfig()];
  await compact(await withImports([1, 20, 300], config));
  const { file } = await backUp(config, join(temporaryDir(), 'backup.zip'));
  await restore(other, file);
  expect((await checkWorkspace(other)).faults).toEqual([]);
  const restored = await testWorkspace(other);
  expect((await totalOf(restored)).valueUsd).toBe(321);
  await restored.store.undo(1);
  expect((await totalOf(restored)).valueUsd).toBe(320);
});

it('merges neighbours in time, and leaves large imports alone', () => {
  const segment = (id, records, ...periods) => ({ id, records, coverage: periods.map((period) => ({ period })) });
  const next = (...segments) => nextCompaction(segments, 2)?.map(({ id }) => id);
  const [a, b, c] = ['2021', '2022', '2023'].map((year) => segment(year, 400_000, `${year}-01`, `${year}-12`));
  expect(next(c, a, segment('large', 900_000, '2021-06'), b)).toEqual(['2021', '2022']);
  expect(next(a, b, segment('across', 400_000, '2021-06', '2022-06'))).toEqual(['2021', 'across', '2022']);
  expect(next(a, segment('large', 900_000, '2021-06'))).toBeUndefined();
});

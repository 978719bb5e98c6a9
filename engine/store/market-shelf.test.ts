import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { storeRecords } from '../../server/testing/records.ts';
import { COLD, movableClock, testWorkspace } from '../../server/testing/workspace.ts';
import { EVERYTHING, openReader, readRecords, runQuery } from '../query/index.ts';
import { HOUR } from '../runtime/clock.ts';
import { nextMarketFile } from './market-shelf.ts';

const COFFEE = { include: { hs: ['0901'] } };
const records = (count, valueUsd) =>
  Array.from({ length: count }, (_, at) => ({
    hs: ['090111', '1201', null][at % 3],
    reporter: at % 2 ? 'PE' : 'CL',
    valueUsd,
  }));

const sortByMarket = ({ store, tempDir }) => store.sortByMarket({ tempDir, fewest: 1 });
const onShelf = ({ dataDir }) => readdirSync(join(dataDir, 'markets'));

/** The value of coffee, and whether a market file was read for it. */
async function coffeeIn({ store, engine }, entitlement = EVERYTHING) {
  const execute = vi.spyOn(engine, 'execute');
  execute.mockClear();
  const { total } = await store.mending(async () =>
    runQuery(await openReader(engine, await store.snapshot(), entitlement), { filter: COFFEE }),
  );
  return [total.valueUsd, execute.mock.lastCall[1].needs('database').length > 0];
}

it('counts each record once as imports come and go, and keeps no copy of records that were deleted', async () => {
  const workspace = await testWorkspace({ ...COLD, clock: movableClock() });
  await storeRecords(workspace, records(30, 1));
  await sortByMarket(workspace);
  expect(await coffeeIn(workspace)).toEqual([10, true]);

  const second = await storeRecords(workspace, records(30, 100));
  expect(await coffeeIn(workspace)).toEqual([1010, true]);
  await sortByMarket(workspace);
  expect(onShelf(workspace)).toHaveLength(1);
  expect(await coffeeIn(workspace)).toEqual([1010, true]);

  await workspace.store.undo(second);
  expect(await coffeeIn(workspace)).toEqual([10, true]);
  workspace.clock.advance(HOUR);
  await workspace.store.cleanUp();
  expect(onShelf(workspace)).toEqual([]);
  expect(await coffeeIn(workspace)).toEqual([10, false]);
});

it('gives a buyer only what they hold, in totals and in pages', async () => {
  const workspace = await testWorkspace(COLD);
  await storeRecords(workspace, records(30, 1));
  await sortByMarket(workspace);
  const peru = { all: false, held: [{ include: { hs: ['09'], reporter: ['PE'] } }] };
  expect(await coffeeIn(workspace, peru)).toEqual([5, true]);
  const reader = await openReader(workspace.engine, await workspace.store.snapshot(), peru);
  const execute = vi.spyOn(workspace.engine, 'execute');
  execute.mockClear();
  const { total, rows } = await readRecords(reader, { filter: {}, sort: [], locale: 'en', offset: 1, limit: 50 });
  expect(execute.mock.lastCall[1].needs('database')).toHaveLength(1);
  expect([total, rows.map(({ hs, reporter }) => `${hs} ${reporter}`)]).toEqual([5, Array(4).fill('090111 PE')]);
});

const flipped = (from) => (path) =>
  writeFileSync(
    path,
    readFileSync(path).map((byte, at) => (at >= from && at % 999 === 0 ? ~byte : byte)),
  );

it.each([
  ['gone', (path) => rmSync(path)],
  ['damaged in its header', flipped(0)],
  ['damaged in its records', flipped(3 * 4096)],
])('answers from the segments when a market file is %s, and makes it again', async (_, harm) => {
  const workspace = await testWorkspace(COLD);
  await storeRecords(workspace, records(30, 1));
  await sortByMarket(workspace);
  const [{ path }] = (await workspace.store.snapshot()).marketFiles;
  harm(path);
  expect(await coffeeIn(workspace)).toEqual([10, false]);
  expect(existsSync(path)).toBe(false);
  await sortByMarket(workspace);
  expect(await coffeeIn(workspace)).toEqual([10, true]);
});

it('merges market files with their like only, and never past twenty million records', () => {
  const next = (filed, loose, fewest = 1) => {
    const segmentsOf = (sizes, file) => sizes.map((millions, at) => ({ id: `${file}-${at}`, records: millions * 1e6 }));
    const marketFiles = filed.map((sizes, file) => ({ segments: segmentsOf(sizes, file) }));
    const segments = [...marketFiles.flatMap((file) => file.segments), ...segmentsOf(loose, 'loose')];
    return nextMarketFile({ segments, marketFiles }, fewest)?.map((segment) => segment.records / 1e6);
  };
  expect(next([[9]], [])).toBeUndefined();
  expect(next([[9]], [0.05], 100_000)).toBeUndefined();
  expect(next([[9]], [1])).toEqual([1]);
  expect(next([[2], [5], [19]], [1])).toEqual([1, 2, 5]);
  expect(next([], [8, 8, 8])).toEqual([8, 8]);
});

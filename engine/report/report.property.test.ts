import * as fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { monthsBetween } from '../../contract/trade/periods.ts';
import { storeRecords } from '../../server/testing/records.ts';
import { COLD, testWorkspace } from '../../server/testing/workspace.ts';
import { Engine, EVERYTHING, openReader } from '../query/index.ts';
import { MIN_ROLLED_UP_RECORDS } from '../store/roll-ups.ts';
import { writeReport } from './index.ts';

const SEED = 20_240_331;
const maybe = (...values) => fc.constantFrom(null, ...values);
const record = fc
  .record({
    date: fc.constantFrom(...monthsBetween('2022-01', '2024-12')),
    reporter: fc.constantFrom('CN', 'PE'),
    partner: maybe('BR', 'NA', 'Other Asia, nes'),
    hs: fc.constantFrom('090111', '090112', '120190'),
    description: maybe('Green coffee', 'Roasted beans'),
    importer: maybe('Acme', '中粮', 'Bravo', 'Nobody'),
    exporter: maybe('Delta', 'Echo'),
    currency: maybe(null, null, 'CNY'),
    value: fc.integer({ min: -10, max: 4000 }),
    weightKg: maybe(0, 8, 64),
  })
  .map(({ value, ...row }) => (row.currency ? { ...row, value } : { ...row, valueUsd: value }));

const BUYER = { all: false, held: [{ include: { hs: ['0901'], reporter: ['PE'] }, from: '2022-07' }] };
const CASES = [
  [{ filter: { include: { hs: ['0901'] }, from: '2024-01' } }, EVERYTHING],
  [{ filter: { include: { importer: ['Acme'], year: ['2024'] }, words: { none: 'roasted' } } }, EVERYTHING],
  [{ filter: { exclude: { partner: ['BR'] } } }, BUYER],
  [
    { filter: {}, currency: 'CNY' },
    { all: false, held: [{ words: { all: 'coffee' } }] },
  ],
];

it('writes the same report from roll-ups and a market file as by ordinary SQL', async () => {
  const workspace = await testWorkspace(COLD);
  const rows = await fc.sample(record, { seed: SEED, numRuns: 1000 });
  await storeRecords(
    workspace,
    rows.flatMap((row) => Array(MIN_ROLLED_UP_RECORDS / rows.length).fill(row)),
  );
  await workspace.store.amend(async (db) => {
    const merge = { kind: 'company', target: 'Acme', relation: 'same', names: '["中粮"]', step: 1, created_at: 0 };
    await db.insertInto('name_merges').values(merge).execute();
    await db.insertInto('trade_placeholders').values({ name: 'Nobody' }).execute();
    await db.insertInto('trade_rates').values({ currency: 'CNY', month: '2024-03', units_per_usd: 8 }).execute();
  });
  await workspace.store.sortByMarket({ tempDir: workspace.tempDir, fewest: 1 });
  const plain = new Engine({ tempDir: workspace.tempDir, plain: true });
  onTestFinished(() => plain.close());
  const snapshot = await workspace.store.snapshot();
  const execute = vi.spyOn(workspace.engine, 'execute');

  for (const [request, held] of CASES) {
    const [quick, wanted] = await Promise.all(
      [workspace.engine, plain].map(async (engine) =>
        writeReport(
          await openReader(engine, snapshot, held),
          { language: 'en', priceBasis: 'kg', ...request },
          { now: 0, fictional: false, showFiles: true },
        ),
      ),
    );
    expect(quick).toEqual(wanted);
  }
  expect(execute.mock.calls.some(([, statement]) => statement.needs('database').length > 0)).toBe(true);
});

import { expect, it, onTestFinished, vi } from 'vitest';
import { storeRecords } from '../../server/testing/records.ts';
import { COLD, testWorkspace } from '../../server/testing/workspace.ts';
import { Engine, EVERYTHING, Reader } from '../query/index.ts';
import { MIN_ROLLED_UP_RECORDS } from '../store/roll-ups.ts';
import { runIndicator } from './index.ts';

/** Too few for roll-ups of their own, so that only a compaction of two years has any. */
const shipmentsOf = (year) =>
  Array.from({ length: MIN_ROLLED_UP_RECORDS / 2 }, (_, index) => ({
    date: `${year}-${String(1 + (index % 12)).padStart(2, '0')}-28`,
    flow: index % 5 ? 'import' : 'export',
    partner: ['BR', 'CN', 'DE', 'US', null][(index % 3) + (year % 3)],
    port: `Port ${(index % 4) + (year % 2)}`,
    importer: index % 11 ? `Buyer ${(index % 7) + (year % 2)}` : null,
    exporter: `Seller ${index % 13}`,
    ...(index % 17 ? { valueUsd: 100.25 + (index % 997) } : { valueUsd: null, value: 5, currency: 'EUR' }),
  }));

const BUYER = { all: false, held: [{ include: { flow: ['import'] } }] };
const CASES = [
  ['turnover', { by: 'partner' }, EVERYTHING],
  ['turnover', { by: 'port', year: 2024 }, BUYER],
  ['concentration', { by: 'trader' }, EVERYTHING],
  ['concentration', { by: 'importer' }, BUYER],
  ['concentration', { by: 'partner', filter: { from: '2023-06' } }, EVERYTHING],
];

it('gives the same turnover and concentration from the roll-ups of a compaction as from records', async () => {
  const workspace = await testWorkspace(COLD);
  const { store, engine, tempDir } = workspace;
  for (const year of [2022, 2023, 2024]) await storeRecords(workspace, shipmentsOf(year));
  const uncompacted = await store.snapshot();
  await store.compact({ tempDir, fewest: 2 });
  const compacted = await store.snapshot();
  const plain = new Engine({ tempDir, plain: true });
  onTestFinished(() => plain.close());
  const execute = vi.spyOn(engine, 'execute');

  for (const [name, question, held] of CASES) {
    const found = await runIndicator(new Reader(engine, compacted, held), name, question);
    expect(execute.mock.calls.findLast(([, { text }]) => !text.startsWith('CREATE'))[1].text).toContain('roll_up IN');
    expect(found.rows).not.toEqual([]);
    expect(found).toEqual(await runIndicator(new Reader(plain, uncompacted, held), name, question));
  }
});

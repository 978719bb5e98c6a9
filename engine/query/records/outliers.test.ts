import { expect, it } from 'vitest';
import { readerOf, storeRecords } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { describeSelection, listOutliers, runQuery } from '../index.ts';

const priced = (prices, fields = {}) =>
  prices.map((price) => ({ reporter: 'PE', hs: '090111', weightKg: 100, valueUsd: price * 100, ...fields }));
/** Evenly from 1.80 to 2.20. */
const usual = (count) => Array.from({ length: count }, (_, index) => 1.8 + (0.4 * index) / (count - 1));
const pricesOf = ({ rows }) => rows.map(({ outlier }) => outlier.price);

it('flags 2,000 and not 2.40 among prices from 1.80 to 2.20, and leaves it out only on request', async () => {
  const workspace = await testWorkspace();
  await storeRecords(workspace, [
    ...priced(usual(21)),
    ...priced([2000, 2.4], { partner: 'CL' }),
    { reporter: 'PE', hs: '090111', valueUsd: 7 },
  ]);
  const reader = await readerOf(workspace);
  const found = await listOutliers(reader, { filter: {}, limit: 10 });
  expect([found.outliers, found.judged, pricesOf(found)]).toEqual([1, 23, [2000]]);
  // QUARTILE.INC of 23 prices falls midway between the 6th and 7th, and between the 17th and 18th.
  const [q1, q3] = [Math.sqrt(1.9 * 1.92), Math.sqrt(2.12 * 2.14)];
  expect(found.rows[0].outlier).toMatchObject({
    median: expect.closeTo(2.02, 9),
    high: expect.closeTo(q3 * (q3 / q1) ** 3, 9),
  });

  const recordsIn = async (filter) => (await runQuery(reader, { filter })).total.records;
  expect(await recordsIn({})).toBe(24);
  // The two records of this partner are judged by all the others.
  expect(await recordsIn({ include: { partner: ['CL'] }, outliers: { keep: 'only' } })).toBe(1);
  const { total, notes } = await describeSelection(reader, { outliers: { keep: 'exclude' } });
  expect([total.records, notes]).toEqual([23, [{ code: 'outliersLeftOut', params: { records: 1 } }]]);
});

it('judges a price among the like goods of its year that the caller holds', async () => {
  const workspace = await testWorkspace();
  await storeRecords(workspace, [
    ...priced([...usual(19), 500]),
    ...priced([...usual(18), 600], { date: '2023-05' }),
    ...priced([...Array(30).fill(1 / 3), 700], { hs: '100630' }),
    ...priced([800], { hs: '090112' }),
    ...priced([900], { flow: 'export' }),
    ...priced([...usual(20), 0.001], { hs: null, description: 'Tea', weightKg: null, quantity: 100, unit: 'box' }),
    ...priced(usual(10), { date: '2023-06' }).map((record) => ({ ...record, dataset: 'Not bought' })),
  ]);
  const flagged = async (rule, entitlement) =>
    pricesOf(await listOutliers(await readerOf(workspace, entitlement), { filter: {}, limit: 10, ...rule }));
  expect(await flagged({})).toEqual([600, 500]);
  expect(await flagged({}, { all: false, held: [{ include: { dataset: ['Test'] } }] })).toEqual([500]);
  expect(await flagged({ like: 'hs4' })).toEqual([800, 600, 500]);
  expect(await flagged({ priceBasis: 'unit:box' })).toEqual([0.001]);
});

import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { pivotRequestSchema } from '../../../contract/trade/pivot.ts';
import { readerOf, storeRecords } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { pivotTable, runPivot } from '../index.ts';

const valuesOf = (...ids) => ids.map((id) => ({ measure: id.split('.')[0], as: id.split('.')[1] ?? 'amount' }));
const pivotOf = (reader, layout) => runPivot(reader, pivotRequestSchema.parse({ layout }));

function lookUp({ rows, columns, cells }) {
  const byPaths = new Map(
    cells.map(({ row, column, values }) => [JSON.stringify([rows[row], columns[column]]), values]),
  );
  return (row, column) => byPaths.get(JSON.stringify([row, column]));
}

it('has cells that sum to their subtotals and totals, whatever is down, across or folded into Others', async () => {
  const record = fc.record({
    date: fc.constantFrom('2022', '2023-02', '2023-11-05', '2024-02-29'),
    partner: fc.constantFrom('US', 'DE', 'JP', 'Other Asia, nes', null),
    hs: fc.constantFrom('0901', '090111', '100630', null),
    exporter: fc.constantFrom('Acme Ltd', 'ACME LTD.', 'Borealis', 'To order', '=1+1'),
    valueUsd: fc.option(fc.integer({ min: -50, max: 5000 })),
    weightKg: fc.option(fc.nat(900)),
    quantity: fc.nat(9),
    unit: fc.constantFrom('kg', 'pcs', null),
  });
  const records = await fc.sample(record, { seed: 1, numRuns: 300 });
  const workspace = await testWorkspace();
  await storeRecords(workspace, records);
  const reader = await readerOf(workspace);
  const sum = (numbers) => numbers.reduce((total, number) => total + (number ?? 0), 0);
  const fields = fc.shuffledSubarray(['partner', 'hs', 'hs2', 'exporter', 'year', 'quarter', 'unit'], { maxLength: 4 });

  await fc.assert(
    fc.asyncProperty(fields, fc.nat(2), fc.integer({ min: 1, max: 4 }), async (chosen, split, keep) => {
      const [across, down] = [chosen.slice(0, split), chosen.slice(split)];
      const values = valuesOf('valueUsd', 'weightKg', 'records', 'pricedValueUsd', 'pricedAmount', 'price', 'partners');
      const pivot = await pivotOf(reader, { down, across, keep, values });
      const at = lookUp(pivot);
      const partsOf = (paths, whole) =>
        paths.filter((path) => path.length === whole.length + 1 && whole.every((key, depth) => key === path[depth]));
      expect(at([], []).slice(0, 3)).toEqual([
        sum(records.map((one) => one.valueUsd)),
        sum(records.map((one) => one.weightKg)),
        300,
      ]);
      expect(at([], [])[6]).toBe(4);
      for (const { row: rowAt, column: columnAt, values: own } of pivot.cells) {
        const [row, column] = [pivot.rows[rowAt], pivot.columns[columnAt]];
        const splits = [
          partsOf(pivot.rows, row).map((part) => at(part, column)),
          partsOf(pivot.columns, column).map((part) => at(row, part)),
        ];
        for (const parts of splits.filter(({ length }) => length > 0)) {
          expect([0, 1, 2, 3, 4].map((index) => sum(parts.map((part) => part?.[index])))).toEqual(
            own.slice(0, 5).map((value) => value ?? 0),
          );
          expect(own[6]).toBeGreaterThanOrEqual(Math.max(...parts.map((part) => part?.[6] ?? 0)));
        }
        expect(own[5]).toBe(own[3] === null ? null : own[3] / own[4]);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

it('recomputes prices, shares and change at every level, and exports them as laid out', async () => {
  const workspace = await testWorkspace();
  await storeRecords(workspace, [
    { date: '2024-01', partner: 'US', valueUsd: 1000, weightKg: 100 },
    { date: '2024-01', partner: 'DE', valueUsd: 4500, weightKg: 900 },
    { date: '2024-02', partner: 'DE', valueUsd: 2000 },
    { date: '2023-01', partner: 'DE', valueUsd: 5000 },
    { date: '2023-02', partner: 'JP', valueUsd: 1000 },
    // This year has no March to compare it with.
    { date: '2023-03', partner: 'DE', valueUsd: 6500 },
  ]);
  const reader = await readerOf(workspace);
  const values = valuesOf(
    'price',
    'valueUsd.shareOfRow',
    'valueUsd.shareOfColumn',
    'valueUsd.shareOfTotal',
    'valueUsd.change',
    'medianPrice',
  );
  const pivot = await pivotOf(reader, { down: ['partner'], across: ['year'], values });
  const at = lookUp(pivot);
  expect(pivot.rows).toEqual([['DE'], ['US'], ['JP'], []]);
  expect(at([], ['2024'])).toEqual([5.5, 0.375, 1, 0.375, 0.25, 7.5]);
  expect(at(['DE'], ['2024'])).toEqual([5, 6500 / 18_000, 6500 / 7500, 0.325, 0.3, 5]);
  expect([at(['US'], ['2024'])[4], at(['JP'], ['2024'])[4], at(['DE'], ['2023'])[4], at(['DE'], [])[4]]).toEqual([
    'new',
    -1,
    null,
    0.3,
  ]);

  const request = { filter: { from: '2024-01' }, layout: { down: ['partner'], values: valuesOf('price'), keep: 1 } };
  const { columns, rows } = await pivotTable(reader, pivotRequestSchema.parse(request), 'en');
  expect(columns.map(({ header }) => header)).toEqual([
    'Partner',
    'Price (USD/kg)',
    'Priced value (USD)',
    'Priced amount (kg)',
    'Price coverage',
  ]);
  expect(rows).toEqual([
    ['Germany', 5, 4500, 900, 4500 / 6500],
    ['Others', 10, 1000, 100, 1],
    ['Total', 5.5, 5500, 1000, 5500 / 7500],
  ]);
});

it('refuses a pivot with too many cells', async () => {
  const workspace = await testWorkspace();
  const day = (index) => new Date(Date.UTC(2024, 0, 1 + (index % 300))).toISOString().slice(0, 10);
  await storeRecords(
    workspace,
    Array.from({ length: 20_100 }, (_, index) => ({
      date: day(index),
      reference: `R${Math.floor(index / 300)}`,
      valueUsd: 1,
    })),
  );
  await expect(
    pivotOf(await readerOf(workspace), { down: ['reference'], across: ['date'], keep: 100 }),
  ).rejects.toMatchObject({ code: 'pivotTooLarge' });
});

it('lists its rows and cells in one order, whichever record came first', async () => {
  const records = [
    { product: 'tea\u00ad', date: '2024', valueUsd: 5 },
    { product: 'tea', date: '2023', valueUsd: 5 },
  ];
  for (const stored of [records, records.toReversed()]) {
    const workspace = await testWorkspace();
    for (const record of stored) await storeRecords(workspace, [record]);
    const { rows, cells } = await pivotOf(await readerOf(workspace), { down: ['product'], across: ['year'] });
    expect(rows).toEqual([['tea'], ['tea\u00ad'], []]);
    expect(cells.map(({ row, column }) => `${row}${column}`)).toEqual(['00', '02', '11', '12', '20', '21', '22']);
  }
});

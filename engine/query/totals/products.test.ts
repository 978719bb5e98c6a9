import { expect, it } from 'vitest';
import { readerOf, storeRecords } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { listProducts } from './products.ts';

it("gives each product's months in order, and its reporters and flows largest first", async () => {
  const workspace = await testWorkspace();
  await storeRecords(workspace, [
    { hs: '090111', date: '2024-02-03', reporter: 'PE', flow: 'export', valueUsd: 4 },
    { hs: '090112', date: '2024-02-04', reporter: 'PE', flow: 'import', valueUsd: 3 },
    { hs: '090111', date: '2023-11-05', reporter: 'BR', flow: 'import', valueUsd: 5 },
    { hs: '090111', date: '2024-01-05', reporter: null, flow: 'export', valueUsd: 20 },
    { hs: null, product: 'Tea', date: '2024-01-05', reporter: 'KE', flow: 'export', valueUsd: 2 },
  ]);
  const { rows } = await listProducts(await readerOf(workspace), { filter: {}, offset: 0, limit: 10 });
  expect(rows).toMatchObject([
    {
      hs4: '0901',
      reporters: ['PE', 'BR'],
      flows: ['export', 'import'],
      trend: [
        { period: '2023-11', amount: 5 },
        { period: '2024-01', amount: 20 },
        { period: '2024-02', amount: 7 },
      ],
    },
    { name: 'Tea', reporters: ['KE'], flows: ['export'], trend: [{ period: '2024-01', amount: 2 }] },
  ]);
});

it('lists the few headings that a filter names as it lists any others, page by page', async () => {
  const workspace = await testWorkspace();
  const values = { '090111': 5, '090112': 1, '090210': 9, 120190: 7, 1202: -3, 1203: null };
  await storeRecords(
    workspace,
    Object.entries(values).map(([hs, valueUsd]) => ({ hs, valueUsd })),
  );
  const reader = await readerOf(workspace);
  const list = (include, offset = 0) => listProducts(reader, { filter: { include }, offset, limit: 7 });
  const named = ['0901.11', '090112', '0902', '1201', '1202', '1203', '4401'];

  expect((await list({ hs: named })).rows.map(({ hs4 }) => hs4)).toEqual(['0902', '1201', '0901', '1202', '1203']);
  for (const offset of [0, 2, 5])
    expect(await list({ hs: named }, offset)).toEqual(await list({ hs: ['09', '12'] }, offset));
  expect(await list({ hs: ['0901'], hs4: ['0902'] })).toEqual({ total: 0, rows: [] });
});

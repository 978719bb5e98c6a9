import { expect, it } from 'vitest';
import { readerOf, storeRecords } from '../../testing/records.ts';
import { testWorkspace } from '../../testing/workspace.ts';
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

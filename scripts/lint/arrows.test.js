import { expect, it } from 'vitest';
import { faultOfArrow } from './arrows.js';
import { cycleFinder } from './cycles.js';

it.each([
  ['engine/query/a.ts', 'server/db/index.ts', /engine may not import server/],
  ['server/app.ts', 'simulators/index.ts', /server may not import simulators/],
  ['electron/index.ts', 'server/index.ts', /electron may not import server/],
  ['server/analysis/views/a.ts', 'server/shop/orders/index.ts', /a later area/],
  ['renderer/data/imports/A.tsx', 'contract/shop/orders/index.ts', /a later area/],
  ['presentation/views/trend.ts', 'renderer/ui/Page.tsx', /may not import renderer/],
  ['renderer/client/a.ts', 'renderer/platform/kit/index.ts', /may not import an area/],
  ['renderer/ui/A.tsx', 'renderer/client/api/index.ts', /makes no call/],
  ['server/shop/orders/a.ts', 'server/shop/products/prices.ts', /through an index/],
  ['engine/export/a.ts', 'engine/query/reader.ts', /through an index/],
])('refuses %s → %s', (from, to, why) => {
  expect(faultOfArrow(from, to)).toMatch(why);
});

it.each([
  ['electron/server-process.ts', 'server/index.ts'],
  ['server/shop/orders/a.ts', 'server/analysis/views/index.ts'],
  ['renderer/shell/routes/shop.ts', 'renderer/shop/orders/index.ts'],
  ['server/features.ts', 'server/content/news/index.ts'],
])('allows %s → %s', (from, to) => {
  expect(faultOfArrow(from, to)).toBeUndefined();
});

it('finds a circle of folders whose files make none', () => {
  const cycleOf = cycleFinder([
    ['x/a/1.ts', 'x/b/1.ts'],
    ['x/b/2.ts', 'x/c.ts'],
    ['x/c.ts', 'x/a/2.ts'],
    ['x/d.ts', 'x/a/1.ts'],
  ]);
  expect(cycleOf('x/a/1.ts', 'x/b/1.ts')).toEqual(['x/a', 'x/b', 'x/c.ts', 'x/a']);
  expect(cycleOf('x/d.ts', 'x/a/1.ts')).toBeUndefined();
});

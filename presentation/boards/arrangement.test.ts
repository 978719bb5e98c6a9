import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { editedTile } from './addresses.ts';
import { moved, resized, rowsOf } from './arrangement.ts';

const tilesOf = (...widths) => widths.map((width, tileId) => ({ tileId, width, height: 10 }));
const widthsOf = (tiles) => rowsOf(tiles).map((row) => row.map(({ width }) => width));

it('leaves no hole and loses no tile, however tiles are moved and resized', () => {
  const size = fc.record({ width: fc.integer({ min: 3, max: 12 }), height: fc.integer({ min: 3, max: 24 }) });
  const step = fc.tuple(
    fc.nat(15),
    fc.oneof(fc.integer({ min: -1, max: 16 }), fc.record({ width: fc.nat(15), height: fc.nat(30) })),
  );
  const holds = fc.property(fc.array(size, { minLength: 1, maxLength: 16 }), fc.array(step), (sizes, steps) => {
    let tiles = sizes.map((one, tileId) => ({ tileId, ...one }));
    for (const [id, to] of steps) tiles = typeof to === 'number' ? moved(tiles, id, to) : resized(tiles, id, to);
    expect(tiles.map(({ tileId }) => tileId).sort((a, b) => a - b)).toEqual([...sizes.keys()]);
    expect(tiles.filter(({ width, height }) => width < 3 || width > 12 || height < 3 || height > 24)).toEqual([]);
    for (const row of rowsOf(tiles)) {
      expect(row.reduce((sum, { width }) => sum + width, 0)).toBe(12);
      expect(new Set(row.map(({ height }) => height)).size).toBe(1);
    }
  });
  return fc.assert(holds, { seed: 1 });
});

it.each([
  [[6, 6], 0, 8, [[8, 4]]],
  [[6, 6], 1, 4, [[8, 4]]],
  [[6, 6, 6], 0, 12, [[12], [6, 6]]],
  [[12, 12], 0, 11, [[9, 3]]],
  [[12, 12], 1, 6, [[6, 6]]],
])('resizes in %j tile %i to %i columns', (widths, tileId, width, expected) => {
  expect(widthsOf(resized(tilesOf(...widths), tileId, { width, height: 10 }))).toEqual(expected);
});

it("keeps a control's choice in the tile, and drops one that is taken back", () => {
  const tile = { path: '/my-database/country?hs=09&hs=10&sort=price', options: { show: 'records' } };
  expect(editedTile(tile, (search) => `${search.replace('&sort=price', '')}&grain=year`)).toEqual({
    path: '/my-database/country?hs=09&hs=10',
    options: { show: 'records', grain: 'year' },
  });
});

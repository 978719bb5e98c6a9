import type { Db } from '../db/index.ts';

const COFFEE = { include: { hs: ['090111'] } };

const TILES = [
  { view: 'market-trend', panel: 'amountTrend', title: 'Value over time', wide: 0 },
  { view: 'market-trend', panel: 'priceTrend', title: 'Price over time', wide: 0 },
  { view: 'country', panel: 'map', title: 'Map', wide: 0 },
  { view: 'trader?side=exporter', panel: 'ranking', title: 'Ranking', wide: 0 },
  { view: 'trader?side=importer', panel: 'table', title: 'Buyers', wide: 1 },
];

const VIEWS = [
  { name: 'Glyphosate buyers · 草甘膦买家', view: 'trader?hs=380893&side=importer' },
  { name: 'Battery markets, 2025 · 2025 年电池市场', view: 'country?hs=850760&from=2025-01&to=2025-12' },
];

/** A board and two saved views, of records that the sample's buyer holds. */
export async function createBoard(db: Db, created_at: number, user_id: number): Promise<void> {
  const { id: board_id } = await db
    .insertInto('boards')
    .values({ user_id, created_at, name: 'Coffee · 咖啡', filter: JSON.stringify(COFFEE) })
    .returning('id')
    .executeTakeFirstOrThrow();
  const tiles = TILES.map(({ view, ...tile }, position) => ({ ...tile, position, path: `/my-database/${view}` }));
  await db
    .insertInto('board_tiles')
    .values(tiles.map((tile) => ({ ...tile, board_id, options: '{}' })))
    .execute();
  await db
    .insertInto('saved_views')
    .values(VIEWS.map(({ name, view }) => ({ user_id, created_at, name, path: `/my-database/${view}` })))
    .execute();
}

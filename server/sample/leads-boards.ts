import type { Pin } from '../../contract/analysis/boards/index.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { readyTiles } from '../../presentation/boards/ready.ts';
import { tileRow } from '../analysis/boards/index.ts';
import type { Db } from '../db/index.ts';

const COFFEE = { include: { hs: ['090111'] } };

const TILES = [
  { view: 'market-trend', panel: 'amountTrend', title: 'Value over time', wide: false },
  { view: 'market-trend', panel: 'priceTrend', title: 'Price over time', wide: false },
  { view: 'country', panel: 'map', title: 'Map', wide: false },
  { view: 'trader?side=exporter', panel: 'ranking', title: 'Ranking', wide: false },
  { view: 'trader?side=importer', panel: 'table', title: 'Buyers', wide: true },
];

const VIEWS = [
  { name: 'Glyphosate buyers · 草甘膦买家', view: 'trader?hs=380893&side=importer' },
  { name: 'Battery markets, 2025 · 2025 年电池市场', view: 'country?hs=850760&from=2025-01&to=2025-12' },
];

async function addBoard(
  db: Db,
  owned: { user_id: number; created_at: number },
  name: string,
  filter: Filter,
  pins: Pin[],
) {
  const { id } = await db
    .insertInto('boards')
    .values({ ...owned, name, filter: JSON.stringify(filter) })
    .returning('id')
    .executeTakeFirstOrThrow();
  await db
    .insertInto('board_tiles')
    .values(pins.map((pin, position) => tileRow(pin, id, position)))
    .execute();
}

export const createMonthlyReview = (db: Db, created_at: number, user_id: number): Promise<void> =>
  addBoard(
    db,
    { user_id, created_at },
    'Monthly review',
    { include: { flow: ['export'], reporter: ['BR'] }, period: 'last-12-months' },
    readyTiles('market', 'export', 'en'),
  );

/** A board and two saved views, of records that the sample's buyer holds. */
export async function createBoard(db: Db, created_at: number, user_id: number): Promise<void> {
  const pins = TILES.map(({ view, ...tile }) => ({ ...tile, path: `/my-database/${view}` }));
  await addBoard(db, { user_id, created_at }, 'Coffee · 咖啡', COFFEE, pins);
  await db
    .insertInto('saved_views')
    .values(VIEWS.map(({ name, view }) => ({ user_id, created_at, name, path: `/my-database/${view}` })))
    .execute();
}

import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { testConfig } from '../../testing/workspace.ts';
import { connectPostgres, connectSqlite } from '../dialects.ts';
import { migrate } from '../migrate.ts';
import { MIGRATIONS } from './index.ts';

const COMPANY = 'trader/enterprise-details?name=Acme';

const TILES = [
  ['market-trend', 'Weight over time', '重量走势', 'amountTrend', { show: 'weightKg' }],
  ['market-trend?hs=09', 'By quarter', '按季度', 'table', { grain: 'quarter' }],
  ['trader', 'Sellers', '供应商', 'table', { side: 'exporter' }],
  [COMPANY, 'Suppliers', '供应商', 'companiesRanking', { as: 'importer' }],
  ['portStatistical', 'Ports', '口岸', 'table', { side: 'port' }],
  [COMPANY, 'Ports', '口岸', 'portsRanking', {}],
  [COMPANY, 'Who came and went', '新增与流失', 'turnover', {}],
  ['pivot?down=hs4', 'Chart of the selection', '所选区域的图表', 'chart', {}],
  ['country', 'Never heard of', '闻所未闻', '', {}],
];

it.each([14, 19])('finds the panel of each tile of format %i, in either language, and loses none', async (format) => {
  const { dataDir, databaseUrl } = await testConfig();
  const connection = databaseUrl ? connectPostgres(databaseUrl) : connectSqlite(join(dataDir, 'portolan.sqlite'));
  const { db } = connection;
  onTestFinished(() => db.destroy());
  await migrate(connection, MIGRATIONS.slice(0, format));
  const { id: user_id } = await db.selectFrom('users').select('id').executeTakeFirstOrThrow();
  await db.insertInto('boards').values({ user_id, name: 'Mine', filter: '{}', created_at: 1 }).execute();
  const tiles = TILES.flatMap(([view, en, zh, panel, options], place) =>
    Object.entries({ en, zh }).map(([locale, title]) => ({
      kept: { board_id: 1, path: `/my-database/${view}`, title, position: place, wide: place % 2 },
      before: { locale, place, panels: 9 },
      after: { panel, options: JSON.stringify(options) },
    })),
  );
  await db
    .insertInto('board_tiles')
    .values(tiles.map(({ kept, before }) => ({ ...kept, ...before })))
    .execute();

  await migrate(connection, MIGRATIONS.slice(0, 20));
  expect(await db.selectFrom('board_tiles').selectAll().orderBy('id').execute()).toEqual(
    tiles.map(({ kept, after }, index) => ({ id: index + 1, ...kept, ...after })),
  );

  await migrate(connection);
  expect(await db.selectFrom('board_tiles').selectAll().orderBy('id').execute()).toEqual(
    tiles.map(({ kept: { wide, ...kept }, after }, index) => ({
      ...{ id: index + 1, ...kept, ...after, name: null, text: null },
      ...(wide ? { width: 12, height: 13 } : { width: 6, height: 10 }),
    })),
  );
});

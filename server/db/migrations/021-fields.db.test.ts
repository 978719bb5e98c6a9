import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { listOwnProducts } from '../../analysis/goods/own-products.ts';
import { testConfig } from '../../testing/workspace.ts';
import { connectPostgres, connectSqlite, FORMAT_VERSION, migrate } from '../index.ts';
import { MIGRATIONS } from './index.ts';

it("makes each user's own products the rules of a field, the narrower first", async () => {
  const { dataDir, databaseUrl } = await testConfig();
  const connection = databaseUrl
    ? connectPostgres(databaseUrl, FORMAT_VERSION)
    : connectSqlite(join(dataDir, 'portolan.sqlite'));
  const { db } = connection;
  onTestFinished(() => db.destroy());
  await migrate(connection, MIGRATIONS.slice(0, 20));
  const products = [
    { id: 1, name: 'Drinks', codes: ['09', '2202'] },
    { id: 2, name: '茶', codes: ['0902'] },
  ];
  for (const { name, codes } of products)
    await db
      .insertInto('own_products')
      .values({ user_id: 1, name, codes: JSON.stringify(codes) })
      .execute();

  await migrate(connection, MIGRATIONS);
  expect(await listOwnProducts(db, 1)).toEqual(products);
  const [field] = await db.selectFrom('own_fields').selectAll().execute();
  expect([field.name, JSON.parse(field.definition).rules.map(({ label }) => label)]).toEqual([
    'Own product',
    ['茶', 'Drinks'],
  ]);
});

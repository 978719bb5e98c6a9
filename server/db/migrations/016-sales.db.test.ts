import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { testConfig } from '../../testing/workspace.ts';
import { connectPostgres, connectSqlite } from '../dialects.ts';
import { migrate } from '../migrate.ts';
import { FORMAT_VERSION, MIGRATIONS } from './index.ts';

it('carries over refunds, simulated payments, trials, renewals and a rate that was upside down', async () => {
  const { dataDir, databaseUrl } = await testConfig();
  const connection = databaseUrl
    ? connectPostgres(databaseUrl, FORMAT_VERSION)
    : connectSqlite(join(dataDir, 'portolan.sqlite'));
  const { db } = connection;
  onTestFinished(() => db.destroy());
  await migrate(connection, MIGRATIONS.slice(0, 15));
  const { id: user_id } = await db.selectFrom('users').select('id').executeTakeFirstOrThrow();
  const insert = async (table, usual, ...rows) => {
    for (const row of rows)
      await db
        .insertInto(table)
        .values({ ...usual, ...row })
        .execute();
  };
  await insert(
    'orders',
    { user_id, rate: 1, type: 'official', status: 'paid', list_total: 100 },
    {},
    {},
    { refunded_at: 1 },
    { type: 'trial' },
  );
  await insert(
    'payment_attempts',
    {},
    { order_id: 1, reference: 'live', url: 'https://checkout.stripe.com/c/pay/cs_live_a1' },
    { order_id: 2, reference: 'test', url: 'https://checkout.stripe.com/c/pay/cs_test_a1' },
    { order_id: 2, reference: 'simulator', url: 'http://127.0.0.1:4000/pay/1' },
  );
  await insert(
    'payments',
    { amount: 100, status: 'applied', counts: 1 },
    { order_id: 1, reference: 'live' },
    { order_id: 2, reference: 'simulator' },
    { order_id: 3, status: 'refunded', counts: 0 },
  );
  await insert(
    'entitlements',
    { user_id, filter: '{}', item: 'a' },
    { valid_from: 0, valid_until: 10 },
    { valid_from: 10, valid_until: 20 },
    { valid_from: 20, valid_until: 30 },
    { valid_from: 10, valid_until: 20, item: 'b' },
  );
  await insert('shop_rates', {}, { currency: 'USD', rate: 8 }, { currency: 'EUR', rate: 0.13 });

  await migrate(connection);
  const column = async (table, name) =>
    (await db.selectFrom(table).select(name).orderBy('id').execute()).map((row) => row[name]);
  expect(await column('payment_attempts', 'simulated')).toEqual([0, 1, 1]);
  expect(await column('orders', 'simulated')).toEqual([0, 1, 0, 0]);
  expect(await column('orders', 'list_total')).toEqual([100, 100, 100, 0]);
  expect(await column('payments', 'refunded')).toEqual([0, 0, 100]);
  expect(await column('entitlements', 'first_id')).toEqual([null, 1, 1, null]);
  expect(await column('shop_rates', 'rate')).toEqual([0.125, 0.13]);
});

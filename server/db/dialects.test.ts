import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { connectSqlite } from './dialects.ts';

it('gives the present rows and columns for a query that SQLite has prepared before', async () => {
  const { db } = connectSqlite(':memory:');
  onTestFinished(() => db.destroy());
  const after = async (change) => {
    await sql.raw(change).execute(db);
    return db.selectFrom('goods').selectAll().execute();
  };
  expect(await after(`create table goods as select 'tea' as name`)).toEqual([{ name: 'tea' }]);
  expect(await after('alter table goods add column price default 3')).toEqual([{ name: 'tea', price: 3 }]);
  expect(await after('alter table goods rename column price to cost')).toEqual([{ name: 'tea', cost: 3 }]);
  expect(await after('delete from goods')).toEqual([]);
});

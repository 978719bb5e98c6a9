import { join } from 'node:path';
import type { WorkspaceConfig } from '../config.ts';
import { connectPostgres, connectSqlite } from './dialects.ts';
import { migrate } from './migrate.ts';
import type { Db, Tables } from './schema.ts';

export type { Db, Tables };
export { isForeignKeyViolation, isUniqueViolation } from './dialects.ts';
export { FORMAT_VERSION } from './migrations/index.ts';
export { fromJson, nameOf, numbersIn, textsIn } from './json.ts';
export { contains, countOf, readPage } from './paging.ts';
export { PERSONAL_DATA } from './personal-data.ts';

export async function openDatabase({ dataDir, databaseUrl }: WorkspaceConfig): Promise<Db> {
  const connection = databaseUrl ? connectPostgres(databaseUrl) : connectSqlite(join(dataDir, 'portolan.sqlite'));
  try {
    await migrate(connection);
  } catch (error) {
    await connection.db.destroy();
    throw error;
  }
  return connection.db;
}

/** Joins the caller's transaction, or starts one. */
export function inTransaction<T>(db: Db, work: (transaction: Db) => Promise<T>): Promise<T> {
  return db.isTransaction ? work(db) : db.transaction().execute(work);
}

type Counter = Tables['counters']['name'];

export async function readCounter(db: Db, name: Counter): Promise<number> {
  return (await db.selectFrom('counters').select('value').where('name', '=', name).executeTakeFirstOrThrow()).value;
}

/** The counter's row stays locked until the transaction ends, so values become visible in their order. */
export async function incrementCounter(db: Db, name: Counter): Promise<number> {
  const { value } = await db
    .updateTable('counters')
    .set((row) => ({ value: row('value', '+', 1) }))
    .where('name', '=', name)
    .returning('value')
    .executeTakeFirstOrThrow();
  return value;
}

/** Splits rows to insert, since both databases limit the values of one statement. */
export function inBatches<T>(rows: readonly T[], size = 500): T[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, index) =>
    rows.slice(index * size, (index + 1) * size),
  );
}

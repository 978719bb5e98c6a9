import { isDeadlock } from './dialects.ts';
import type { Db, Tables } from './schema.ts';

export type { Db, Tables };
export { copyDatabase } from './copy.ts';
export {
  connectPostgres,
  connectSqlite,
  isForeignKeyViolation,
  isUniqueViolation,
  type Connection,
} from './dialects.ts';
export { migrate, storedFormat } from './migrate.ts';
export { FORMAT_VERSION } from './migrations/index.ts';
export { fromJson, nameOf, numbersIn, textsIn } from './json.ts';
export { contains, countOf, readPage } from './paging.ts';
export { PERSONAL_DATA } from './personal-data.ts';
export { articlesWithWords, indexedWords } from './word-index.ts';

const DEADLOCK_RETRIES = 4;

/** Joins the caller's transaction, or starts one. `work` runs again if it loses a deadlock, so it may only use the database. */
export async function inTransaction<T>(db: Db, work: (transaction: Db) => Promise<T>): Promise<T> {
  if (db.isTransaction) return work(db);
  for (let retries = 0; ; retries++) {
    try {
      return await db.transaction().execute(work);
    } catch (error) {
      if (!isDeadlock(error) || retries === DEADLOCK_RETRIES) throw error;
    }
  }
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

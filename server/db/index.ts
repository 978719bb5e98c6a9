import { isDeadlock } from './dialects.ts';
import type { Db } from '../../engine/db/index.ts';

export * from '../../engine/db/index.ts';
export { copyDatabase } from './copy.ts';
export {
  connectPostgres,
  connectSqlite,
  isForeignKeyViolation,
  isUniqueViolation,
  type Connection,
} from './dialects.ts';
export { inForce } from './in-force.ts';
export { migrate, storedFormat } from './migrate.ts';
export { FORMAT_VERSION } from './migrations/index.ts';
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

export const nameOf = (row: { name_en: string; name_zh: string }): { en: string; zh: string } => ({
  en: row.name_en,
  zh: row.name_zh,
});

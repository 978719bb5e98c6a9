import { sql, type Kysely } from 'kysely';
import type { AnyRow } from './bulk-access.ts';
import type { Connection } from './dialects.ts';
import { migrate, storedFormat } from './migrate.ts';
import { MIGRATIONS } from './migrations/index.ts';
import type { Db } from '../../engine/db/index.ts';

/** SQLite stores the character zero in a text, and PostgreSQL cannot. */
const storable = (row: AnyRow): AnyRow =>
  Object.fromEntries(
    Object.entries(row).map(([column, value]) => [
      column,
      typeof value === 'string' ? value.replaceAll('\0', '') : value,
    ]),
  );

/**
 * Makes `target` hold what `source` held at one moment, in the same format version, all or nothing. Either may be SQLite or
 * PostgreSQL. `alongside` writes in the same transaction.
 */
export async function copyDatabase(
  source: Connection,
  target: Connection,
  alongside?: (transaction: Db) => Promise<void>,
): Promise<void> {
  const [from, to] = [source.dialect.bulk, target.dialect.bulk];
  await from.reading(source.db, async (snapshot) => {
    await migrate(target, MIGRATIONS.slice(0, await storedFormat({ ...source, db: snapshot }, MIGRATIONS.length)));
    await to.loading(target.db, async (transaction) => {
      const anyTable = transaction as unknown as Kysely<Record<string, AnyRow>>;
      for (const table of await to.tables(transaction)) {
        await sql`delete from ${sql.table(table)}`.execute(transaction);
        for await (const rows of from.rowsOf(snapshot, table))
          await anyTable.insertInto(table).values(rows.map(storable)).execute();
      }
      for (const { table, id } of await from.lastIds(snapshot)) await to.setLastId(transaction, table, id);
      await alongside?.(transaction);
    });
  });
}

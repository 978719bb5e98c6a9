import { AppError } from '../../contract/catalogue.ts';
import type { Connection } from './dialects.ts';
import { MIGRATIONS, type Migration } from './migrations/index.ts';

export async function storedFormat({ db, dialect }: Connection, supported: number): Promise<number> {
  if (!(await dialect.hasTable(db, 'migrations'))) return 0;
  const last = await db.selectFrom('migrations').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
  const found = last?.id ?? 0;
  if (found > supported) throw new AppError('workspaceTooNew', { found, supported });
  return found;
}

/** Applies what is missing, all or nothing. A database from a newer build is refused before anything is written. */
export async function migrate(connection: Connection, migrations: readonly Migration[] = MIGRATIONS): Promise<void> {
  const { db, dialect } = connection;
  const found = await storedFormat(connection, migrations.length);
  await dialect.prepareForWriting(db);
  if (found === migrations.length) return;

  await db.transaction().execute(async (transaction) => {
    const inTransaction = { db: transaction, dialect };
    await dialect.lockMigrations(transaction);
    const applied = await storedFormat(inTransaction, migrations.length);
    await transaction.schema
      .createTable('migrations')
      .ifNotExists()
      .addColumn('id', 'integer', (column) => column.primaryKey())
      .addColumn('name', 'text', (column) => column.notNull())
      .execute();
    for (const [index, migration] of migrations.entries()) {
      if (index < applied) continue;
      await migration.up(inTransaction);
      await transaction
        .insertInto('migrations')
        .values({ id: index + 1, name: migration.name })
        .execute();
    }
  });
}

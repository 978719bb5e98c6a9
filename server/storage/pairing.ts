import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AppError } from '../../contract/catalogue.ts';
import { rename } from '../../contract/platform/system/files.ts';
import type { WorkspaceConfig } from '../config.ts';
import { connectPostgres, FORMAT_VERSION, connectSqlite, type Connection, type Db } from '../db/index.ts';

// A folder with the wrong database would show no records, and clean-up would take its files for leftovers. So a
// folder whose database is on PostgreSQL holds an id, and the database holds the same.

export const SQLITE_FILE = 'portolan.sqlite';
const ID_FILE = 'postgresql.id';
const ID_SETTING = 'workspaceId';

export const hasSqliteFile = (dataDir: string): boolean => existsSync(join(dataDir, SQLITE_FILE));
export const isPaired = (dataDir: string): boolean => existsSync(join(dataDir, ID_FILE));

/** Connects to the folder's database, and changes nothing. */
export function connectTo({ dataDir, databaseUrl, databaseConnections }: WorkspaceConfig): Connection {
  if (!databaseUrl) {
    if (isPaired(dataDir)) throw new AppError('databaseElsewhere', { path: dataDir });
    return connectSqlite(join(dataDir, SQLITE_FILE));
  }
  if (hasSqliteFile(dataDir) && !isPaired(dataDir)) throw new AppError('databaseNotMoved', { path: dataDir });
  return connectPostgres(databaseUrl, FORMAT_VERSION, databaseConnections);
}

const storedId = async (db: Db): Promise<string | undefined> =>
  (await db.selectFrom('settings').select('value').where('name', '=', ID_SETTING).executeTakeFirst())?.value;

export async function forgetPairing(db: Db): Promise<void> {
  await db.deleteFrom('settings').where('name', '=', ID_SETTING).execute();
}

/** Fails unless the folder and the PostgreSQL database belong together, or both are new. It changes nothing. */
export async function refuseStranger({ db, dialect }: Connection, dataDir: string): Promise<void> {
  const folderId = isPaired(dataDir) ? await readFile(join(dataDir, ID_FILE), 'utf8') : undefined;
  const databaseId = (await dialect.hasTable(db, 'settings')) ? await storedId(db) : undefined;
  if (folderId?.trim() === databaseId) return;
  // Another node may be between writing the one and the other.
  if (folderId === undefined && !(await db.selectFrom('trade_segments').select('id').limit(1).executeTakeFirst()))
    return;
  throw new AppError('databaseOfAnother', { path: dataDir });
}

export async function pair(db: Db, dataDir: string, { anew = false } = {}): Promise<void> {
  if (isPaired(dataDir) && !anew) return;
  await db
    .insertInto('settings')
    .values({ name: ID_SETTING, value: JSON.stringify(randomUUID()) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const written = join(dataDir, `${ID_FILE}.${randomUUID()}`);
  await writeFile(written, (await storedId(db)) ?? '', { flush: true });
  await rename(written, join(dataDir, ID_FILE));
}

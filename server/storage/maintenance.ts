import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { sql } from 'kysely';
import { AppError } from '../../contract/catalogue.ts';
import type { WorkspaceConfig } from '../config.ts';
import { connectPostgres, connectSqlite, copyDatabase, countOf, type Connection } from '../db/index.ts';
import { setAsidePath } from '../trade/import/set-aside.ts';
import { readArchive, writeArchive } from './archive.ts';
import { checkFiles, expectedFiles, refuseFaults, type CheckReport } from './check.ts';
import { copyWorkspace, filesBelow, LASTING_FOLDERS } from './copy-workspace.ts';
import { formatOf, openDatabase } from './open-database.ts';
import { connectTo, hasSqliteFile, isPaired, pair, SQLITE_FILE } from './pairing.ts';

async function using<T>(connection: Pick<Connection, 'db'>, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } finally {
    await connection.db.destroy();
  }
}

/** On the workspace's own file system, so that files can be linked and moved. Clean-up takes it if this process dies. */
async function inScratchFolder<T>(dataDir: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = join(dataDir, 'temp', `${process.pid}-${randomUUID()}`);
  await mkdir(folder, { recursive: true });
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Opening would make a new workspace, which would pass any check, and whose backup would replace a real one. */
function refuseAbsent(dataDir: string): void {
  if (!hasSqliteFile(dataDir) && !isPaired(dataDir)) throw new AppError('noWorkspace', { path: dataDir });
}

export async function checkWorkspace(config: WorkspaceConfig, signal?: AbortSignal): Promise<CheckReport> {
  refuseAbsent(config.dataDir);
  const db = await openDatabase(config);
  return using({ db }, () => checkFiles(db, config.dataDir, signal));
}

/**
 * Takes the files out of a copy that its database does not list. Some wait for clean-up. Others are still being written,
 * and would change between their checksum and their packing.
 */
async function dropLeftovers({ db }: Connection, folder: string): Promise<void> {
  const imports = await db.selectFrom('trade_imports').select('id').execute();
  const needed = new Set([
    ...(await expectedFiles(db, folder)).map(({ path }) => path),
    ...imports.map(({ id }) => setAsidePath(join(folder, 'trade'), id)),
  ]);
  for (const file of await filesBelow(folder, LASTING_FOLDERS))
    if (!needed.has(join(folder, file))) await rm(join(folder, file));
}

/** Writes one file that holds a live workspace as it was at one moment. A damaged workspace is refused. */
export async function backUp(
  config: WorkspaceConfig,
  path: string,
  signal?: AbortSignal,
): Promise<{ file: string; bytes: number; checked: number }> {
  const { dataDir } = config;
  refuseAbsent(dataDir);
  const file = resolve(path);
  return inScratchFolder(dataDir, async (folder) => {
    await (await openDatabase(config)).destroy();
    const source = connectTo(config);
    await using(source, () => copyWorkspace(source, dataDir, folder));
    const copy = connectSqlite(join(folder, SQLITE_FILE));
    const report = await using(copy, async () => {
      await dropLeftovers(copy, folder);
      return checkFiles(copy.db, folder, signal);
    });
    refuseFaults(report);
    await writeArchive(folder, file, signal);
    return { file, bytes: (await stat(file)).size, checked: report.checked };
  });
}

/** What one person can make in a workspace before any import. */
const OWN_WORK = ['trade_rates', 'export_templates', 'own_products', 'products', 'articles', 'webinars'] as const;

/** Nothing was ever imported or written, and nobody but its owner has an account. */
async function isUnused({ db, dialect }: Connection): Promise<boolean> {
  if ((await dialect.bulk.tables(db)).length === 0) return true;
  if (!(await dialect.hasTable(db, 'trade_imports'))) return false;
  for (const table of ['trade_imports', ...OWN_WORK] as const) {
    if ((await dialect.hasTable(db, table)) && (await countOf(db, db.selectFrom(table).selectAll())) > 0) return false;
  }
  return (await countOf(db, db.selectFrom('users').select('id'))) <= 1;
}

/** Fills an empty workspace from a backup of this or an earlier release. Its database may be of the other kind. */
export async function restore(config: WorkspaceConfig, path: string, signal?: AbortSignal): Promise<CheckReport> {
  const { dataDir, databaseUrl } = config;
  return inScratchFolder(dataDir, async (folder) => {
    const target = connectTo(config);
    return using(target, async () => {
      await formatOf(target, config);
      if (!(await isUnused(target)) || (await filesBelow(dataDir, LASTING_FOLDERS)).length > 0)
        throw new AppError('restoreNeedsEmpty', { path: dataDir });
      await readArchive(path, folder, signal);
      const report = await checkWorkspace({ dataDir: folder }, signal);
      refuseFaults(report);

      const files = await filesBelow(folder, LASTING_FOLDERS);
      const source = connectSqlite(join(folder, SQLITE_FILE));
      try {
        for (const file of files) {
          await mkdir(dirname(join(dataDir, file)), { recursive: true });
          await rename(join(folder, file), join(dataDir, file));
        }
        await using(source, () => copyDatabase(source, target));
      } catch (error) {
        for (const file of files) await rm(join(dataDir, file), { force: true });
        throw error;
      }
      if (databaseUrl) await pair(target.db, dataDir, { anew: true });
      return report;
    });
  });
}

/** Leaving the write-ahead log takes the file for oneself, so it fails while another process has it open. */
async function takeAlone({ db }: Connection, dataDir: string): Promise<void> {
  try {
    await sql`pragma busy_timeout = 1000`.execute(db);
    await sql`pragma locking_mode = exclusive`.execute(db);
    await sql`pragma journal_mode = delete`.execute(db);
  } catch (error) {
    throw new AppError('workspaceBusy', { path: dataDir }, { cause: error });
  }
}

/** Copies a stopped workspace's database into an empty one on PostgreSQL. Gives where the SQLite file is kept. */
export async function moveToPostgres(dataDir: string, databaseUrl: string): Promise<string> {
  if (!hasSqliteFile(dataDir) || isPaired(dataDir)) throw new AppError('nothingToMove', { path: dataDir });
  await (await openDatabase({ dataDir })).destroy();
  const [source, target] = [connectSqlite(join(dataDir, SQLITE_FILE)), connectPostgres(databaseUrl)];
  await using(source, () =>
    using(target, async () => {
      await formatOf(target, { dataDir, databaseUrl });
      if (!(await isUnused(target))) throw new AppError('databaseNotEmpty');
      await takeAlone(source, dataDir);
      await copyDatabase(source, target);
      await pair(target.db, dataDir, { anew: true });
    }),
  );
  const kept = join(dataDir, 'backups', 'before-postgresql.sqlite');
  await mkdir(dirname(kept), { recursive: true });
  await rename(join(dataDir, SQLITE_FILE), kept);
  return kept;
}

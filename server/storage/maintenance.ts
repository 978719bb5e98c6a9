import { mkdir, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { sql } from 'kysely';
import { AppError } from '../../contract/catalogue.ts';
import { rename, rm } from '../../contract/platform/system/files.ts';
import type { WorkspaceConfig } from '../config.ts';
import { connectPostgres, FORMAT_VERSION, connectSqlite, copyDatabase, countOf, type Connection } from '../db/index.ts';
import { inScratchFolder } from '../../engine/runtime/leftovers.ts';
import { setAsidePath } from '../../engine/import/set-aside.ts';
import { openWorkspace } from './open-workspace.ts';
import type { Workspace } from '../workspace.ts';
import { readArchive, writeArchive } from './archive.ts';
import { checkFiles, expectedFiles, refuseFaults, type CheckReport, type Fault } from './check.ts';
import { copyWorkspace, filesBelow, LASTING_FOLDERS } from './copy-workspace.ts';
import { formatOf, openDatabase } from './open-database.ts';
import { connectTo, hasSqliteFile, isPaired, pair, SQLITE_FILE } from './pairing.ts';
import { markRestoring, unmarkRestoring, wasRestoreKilled } from './restore-mark.ts';

async function using<T>(connection: Pick<Connection, 'db'>, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } finally {
    await connection.db.destroy();
  }
}

/** Opening would make a new workspace, which would pass any check, and whose backup would replace a real one. */
function refuseAbsent(dataDir: string): void {
  if (!hasSqliteFile(dataDir) && !isPaired(dataDir)) throw new AppError('noWorkspace', { path: dataDir });
}

/** Rows that an undone import set aside cannot be rebuilt, and must not stop every later backup. Gives the files given up. */
async function giveUpSetAside({ db, store }: Workspace, damaged: string[]): Promise<string[]> {
  const { dir } = await store.snapshot();
  const undone = await db.selectFrom('trade_imports').select('id').where('undone_at', 'is not', null).execute();
  const lost = undone
    .map(({ id }) => ({ id, path: setAsidePath(dir, id) }))
    .filter(({ path }) => damaged.includes(path));
  for (const { id, path } of lost) {
    // The file first, or the next opening would take a checksum of the damage.
    await rm(path, { force: true });
    await db.updateTable('trade_imports').set({ set_aside_sha256: null }).where('id', '=', id).execute();
  }
  return lost.map(({ path }) => path);
}

/** Gives the faults that are mended. */
async function mend(config: WorkspaceConfig, faults: Fault[]): Promise<Fault[]> {
  if (faults.length === 0) return [];
  const workspace = await openWorkspace(config);
  try {
    const pathOf = ({ file }: Fault): string => join(workspace.dataDir, file);
    const ofSegments = faults.filter(({ file }) => file.includes('segment='));
    const mended = [
      ...(await workspace.store.mend(ofSegments.map(pathOf))),
      ...(await giveUpSetAside(workspace, faults.map(pathOf))),
    ];
    return faults.filter((fault) => mended.includes(pathOf(fault)));
  } finally {
    await workspace.close();
  }
}

async function refuseBrokenDatabase(config: WorkspaceConfig): Promise<void> {
  const connection = connectTo(config);
  if (!(await using(connection, () => connection.dialect.isIntact(connection.db))))
    refuseFaults({ checked: 1, faults: [{ file: SQLITE_FILE, problem: 'damaged' }] });
}

/** Verifies every file, and rebuilds those that it can. `faults` are the others. */
export async function checkWorkspace(
  config: WorkspaceConfig,
  signal?: AbortSignal,
): Promise<CheckReport & { mended: Fault[] }> {
  refuseAbsent(config.dataDir);
  const db = await openDatabase(config);
  const { checked, faults } = await using({ db }, () => checkFiles(db, config.dataDir, signal));
  await refuseBrokenDatabase(config);
  const mended = await mend(config, faults);
  return { checked, faults: faults.filter((fault) => !mended.includes(fault)), mended };
}

/**
 * Takes the files out of a copy that its database does not list. Some wait for clean-up. Others are still being written,
 * and would change between their checksum and their packing.
 */
async function dropLeftovers({ db }: Connection, folder: string): Promise<void> {
  const needed = new Set((await expectedFiles(db, folder)).map(({ path }) => path));
  for (const file of await filesBelow(folder, LASTING_FOLDERS))
    if (!needed.has(join(folder, file))) await rm(join(folder, file));
}

/** Writes one file that holds a live workspace as it was at one moment. Damage that cannot be mended is refused. */
export async function backUp(
  config: WorkspaceConfig,
  path: string,
  signal?: AbortSignal,
): Promise<{ file: string; bytes: number; checked: number; mended: Fault[] }> {
  const { dataDir } = config;
  refuseAbsent(dataDir);
  await (await openDatabase(config)).destroy();
  await refuseBrokenDatabase(config);
  const file = resolve(path);
  const packIfWhole = (): Promise<CheckReport> =>
    inScratchFolder(join(dataDir, 'temp'), async (folder) => {
      const source = connectTo(config);
      await using(source, () => copyWorkspace(source, dataDir, folder));
      const copy = connectSqlite(join(folder, SQLITE_FILE));
      const found = await using(copy, async () => {
        await dropLeftovers(copy, folder);
        return checkFiles(copy.db, folder, signal);
      });
      if (found.faults.length === 0) await writeArchive(folder, file, signal);
      return found;
    });
  const first = await packIfWhole();
  const mended = await mend(config, first.faults);
  const report = mended.length > 0 ? await packIfWhole() : first;
  refuseFaults(report);
  return { file, bytes: (await stat(file)).size, checked: report.checked, mended };
}

/** What one person can make in a workspace before any import. */
const OWN_WORK = [
  'trade_rates',
  'export_templates',
  'own_products',
  'own_fields',
  'saved_statements',
  'company_notes',
  'products',
  'articles',
  'webinars',
] as const;

/** Nothing was ever imported or written, and nobody but its owner has an account. */
async function isUnused({ db, dialect }: Connection): Promise<boolean> {
  if ((await dialect.bulk.tables(db)).length === 0) return true;
  if (!(await dialect.hasTable(db, 'trade_imports'))) return false;
  for (const table of ['trade_imports', ...OWN_WORK] as const) {
    if (
      (await dialect.hasTable(db, table)) &&
      (await countOf(db, db.selectFrom(sql.table(table).as('kept')).selectAll())) > 0
    )
      return false;
  }
  return (await countOf(db, db.selectFrom('users').select('id'))) <= 1;
}

/** Fills an empty workspace from a backup of this or an earlier release. Its database may be of the other kind. */
export async function restore(config: WorkspaceConfig, path: string, signal?: AbortSignal): Promise<CheckReport> {
  const { dataDir, databaseUrl } = config;
  return inScratchFolder(join(dataDir, 'temp'), async (folder) => {
    const target = connectTo(config);
    return using(target, async () => {
      await formatOf(target, config);
      const isRetry = await wasRestoreKilled(dataDir);
      if (!isRetry && (!(await isUnused(target)) || (await filesBelow(dataDir, LASTING_FOLDERS)).length > 0))
        throw new AppError('restoreNeedsEmpty', { path: dataDir });
      await readArchive(path, folder, signal);
      const report = await checkWorkspace({ dataDir: folder }, signal);
      refuseFaults(report);

      const files = await filesBelow(folder, LASTING_FOLDERS);
      const source = connectSqlite(join(folder, SQLITE_FILE));
      const clear = async (): Promise<void> => {
        for (const name of LASTING_FOLDERS) await rm(join(dataDir, name), { recursive: true, force: true });
      };
      await markRestoring(dataDir);
      try {
        await clear();
        for (const file of files) {
          await mkdir(dirname(join(dataDir, file)), { recursive: true });
          await rename(join(folder, file), join(dataDir, file));
        }
        await using(source, () => copyDatabase(source, target));
      } catch (error) {
        await clear();
        if (!isRetry) await unmarkRestoring(dataDir);
        throw error;
      }
      if (databaseUrl) await pair(target.db, dataDir, { anew: true });
      await unmarkRestoring(dataDir);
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
  const [source, target] = [connectSqlite(join(dataDir, SQLITE_FILE)), connectPostgres(databaseUrl, FORMAT_VERSION)];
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

import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { AppError } from '../../contract/catalogue.ts';
import type { WorkspaceConfig } from '../config.ts';
import { FORMAT_VERSION, migrate, storedFormat, type Connection, type Db } from '../db/index.ts';
import { reasonOf } from '../errors.ts';
import { copyWorkspace, filesBelow, LASTING_FOLDERS } from './copy-workspace.ts';
import { connectTo, pair, refuseStranger } from './pairing.ts';

/** Leaves a workspace of the old format in `backups/`, which the release that wrote it can open. */
async function backUpBeforeUpgrade(connection: Connection, dataDir: string, format: number): Promise<void> {
  const unfinished = join(dataDir, 'temp', `${process.pid}-${randomUUID()}`);
  const target = join(dataDir, 'backups', `format-${format}`);
  try {
    await copyWorkspace(connection, dataDir, unfinished);
    // Another node may have upgraded meanwhile, and has then left the backup.
    if ((await storedFormat(connection, FORMAT_VERSION)) !== format) return;
    await rm(target, { recursive: true, force: true });
    await mkdir(dirname(target), { recursive: true });
    await rename(unfinished, target);
  } catch (error) {
    if ((await storedFormat(connection, FORMAT_VERSION)) === format)
      throw new AppError('backupBeforeUpgradeFailed', { reason: reasonOf(error) });
  } finally {
    await rm(unfinished, { recursive: true, force: true });
  }
}

/** The first use of a connection, where a wrong setting shows. */
export async function formatOf(connection: Connection, { databaseUrl }: WorkspaceConfig): Promise<number> {
  return storedFormat(connection, FORMAT_VERSION).catch((error: unknown) => {
    throw databaseUrl && !(error instanceof AppError)
      ? new AppError('databaseRefused', { reason: reasonOf(error) || 'it does not answer' })
      : error;
  });
}

/** Connects to the folder's own database, and brings it to this release's format. */
export async function openDatabase(config: WorkspaceConfig): Promise<Db> {
  const { dataDir, databaseUrl } = config;
  const connection = connectTo(config);
  try {
    const format = await formatOf(connection, config);
    if (databaseUrl) await refuseStranger(connection, dataDir);
    // Clean-up would delete them, since a new database lists none.
    const [unlisted] = format === 0 ? await filesBelow(dataDir, LASTING_FOLDERS) : [];
    if (unlisted) throw new AppError('databaseLost', { path: dataDir, file: unlisted });
    if (format > 0 && format < FORMAT_VERSION) await backUpBeforeUpgrade(connection, dataDir, format);
    await migrate(connection);
    if (databaseUrl) await pair(connection.db, dataDir);
  } catch (error) {
    await connection.db.destroy();
    throw error;
  }
  return connection.db;
}

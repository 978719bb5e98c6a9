import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { AppError } from '../../contract/catalogue.ts';
import { discard, rename, rm } from '../../contract/platform/system/files.ts';
import type { WorkspaceConfig } from '../config.ts';
import { FORMAT_VERSION, migrate, storedFormat, type Connection, type Db } from '../db/index.ts';
import { explain, reasonOf } from '../../engine/runtime/errors.ts';
import { copyWorkspace, filesBelow, LASTING_FOLDERS } from './copy-workspace.ts';
import { addFirstChecksums } from './first-checksums.ts';
import { connectTo, pair, refuseStranger } from './pairing.ts';
import { isRestoring } from './restore-mark.ts';

const TRIES_TO_BE_ALONE = 20;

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
      throw explain(error) ?? new AppError('backupBeforeUpgradeFailed', { reason: reasonOf(error) });
  } finally {
    await discard(unfinished);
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

const needsUpgrade = (format: number): boolean => format > 0 && format < FORMAT_VERSION;

async function briefly<T>(config: WorkspaceConfig, work: (connection: Connection) => Promise<T>): Promise<T> {
  const connection = connectTo(config);
  return work(connection).finally(() => connection.db.destroy());
}

/** Two of this release that start together see each other too, so each lets go and looks again. */
async function refuseUpgradeInUse(config: WorkspaceConfig): Promise<void> {
  for (let tried = 0; tried < TRIES_TO_BE_ALONE; tried++) {
    if (!(await briefly(config, ({ db, dialect }) => dialect.hasOlderUsers(db)))) return;
    await delay(Math.random() * 300);
    if (!needsUpgrade(await briefly(config, (connection) => formatOf(connection, config)))) return;
  }
  throw new AppError('upgradeWhileInUse', { path: config.dataDir });
}

/** Connects to the folder's own database, and brings it to this release's format. */
export async function openDatabase(config: WorkspaceConfig): Promise<Db> {
  const { dataDir, databaseUrl } = config;
  if (isRestoring(dataDir)) throw new AppError('restoreUnfinished', { path: dataDir });
  if (needsUpgrade(await briefly(config, (first) => formatOf(first, config)))) await refuseUpgradeInUse(config);
  const connection = connectTo(config);
  try {
    const format = await formatOf(connection, config);
    if (databaseUrl) await refuseStranger(connection, dataDir);
    // Clean-up would delete them, since a new database lists none.
    const [unlisted] = format === 0 ? await filesBelow(dataDir, LASTING_FOLDERS) : [];
    if (unlisted) throw new AppError('databaseLost', { path: dataDir, file: unlisted });
    if (needsUpgrade(format)) await backUpBeforeUpgrade(connection, dataDir, format);
    await migrate(connection);
    if (databaseUrl) await pair(connection.db, dataDir);
    await addFirstChecksums(connection.db, dataDir);
  } catch (error) {
    await connection.db.destroy();
    throw error;
  }
  return connection.db;
}

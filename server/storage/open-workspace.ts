import { mkdir } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { AppError } from '../../contract/catalogue.ts';
import { systemClock } from '../../engine/runtime/clock.ts';
import { logToStandardError } from '../../engine/runtime/log.ts';
import type { WorkspaceConfig } from '../config.ts';
import { SUPPLIED } from '../supplied.ts';
import type { Workspace } from '../workspace.ts';
import type { Db } from '../db/index.ts';
import { explain, reasonOf } from '../../engine/runtime/errors.ts';
import { Events } from '../db/events.ts';
import { JobQueue } from '../jobs/index.ts';
import { openDatabase } from './open-database.ts';
import { KeptPreview } from '../../engine/import/kept-preview.ts';
import { Engine } from '../../engine/query/index.ts';
import { TradeStore } from '../../engine/store/index.ts';
import { Trino } from '../../engine/trino/index.ts';
import { Turns } from '../../engine/runtime/turns.ts';

/** In megabytes. With what Node and DuckDB's own books take, a server stays under 2 GB. */
const QUERY_MEMORY = 1000;
const MEMORY_PER_THREAD = 125;
const WARM_SHARE = 0.15;

export async function openWorkspace(config: WorkspaceConfig): Promise<Workspace> {
  const { clock = systemClock, log = logToStandardError } = config;
  const dataDir = resolve(config.dataDir);
  let db: Db;
  try {
    await mkdir(dataDir, { recursive: true });
    db = await openDatabase({ ...config, dataDir });
  } catch (error) {
    throw explain(error) ?? new AppError('workspaceUnreadable', { path: dataDir, reason: reasonOf(error) });
  }
  // Nodes share the folder, and each can only tell which of its own processes live.
  const tempDir = config.databaseUrl ? join(dataDir, 'temp', `host-${hostname()}`) : join(dataDir, 'temp');
  const events = new Events(db, clock, log);
  const { queryMemory = QUERY_MEMORY, warmMemory = queryMemory * WARM_SHARE } = config;
  const limits = {
    memoryLimit: `${queryMemory}MB`,
    maxThreads: Math.max(2, Math.floor(queryMemory / MEMORY_PER_THREAD)),
  };
  const turns = new Turns();
  const engine = new Engine({ tempDir, ...limits, turns, warmBytes: warmMemory * 1e6 });
  const viewEngine = config.trino ? new Engine({ tempDir, ...limits, trino: new Trino(config.trino) }) : engine;
  const keptPreview = new KeptPreview(log);
  return {
    keptPreview,
    engine,
    viewEngine,
    turns,
    needs: SUPPLIED,
    dataDir,
    tempDir,
    db,
    clock,
    log,
    events,
    jobs: new JobQueue(db, events, clock),
    store: new TradeStore({
      db,
      events,
      clock,
      log,
      dir: join(dataDir, 'trade'),
      marketsDir: join(dataDir, 'markets'),
      tempDir,
    }),
    async close() {
      await keptPreview.drop();
      for (const one of new Set([engine, viewEngine])) await one.close();
      await events.close();
      await db.destroy();
    },
  };
}

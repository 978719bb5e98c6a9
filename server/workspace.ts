import type { KeptPreview } from '../engine/import/kept-preview.ts';
import type { Engine } from '../engine/query/index.ts';
import type { Clock } from '../engine/runtime/clock.ts';
import type { Log } from '../engine/runtime/log.ts';
import type { Turns } from '../engine/runtime/turns.ts';
import type { TradeStore } from '../engine/store/index.ts';
import type { Events } from './db/events.ts';
import type { Db } from './db/index.ts';
import type { JobQueue } from './jobs/index.ts';

/** What an area needs of a later one, which it may not import. It adds each need here, and `supplied.ts` answers it. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- The areas fill it.
export interface Needs {}

/** An open data folder and its database. The server and the command line both work through one. */
export interface Workspace {
  dataDir: string;
  /** For scratch files. Pass it to `openDuck`. */
  tempDir: string;
  db: Db;
  clock: Clock;
  log: Log;
  events: Events;
  jobs: JobQueue;
  store: TradeStore;
  keptPreview: KeptPreview;
  /** This node's own DuckDB. The shop and the upkeep of data use it, and so never wait for Trino. */
  engine: Engine;
  /** Serves views: Trino if it is set up, else `engine`. Imports and exports have their own, so that views stay quick. */
  viewEngine: Engine;
  turns: Turns;
  needs: Needs;
  close(): Promise<void>;
}

export async function isSample(db: Db): Promise<boolean> {
  return (await db.selectFrom('settings').select('name').where('name', '=', 'sample').executeTakeFirst()) !== undefined;
}

import type { DuckDBResultReader } from '@duckdb/node-api';
import { AppError } from '../../../contract/catalogue.ts';
import { interruptible, openDuck, type Duck, type DuckDBConnection, type DuckOptions } from '../../duckdb/index.ts';
import { reasonOf } from '../../runtime/errors.ts';
import type { Turns } from '../../runtime/turns.ts';
import { sql, type Sql, type Table } from '../../sql/index.ts';
import { refuseDamaged, type Snapshot } from '../../store/index.ts';
import type { Trino } from '../../trino/index.ts';

export interface EngineOptions extends DuckOptions {
  plain?: boolean;
  /** Reads the segments in this engine's stead. */
  trino?: Trino;
  turns?: Turns;
}

interface Built {
  version: number;
  ready: Promise<unknown>;
  users: number;
}

/** Makes another statement of a SELECT, such as a COPY. */
export type Around = (select: Sql) => Sql;

/** Each entitlement has derived tables of its own, so those that rest are dropped, least recently used first. */
const MAX_TABLES = 256;

/** A DuckDB instance that reads segments. It knows nothing of who may see what: `Reader` does. */
export class Engine {
  /** Records are reached by ordinary SQL alone, with no roll-up and no trick that needs their files. */
  readonly plain: boolean;
  readonly trino: Trino | undefined;
  /** It has no memory to spare for being quick. */
  readonly frugal: boolean;
  readonly #options: DuckOptions;
  readonly #turns: Turns | undefined;
  readonly #tables = new Map<string, Built>();
  readonly #working = new Set<Promise<unknown>>();
  #duck: Promise<Duck> | undefined;
  #newestVersion = 0;

  constructor({ plain = false, trino, turns, ...options }: EngineOptions) {
    this.plain = plain || trino !== undefined;
    this.trino = trino;
    this.frugal = options.frugal ?? false;
    this.#options = options;
    this.#turns = turns;
  }

  async scratchDir(): Promise<string> {
    return (await this.#open()).scratchDir;
  }

  read(
    snapshot: Snapshot,
    select: Sql,
    signal?: AbortSignal,
    around: Around = (same) => same,
  ): Promise<DuckDBResultReader> {
    return this.execute(snapshot, around(select), signal, async (connection) => {
      const { text, values } = around((await this.trino?.serve(connection, snapshot, select, signal)) ?? select);
      return connection.runAndReadAll(text, Object.keys(values).length > 0 ? values : undefined);
    });
  }

  /** Runs `work` on a connection of its own, once the statement's tables are made and its files checked. */
  async execute<T>(
    snapshot: Snapshot,
    statement: Sql,
    signal: AbortSignal | undefined,
    work: (connection: DuckDBConnection) => Promise<T>,
  ): Promise<T> {
    this.#newestVersion = Math.max(this.#newestVersion, snapshot.version);
    const needed = statement.needs('table').map((table) => this.#borrow(table, snapshot));
    try {
      await Promise.all([...needed.map(({ ready }) => ready), refuseDamaged(statement)]);
      const run = (): Promise<T> =>
        this.#connected((connection) => interruptible(connection, signal, () => work(connection)));
      return await (this.#turns?.statement(run) ?? run());
    } catch (error) {
      const reason = reasonOf(error);
      if (!(error instanceof AppError) && /segment=/.test(reason))
        throw new AppError('segmentUnreadable', { detail: reason.split('\n')[0] ?? '' });
      throw error;
    } finally {
      for (const table of needed) table.users -= 1;
      await this.#dropOutdated();
    }
  }

  async close(): Promise<void> {
    while (this.#working.size > 0) await Promise.allSettled(this.#working);
    await (await this.#duck)?.close();
  }

  #open(): Promise<Duck> {
    return (this.#duck ??= openDuck(this.#options).then(async (duck) => {
      const connection = await duck.instance.connect();
      await connection.run('SET GLOBAL parquet_metadata_cache = true');
      connection.closeSync();
      return duck;
    }));
  }

  #connected<T>(work: (connection: DuckDBConnection) => Promise<T>): Promise<T> {
    const run = async (): Promise<T> => {
      const connection = await (await this.#open()).instance.connect();
      try {
        return await work(connection);
      } finally {
        connection.closeSync();
      }
    };
    const running = run().finally(() => this.#working.delete(running));
    this.#working.add(running);
    return running;
  }

  #borrow({ name: table, select }: Table, snapshot: Snapshot): Built {
    let built = this.#tables.get(table);
    if (!built) {
      const create: Around = (rows) => sql`CREATE OR REPLACE TABLE ${sql.id(table)} AS ${rows}`;
      // Others may come to wait for it, so no caller's signal stops it.
      const ready = this.#dropping.then(() => this.read(snapshot, select(), undefined, create));
      ready.catch(() => this.#tables.delete(table));
      built = { version: snapshot.version, ready, users: 0 };
    }
    // The map keeps the order of use.
    this.#tables.delete(table);
    this.#tables.set(table, built);
    built.users += 1;
    return built;
  }

  /** A table is made again only after its drop has finished. */
  #dropping: Promise<unknown> = Promise.resolve();

  #dropOutdated(): Promise<unknown> {
    for (const [table, { version, users }] of this.#tables) {
      if (users > 0 || (version === this.#newestVersion && this.#tables.size <= MAX_TABLES)) continue;
      this.#tables.delete(table);
      const drop = this.#connected((connection) => connection.run(sql`DROP TABLE IF EXISTS ${sql.id(table)}`.text));
      this.#dropping = Promise.allSettled([this.#dropping, drop]).then(() => undefined);
    }
    return this.#dropping;
  }
}

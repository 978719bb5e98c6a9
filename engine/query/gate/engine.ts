import type { DuckDBMaterializedResult, DuckDBResultReader } from '@duckdb/node-api';
import { AppError } from '../../../contract/catalogue.ts';
import { interruptible, openDuck, type Duck, type DuckDBConnection, type DuckOptions } from '../../duckdb/index.ts';
import { reasonOf } from '../../runtime/errors.ts';
import type { Turns } from '../../runtime/turns.ts';
import { sql, type Database, type Sql, type Table } from '../../sql/index.ts';
import { refuseDamaged, type Snapshot } from '../../store/index.ts';
import type { Trino } from '../../trino/index.ts';

export interface EngineOptions extends DuckOptions {
  plain?: boolean;
  /** Reads the segments in this engine's stead. */
  trino?: Trino;
  turns?: Turns;
  /** The memory for markets that are kept warm. */
  warmBytes?: number;
}

/** A derived table, or an attached file. */
interface Kept {
  ready: Promise<unknown>;
  users: number;
  isCurrent: (newest: Snapshot) => boolean;
  drop: Sql;
}

/** Makes another statement of a SELECT, such as a COPY. */
export type Around = (select: Sql) => Sql;

/** Each entitlement has derived tables of its own, so those that rest are dropped, least recently used first. */
const MAX_TABLES = 256;

const boundValues = ({ values }: Sql) => (Object.keys(values).length > 0 ? values : undefined);

const unreadable = ({ path }: Database): AppError => new AppError('segmentUnreadable', { detail: path });

/** A DuckDB instance that reads segments. It knows nothing of who may see what: `Reader` does. */
export class Engine {
  /** Records are reached by ordinary SQL alone, with no roll-up and no trick that needs their files. */
  readonly plain: boolean;
  readonly trino: Trino | undefined;
  /** It has no memory to spare for being quick. */
  readonly frugal: boolean;
  readonly warmBytes: number;
  readonly #options: DuckOptions;
  readonly #turns: Turns | undefined;
  readonly #kept = new Map<string, Kept>();
  readonly #working = new Set<Promise<unknown>>();
  #duck: Promise<Duck> | undefined;
  #newest: Snapshot | undefined;

  constructor({ plain = false, trino, turns, warmBytes = 0, ...options }: EngineOptions) {
    this.plain = plain || trino !== undefined;
    this.trino = trino;
    this.frugal = options.frugal ?? false;
    this.warmBytes = this.plain ? 0 : warmBytes;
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
      const statement = around((await this.trino?.serve(connection, snapshot, select, signal)) ?? select);
      return connection.runAndReadAll(statement.text, boundValues(statement));
    });
  }

  /** The result in DuckDB's own memory, which the caller closes. */
  chunks(snapshot: Snapshot, select: Sql, signal?: AbortSignal): Promise<DuckDBMaterializedResult> {
    return this.execute(snapshot, select, signal, (connection) => connection.run(select.text, boundValues(select)));
  }

  /** Runs `work` on a connection of its own, once the statement's tables are made and its files checked. */
  async execute<T>(
    snapshot: Snapshot,
    statement: Sql,
    signal: AbortSignal | undefined,
    work: (connection: DuckDBConnection) => Promise<T>,
  ): Promise<T> {
    if (snapshot.version >= (this.#newest?.version ?? 0)) this.#newest = snapshot;
    const databases = statement.needs('database');
    const needed = [
      ...statement.needs('table').map((table) => this.#borrow(table.name, () => this.#create(table, snapshot))),
      ...databases.map((database) => this.#borrow(database.name, () => this.#attach(database))),
    ];
    try {
      await Promise.all([...needed.map(({ ready }) => ready), refuseDamaged(statement)]);
      const run = (): Promise<T> =>
        this.#connected((connection) => interruptible(connection, signal, () => work(connection)));
      return await (this.#turns?.statement(run) ?? run());
    } catch (error) {
      const reason = reasonOf(error);
      if (error instanceof AppError) throw error;
      if (/segment=/.test(reason)) throw new AppError('segmentUnreadable', { detail: reason.split('\n')[0] ?? '' });
      // DuckDB does not name the file whose block is damaged. Each is only a copy, so they can go one by one.
      if (databases[0] && /^(IO|Serialization) Error|corrupt/i.test(reason)) throw unreadable(databases[0]);
      throw error;
    } finally {
      for (const kept of needed) kept.users -= 1;
      await this.#dropOutdated(this.#newest ?? snapshot);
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

  #create({ name, select }: Table, snapshot: Snapshot): Omit<Kept, 'users'> {
    const create: Around = (rows) => sql`CREATE OR REPLACE TABLE ${sql.id(name)} AS ${rows}`;
    return {
      // Others may come to wait for it, so no caller's signal stops it.
      ready: this.#dropping.then(() => this.read(snapshot, select(), undefined, create)),
      isCurrent: ({ version }) => version === snapshot.version && this.#kept.size <= MAX_TABLES,
      drop: sql`DROP TABLE IF EXISTS ${sql.id(name)}`,
    };
  }

  #attach(database: Database): Omit<Kept, 'users'> {
    const { text } =
      sql`ATTACH IF NOT EXISTS ${sql.literal(database.path)} AS ${sql.id(database.name)} (TYPE duckdb, READ_ONLY)`;
    return {
      ready: this.#dropping
        .then(() => this.#connected((connection) => connection.run(text)))
        .catch(() => Promise.reject(unreadable(database))),
      isCurrent: ({ marketFiles }) => marketFiles.some(({ name }) => name === database.name),
      drop: sql`DETACH DATABASE IF EXISTS ${sql.id(database.name)}`,
    };
  }

  #borrow(name: string, make: () => Omit<Kept, 'users'>): Kept {
    let kept = this.#kept.get(name);
    if (!kept) {
      kept = { ...make(), users: 0 };
      kept.ready.catch(() => this.#kept.delete(name));
    }
    // The map keeps the order of use.
    this.#kept.delete(name);
    this.#kept.set(name, kept);
    kept.users += 1;
    return kept;
  }

  /** A table is made again only after its drop has finished. */
  #dropping: Promise<unknown> = Promise.resolve();

  #dropOutdated(newest: Snapshot): Promise<unknown> {
    for (const [name, { users, isCurrent, drop }] of this.#kept) {
      if (users > 0 || isCurrent(newest)) continue;
      this.#kept.delete(name);
      const dropped = this.#connected((connection) => connection.run(drop.text));
      this.#dropping = Promise.allSettled([this.#dropping, dropped]).then(() => undefined);
    }
    return this.#dropping;
  }
}

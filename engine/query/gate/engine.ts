import { AppError } from '../../../contract/catalogue.ts';
import { reasonOf } from '../../runtime/errors.ts';
import type { Turns } from '../../runtime/turns.ts';
import { interruptible, openDuck, type Duck, type DuckDBConnection, type DuckOptions } from '../../duckdb/index.ts';
import { recordsSql, refuseDamaged, type Snapshot } from '../../store/index.ts';
import { TRINO_RECORDS, type Trino } from '../../trino/index.ts';
import { LOOKUP_TABLES, type LookupTable } from '../sources/lookup-tables.ts';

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

/** Tables that are worked out from one caller's records, by name, each with the way to make it. */
export type DerivedTables = ReadonlyMap<string, () => Promise<unknown>>;

/** Each entitlement has derived tables of its own, so those that rest are dropped, least recently used first. */
const MAX_TABLES = 256;

/** A statement names a lookup table by this, and the engine makes sure that it is there. */
export function lookupTable(name: LookupTable, snapshot: Snapshot): string {
  return `lookup_${name}_${snapshot.version}`;
}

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

  /** Runs `work` on a connection of its own, with the lookup and derived tables that the statement names. */
  async execute<T>(
    snapshot: Snapshot,
    statement: string,
    signal: AbortSignal | undefined,
    work: (connection: DuckDBConnection) => Promise<T>,
    derived: DerivedTables = new Map(),
  ): Promise<T> {
    this.#newestVersion = Math.max(this.#newestVersion, snapshot.version);
    const lookups = (Object.keys(LOOKUP_TABLES) as LookupTable[]).map((name) => {
      const table = lookupTable(name, snapshot);
      return [table, () => this.#connected((connection) => LOOKUP_TABLES[name](connection, table, snapshot))] as const;
    });
    const needed = [...lookups, ...derived]
      .filter(([table]) => statement.includes(table))
      .map(([table, make]) => this.#borrow(table, snapshot.version, make));
    try {
      const reading = statement.includes(TRINO_RECORDS) ? statement + recordsSql(snapshot) : statement;
      await Promise.all([...needed.map(({ ready }) => ready), refuseDamaged(snapshot, reading)]);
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

  #borrow(table: string, version: number, make: () => Promise<unknown>): Built {
    let built = this.#tables.get(table);
    if (!built) {
      const ready = this.#dropping.then(make);
      ready.catch(() => this.#tables.delete(table));
      built = { version, ready, users: 0 };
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
      const drop = this.#connected((connection) => connection.run(`DROP TABLE IF EXISTS ${table}`));
      this.#dropping = Promise.allSettled([this.#dropping, drop]).then(() => undefined);
    }
    return this.#dropping;
  }
}

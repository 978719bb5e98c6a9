import { join } from 'node:path';
import type { DuckDBValue } from '@duckdb/node-api';
import { interruptible, openDuck, selectRows, textLiteral, type Duck, type DuckDBConnection } from '../duckdb/index.ts';
import type { JobSize } from './job-size.ts';

/** Past it DuckDB spills to disk, so memory stays flat whatever the file's size. */
const MEMORY_LIMIT = '800MB';
const MAX_THREADS = 4;

/** One import's own database and folder. Both go when it is closed. */
export class Scratch {
  readonly connection: DuckDBConnection;
  readonly #duck: Duck;
  #signal: AbortSignal | undefined;
  #names = 0;

  private constructor(duck: Duck, connection: DuckDBConnection) {
    this.#duck = duck;
    this.connection = connection;
  }

  static async open(tempDir: string, size: JobSize = 'usual'): Promise<Scratch> {
    const duck = await openDuck({ tempDir, memoryLimit: MEMORY_LIMIT, maxThreads: size === 'small' ? 1 : MAX_THREADS });
    const connection = await duck.instance.connect();
    const scratch = new Scratch(duck, connection);
    try {
      if (size === 'large') await scratch.#keepTablesInFile();
    } catch (error) {
      await scratch.close();
      throw error;
    }
    return scratch;
  }

  /** A table in memory spills, but for about a thirtieth of it. Of many gigabytes, that would leave no room to work in. */
  async #keepTablesInFile(): Promise<void> {
    await this.run(
      `ATTACH ${textLiteral(this.newFile())} AS tables (TYPE duckdb, RECOVERY_MODE no_wal_writes, STORAGE_VERSION 'latest');
       USE tables; PRAGMA disable_checkpoint_on_shutdown`,
    );
  }

  close(): Promise<void> {
    this.connection.closeSync();
    return this.#duck.close();
  }

  /** That of the work in hand. */
  get signal(): AbortSignal | undefined {
    return this.#signal;
  }

  /** Runs `work`, which the signal stops. */
  stoppedBy<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    this.#signal = signal;
    return interruptible(this.connection, signal, work);
  }

  /** Runs `work`, and takes back all that it changed. If it fails, the scratch is good only for closing. */
  async onTrial<T>(work: () => Promise<T>): Promise<T> {
    await this.run('BEGIN');
    const result = await work();
    await this.run('ROLLBACK');
    return result;
  }

  /** For a table or view. */
  newName(prefix: string): string {
    return `${prefix}_${++this.#names}`;
  }

  newFile(): string {
    return join(this.#duck.scratchDir, this.newName('file'));
  }

  /** Returns how many rows the statement changed. */
  async run(statement: string, values?: DuckDBValue[]): Promise<number> {
    this.signal?.throwIfAborted();
    return (await this.connection.run(statement, values)).rowsChanged;
  }

  rows<Row>(statement: string, values?: DuckDBValue[]): Promise<Row[]> {
    this.signal?.throwIfAborted();
    return selectRows<Row>(this.connection, statement, values);
  }

  /** For a statement that always gives one row. */
  async row<Row>(statement: string): Promise<Row> {
    const [row] = await this.rows<Row>(statement);
    if (!row) throw new Error(`No row came from ${statement}`);
    return row;
  }

  async count(from: string): Promise<number> {
    return (await this.row<{ count: number }>(`SELECT count(*)::DOUBLE AS count FROM ${from}`)).count;
  }

  /** Makes a table of the rows, and returns its name. */
  async tableOf(
    columns: Record<string, string>,
    rows: Iterable<(string | number | null)[]>,
    table = this.newName('list'),
  ): Promise<string> {
    const definitions = Object.entries(columns).map(([name, type]) => `"${name}" ${type}`);
    await this.run(`CREATE TABLE ${table} (${definitions.join(', ')})`);
    const appender = await this.connection.createAppender(table);
    try {
      for (const row of rows) {
        for (const value of row) {
          if (value === null) appender.appendNull();
          else appender.appendVarchar(String(value));
        }
        appender.endRow();
      }
    } finally {
      appender.closeSync();
    }
    return table;
  }
}

export async function withScratch<T>(
  { tempDir, signal }: { tempDir: string; signal?: AbortSignal },
  work: (scratch: Scratch) => Promise<T>,
): Promise<T> {
  const scratch = await Scratch.open(tempDir);
  try {
    return await scratch.stoppedBy(signal, () => work(scratch));
  } finally {
    await scratch.close();
  }
}

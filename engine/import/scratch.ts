import { join } from 'node:path';
import type { DuckDBValue } from '@duckdb/node-api';
import { interruptible, openDuck, selectRows, type DuckDBConnection } from '../duckdb/index.ts';

/** Past it DuckDB spills to disk, so memory stays flat whatever the file's size. */
const MEMORY_LIMIT = '800MB';
const MAX_THREADS = 4;

/** One import's own database and folder. Both go when it ends. */
export class Scratch {
  readonly connection: DuckDBConnection;
  readonly signal: AbortSignal | undefined;
  readonly #dir: string;
  #names = 0;

  constructor(connection: DuckDBConnection, dir: string, signal?: AbortSignal) {
    this.connection = connection;
    this.#dir = dir;
    this.signal = signal;
  }

  /** For a table or view. */
  newName(prefix: string): string {
    return `${prefix}_${++this.#names}`;
  }

  newFile(): string {
    return join(this.#dir, this.newName('file'));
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
  { tempDir, signal, isSmall }: { tempDir: string; signal?: AbortSignal; isSmall?: boolean },
  work: (scratch: Scratch) => Promise<T>,
): Promise<T> {
  const duck = await openDuck({ tempDir, memoryLimit: MEMORY_LIMIT, maxThreads: isSmall ? 1 : MAX_THREADS });
  const connection = await duck.instance.connect();
  try {
    return await interruptible(connection, signal, () => work(new Scratch(connection, duck.scratchDir, signal)));
  } finally {
    connection.closeSync();
    await duck.close();
  }
}

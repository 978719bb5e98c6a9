import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import pg from 'pg';
import { startPostgres } from '../../server/testing/postgres.js';
import { textLiteral } from '../../engine/duckdb/index.ts';
import { baselineFile } from '../workspace.ts';
import type { Table } from './asker.ts';

/** It has the generated records in the table `records`, and runs statements side by side. */
export interface Database extends AsyncDisposable {
  run: (statement: string) => Promise<Table>;
}

/** With default settings, and so with no limit of 2 GB. Tables of one's own go in `scratch`. */
export async function openDuckFile(path: string): Promise<Database> {
  const instance = await DuckDBInstance.create(path, { access_mode: 'READ_ONLY' });
  const first = await instance.connect();
  await first.run(`ATTACH ':memory:' AS scratch (READ_WRITE)`);
  first.closeSync();
  return {
    async run(statement) {
      const connection = await instance.connect();
      try {
        return (await connection.runAndReadAll(statement)).getRowsJS() as Table;
      } finally {
        connection.closeSync();
      }
    },
    [Symbol.asyncDispose]: async () => instance.closeSync(),
  };
}

const INDEXES = ['date', 'hs, reporter', 'partner', 'port', 'importer'];

export async function loadPostgres(count: number): Promise<Database> {
  await using opened = new AsyncDisposableStack();
  const postgres = await startPostgres();
  opened.defer(() => postgres.remove());
  const pool = new pg.Pool({ connectionString: `${postgres.url}/postgres`, options: '-c work_mem=256MB -c jit=off' });
  opened.defer(() => pool.end());

  const folder = await mkdtemp(join(tmpdir(), 'portolan-bench-'));
  opened.defer(() => rm(folder, { recursive: true, force: true }));
  // The server may run as another user.
  await chmod(folder, 0o755);
  const file = textLiteral(join(folder, 'records.csv'));
  await using duck = await openDuckFile(await baselineFile(count));
  await duck.run(`COPY records TO ${file}`);
  const columns = (await duck.run('DESCRIBE records')).map(([name, type]) => `${name} ${type}`);
  await pool.query(`CREATE TABLE records (${columns.join(', ')}); COPY records FROM ${file} (FORMAT csv, HEADER)`);
  await Promise.all(INDEXES.map((keys) => pool.query(`CREATE INDEX ON records (${keys})`)));
  await pool.query('VACUUM ANALYZE records');

  const owned = opened.move();
  return {
    run: async (text) => (await pool.query<Table[number]>({ text, rowMode: 'array' })).rows,
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}

import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { SetAsideKind, SetAsideRow } from '../../contract/data/imports/index.ts';
import { openDuck, selectRows, textLiteral, type DuckDBConnection } from '../duckdb/index.ts';
import { syncFile } from '../runtime/files.ts';
import { readParquetSql } from '../store/index.ts';
import type { Table } from './detect/table.ts';
import type { Sheet } from './plan-files.ts';
import { textSql } from './rows/table-reader.ts';
import type { Scratch } from './scratch.ts';
import { ASIDE } from './staging.ts';

export const setAsideFolder = (storeDir: string): string => join(storeDir, 'set-aside');
export const setAsidePath = (storeDir: string, importId: number): string =>
  join(setAsideFolder(storeDir), `${importId}.parquet`);

/** Keeps the rows that were not stored, with their cells. `sheets` are in the order of the report. */
export async function writeSetAside(scratch: Scratch, sheets: Sheet[], path: string): Promise<void> {
  const table = scratch.newName('set_aside');
  await scratch.run(
    `CREATE TABLE ${table} (file_index INTEGER, line INTEGER, kind VARCHAR, code VARCHAR, cell VARCHAR, cells VARCHAR)`,
  );
  const found = await scratch.rows<{ fileNo: number }>(`SELECT DISTINCT file_no AS fileNo FROM ${ASIDE}`);
  const affected = new Set(found.map(({ fileNo }) => fileNo));
  // Neighbours that share a grid are copied by one statement.
  const runs: { table: Table; files: (number | null)[][] }[] = [];
  for (const [index, { fileNo, plan }] of sheets.entries()) {
    if (!affected.has(fileNo)) continue;
    const [own, last] = [plan.table, runs.at(-1)?.table];
    if (own.grid.table !== last?.grid.table || own.columns.length !== last.columns.length)
      runs.push({ table: own, files: [] });
    runs.at(-1)?.files.push([fileNo, index, own.grid.part ?? null]);
  }
  for (const {
    table: { grid, columns },
    files,
  } of runs) {
    const list = await scratch.tableOf({ file_no: 'INTEGER', file_index: 'INTEGER', part_no: 'INTEGER' }, files);
    const cells = columns.map((column) => `coalesce(${textSql(`c${column.index}`)}, '')`);
    await scratch.run(
      `INSERT INTO ${table} SELECT file_index, line, kind, code, cell, to_json([${cells.join(', ')}])::VARCHAR
       FROM ${grid.table} JOIN (FROM ${ASIDE} JOIN ${list} USING (file_no)) USING (line${grid.part === undefined ? '' : ', part_no'})
       ORDER BY file_index, row_no`,
    );
  }
  await mkdir(dirname(path), { recursive: true });
  await scratch.run(`COPY ${table} TO ${textLiteral(path)} (FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 16384)`);
  await syncFile(path);
  await scratch.run(`DROP TABLE ${table}`);
}

interface StoredRow {
  file_index: number;
  line: number;
  kind: SetAsideKind;
  code: string;
  cell: string | null;
  cells: string;
}

const toRow = ({ file_index, line, kind, code, cell, cells }: StoredRow): SetAsideRow => ({
  fileIndex: file_index,
  line,
  kind,
  reason: { code, params: { cell: cell ?? '' } },
  cells: JSON.parse(cells) as string[],
});

export interface SetAsideSource {
  tempDir: string;
  path: string;
  kind?: SetAsideKind;
}

async function connect({
  tempDir,
  path,
  kind,
}: SetAsideSource): Promise<{ connection: DuckDBConnection; rows: string } & AsyncDisposable> {
  const duck = await openDuck({ tempDir, memoryLimit: '300MB', maxThreads: 1 });
  const connection = await duck.instance.connect();
  return {
    connection,
    rows: `FROM ${readParquetSql([path]).text} WHERE ${kind ? `kind = ${textLiteral(kind)}` : 'true'}`,
    async [Symbol.asyncDispose]() {
      connection.closeSync();
      await duck.close();
    },
  };
}

export async function pageOfSetAside(source: SetAsideSource, offset: number, limit: number): Promise<SetAsideRow[]> {
  await using open = await connect(source);
  return (await selectRows<StoredRow>(open.connection, `${open.rows} LIMIT ${limit} OFFSET ${offset}`)).map(toRow);
}

/** Every row, in batches. */
export async function* allSetAside(source: SetAsideSource): AsyncGenerator<SetAsideRow[]> {
  await using open = await connect(source);
  for await (const rows of (await open.connection.stream(open.rows)).yieldRowObjectJs()) {
    yield (rows as unknown as StoredRow[]).map(toRow);
  }
}

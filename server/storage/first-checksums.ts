import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { selectRows, withConnection, type DuckDBConnection } from '../../engine/duckdb/index.ts';
import { setAsidePath } from '../../engine/import/set-aside.ts';
import { sha256OfFile } from '../../engine/runtime/files.ts';
import { sql, type Sql } from '../../engine/sql/index.ts';
import { readParquetSql, segmentFile } from '../../engine/store/index.ts';
import { neededSegments } from '../../engine/store/manifest-files.ts';
import { nameCountsSql } from '../../engine/store/segment-writer.ts';
import type { Db } from '../db/index.ts';
import { UPLOAD_FOLDERS } from './check.ts';

/** No file has it, so the first reader mends the segment. */
const NO_MATCH = 'damaged';

async function namesAgree(connection: DuckDBConnection, dir: string, id: string, withOnce: boolean): Promise<boolean> {
  const digestOf = (rows: Sql): Sql =>
    sql`(SELECT (count(*), sum(hash(kind, key, spelling, records${withOnce ? sql`, once` : ''}))) FROM ${rows})`;
  const counted = sql`(${nameCountsSql(readParquetSql([segmentFile(dir, id, 'records')]))})`;
  const stored = readParquetSql([segmentFile(dir, id, 'names')]);
  return selectRows<{ same: boolean }>(connection, sql`SELECT ${digestOf(counted)} = ${digestOf(stored)} AS same`).then(
    ([row]) => row?.same === true,
    () => false,
  );
}

/** Gives a checksum to the files that were stored without one. A file of names must first agree with its records. */
export async function addFirstChecksums(db: Db, dataDir: string): Promise<void> {
  const dir = join(dataDir, 'trade');
  const segments = (await neededSegments(db)).filter(({ names_sha256 }) => names_sha256 === null);
  if (segments.length > 0)
    await withConnection(
      { tempDir: join(dataDir, 'temp'), memoryLimit: '500MB', maxThreads: 2 },
      async (connection) => {
        for (const { id, roll_ups_sha256 } of segments) {
          const isRight = await namesAgree(connection, dir, id, roll_ups_sha256 !== null);
          const names_sha256 = isRight ? await sha256OfFile(segmentFile(dir, id, 'names')) : NO_MATCH;
          await db.updateTable('trade_segments').set({ names_sha256 }).where('id', '=', id).execute();
        }
      },
    );
  for (const { id } of await db
    .selectFrom('trade_imports')
    .select('id')
    .where('set_aside_sha256', 'is', null)
    .execute()) {
    const path = setAsidePath(dir, id);
    if (existsSync(path))
      await db
        .updateTable('trade_imports')
        .set({ set_aside_sha256: await sha256OfFile(path) })
        .where('id', '=', id)
        .execute();
  }
  for (const [table, folder] of UPLOAD_FOLDERS) {
    for (const { id, bytes } of await db
      .selectFrom(table)
      .select(['id', 'bytes'])
      .where('sha256', 'is', null)
      .execute()) {
      const path = join(dataDir, folder, id);
      if (statSync(path, { throwIfNoEntry: false })?.size === bytes)
        await db
          .updateTable(table)
          .set({ sha256: await sha256OfFile(path) })
          .where('id', '=', id)
          .execute();
    }
  }
}

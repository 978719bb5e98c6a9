import { interruptible, selectRows, withConnection, type DuckDBConnection } from '../duckdb/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { SEARCH_TEXT } from './columns.ts';
import { SEGMENTS_FILLED } from './shares.ts';
import { NEEDING_GATE, recordsSql, type MarketFile, type Segment, type Snapshot } from './snapshot.ts';
import { refuseDamaged } from './verify.ts';

/*
 * Segments are split by date, so the records of one product lie in all of them. A market file is a copy of many segments
 * in DuckDB's own format, in which they lie together. It is only ever a copy: any may be deleted at any time.
 */

/** A query reads whole groups of rows, and most markets have fewer records than this. */
const ROW_GROUP_SIZE = 16_384;
const ORDER = sql`left(hs, 4), reporter, flow, hs, date`;
/** As a part of a segment: so many records are sorted without spilling. */
const SORTED_AT_ONCE = 0.25;

/** Conditions that take each record once, a few headings at a time and in their order. */
async function batchesOf(connection: DuckDBConnection, records: Sql): Promise<Sql[]> {
  const headings = await selectRows<{ heading: string | null; fills: number }>(
    connection,
    sql`SELECT left(hs, 4) AS heading, ${SEGMENTS_FILLED} AS fills FROM ${records} GROUP BY ALL ORDER BY 1 NULLS FIRST`,
  );
  const runs: { from: string | null; fills: number }[] = [];
  for (const { heading, fills } of headings) {
    const last = runs.at(-1);
    if (!last || last.from === null || last.fills + fills > SORTED_AT_ONCE) runs.push({ from: heading, fills });
    else last.fills += fills;
  }
  return runs.flatMap(({ from, fills }, at) => {
    const until = runs[at + 1]?.from;
    const coded =
      from === null
        ? sql`hs IS NULL`
        : sql`hs >= ${sql.literal(from)} ${typeof until === 'string' ? sql`AND hs < ${sql.literal(until)}` : ''}`;
    const parts = Math.ceil(fills / (2 * SORTED_AT_ONCE));
    return Array.from({ length: parts }, (_, part) =>
      parts > 1 ? sql`${coded} AND hash(id) % ${parts} = ${part}` : coded,
    );
  });
}

export async function writeMarketFile(
  snapshot: Snapshot,
  segments: Segment[],
  path: string,
  { tempDir, signal }: { tempDir: string; signal?: AbortSignal },
): Promise<void> {
  const records = recordsSql(snapshot, segments);
  // The copy gets checksums of its own, which would hide the damage.
  await refuseDamaged(records);
  const copied = sql`SELECT * EXCLUDE (search_text), file_index::SMALLINT AS segment_no FROM ${records}`;
  // One thread, since nobody waits for this and views need the others.
  await withConnection({ tempDir, memoryLimit: '500MB', maxThreads: 1, frugal: true }, (connection) =>
    interruptible(connection, signal, async () => {
      await connection.run(
        sql`SET parquet_metadata_cache = true;
          ATTACH ${sql.literal(path)} AS copy (ROW_GROUP_SIZE ${ROW_GROUP_SIZE}, STORAGE_VERSION 'latest');
          CREATE TABLE copy.records AS ${copied} LIMIT 0`.text,
      );
      for (const batch of await batchesOf(connection, records))
        await connection.run(sql`INSERT INTO copy.records ${copied} WHERE ${batch} ORDER BY ${ORDER}`.text);
      await connection.run('CHECKPOINT copy; DETACH copy');
    }),
  );
}

/** A query with the columns of a segment, of the file's copies of these segments. */
export function copiedRecordsSql(file: MarketFile, segments: Segment[]): Sql {
  const wanted = new Set(segments.map(({ id }) => id));
  const numbers = file.segments.flatMap(({ id }, number) => (wanted.has(id) ? number : []));
  const table = sql.raw(`${file.name}.records`, [{ kind: 'database', of: file }]);
  return sql`SELECT * EXCLUDE (segment_no), ${SEARCH_TEXT} AS search_text FROM ${table}${NEEDING_GATE}
    ${numbers.length < file.segments.length ? sql`WHERE segment_no IN (${numbers})` : ''}`;
}

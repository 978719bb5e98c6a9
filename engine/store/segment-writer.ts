import { mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { selectRows, type DuckDBConnection } from '../duckdb/index.ts';
import { sha256OfFile, syncFile, syncFolder } from '../runtime/files.ts';
import { sql, TRUE, type Sql } from '../sql/index.ts';
import { AMOUNT_COLUMNS, NAME_COLUMNS, SEARCH_TEXT, SEGMENT_COLUMNS } from './columns.ts';
import { periodSql } from './period-sql.ts';
import { MIN_ROLLED_UP_RECORDS, NEEDS_RATE, rollUpsSql } from './roll-ups.ts';
import { readParquetSql, segmentFile, type Coverage, type Segment, type SegmentPart } from './snapshot.ts';

/** Small groups, sorted by product, partner and date, let a filter skip most of a segment. Small pages make single rows cheap. */
const PARQUET = sql`FORMAT parquet, COMPRESSION snappy, ROW_GROUP_SIZE 30720, DATA_PAGE_SIZE_LIMIT 32768`;
/**
 * A sort hands each thread runs of 122,880 rows, which make four whole groups. Keeping the groups themselves in order
 * would skip no more, and holds so many rows back that the sort spills.
 */
const GROUPS_AS_THEY_COME = sql`${PARQUET}, PRESERVE_ORDER false`;

export interface WrittenSegment extends Segment {
  bytes: number;
}

export interface SegmentSource {
  id: string;
  /** A query with the columns of a segment. It need not have `search_text`. */
  select: Sql;
  wideAmounts: boolean;
}

/** The search text is half of a record, and is made after the sort so as not to be carried through it. */
function sortedSql({ select, wideAmounts }: SegmentSource): Sql {
  const amounts: readonly string[] = AMOUNT_COLUMNS;
  const { search_text, ...stored } = SEGMENT_COLUMNS;
  const columns = Object.entries(stored).map(
    ([name, type]) =>
      sql`${sql.quoted(name)}::${sql.raw(amounts.includes(name) && !wideAmounts ? 'DECIMAL(18, 6)' : type)} AS ${sql.quoted(name)}`,
  );
  return sql`SELECT *, ${SEARCH_TEXT} AS search_text
    FROM (SELECT ${columns} FROM (${select}) ORDER BY hs, partner, date, id)`;
}

/** `records` counts a name in each column that has it. A key's `once` add up to the records that have it anywhere. */
export function nameCountsSql(records: Sql): Sql {
  const columns = Object.entries(NAME_COLUMNS).map(([name, kind]) => [sql.id(name), kind] as const);
  const counts = columns.map(([column, kind], index) => {
    const earlier = columns.slice(0, index).filter(([, other]) => other === kind);
    const isFirst = [TRUE, ...earlier.map(([other]) => sql`${column}_key IS DISTINCT FROM ${other}_key`)];
    return sql`SELECT '${kind}' AS kind, ${column}_key AS key, ${column} AS spelling, (${sql.join(isFirst, ' AND ')})::INTEGER AS once
      FROM ${records} WHERE ${column}_key IS NOT NULL`;
  });
  return sql`SELECT kind, key, spelling, count(*) AS records, sum(once)::BIGINT AS once
    FROM (${sql.join(counts, ' UNION ALL ')}) GROUP BY ALL`;
}

type Period = Coverage[number] & { records: number; local: boolean };

const periodsSql = (records: Sql): Sql =>
  sql`SELECT file_no AS fileNo, dataset, ${periodSql()} AS period,
     (CASE WHEN bool_and(date_precision = 'day') THEN day(max(date)) END)::INTEGER AS lastDay,
     sum(records)::INTEGER AS records, bool_or(local) AS local
   FROM (SELECT file_no, dataset, date, date_precision, count(*) AS records, bool_or(${NEEDS_RATE}) AS local
     FROM ${records} GROUP BY ALL)
   GROUP BY file_no, dataset, period ORDER BY ALL`;

/** Puts a segment's file on disk for good. */
export async function syncPart(dir: string, file: string): Promise<void> {
  await syncFile(file);
  for (const folder of [dirname(file), dirname(dirname(file)), dir]) await syncFolder(folder);
}

async function seal(dir: string, file: string): Promise<string> {
  await syncPart(dir, file);
  return sha256OfFile(file);
}

/** Writes and syncs one segment's files, but for the index of words. Until a manifest lists it, nothing reads it. */
export async function writeSegment(
  connection: DuckDBConnection,
  dir: string,
  source: SegmentSource,
): Promise<WrittenSegment> {
  const { id, wideAmounts } = source;
  const write = async (part: SegmentPart, contents: Sql, options = PARQUET): Promise<string> => {
    const file = segmentFile(dir, id, part);
    await mkdir(dirname(file), { recursive: true });
    await connection.run(sql`COPY (${contents}) TO ${sql.literal(file)} (${options})`.text);
    return file;
  };
  const recordsFile = await write('records', sortedSql(source), GROUPS_AS_THEY_COME);
  const records = readParquetSql([recordsFile]);
  // The disk works while DuckDB adds up. A failure comes out where it is awaited.
  const sealed = seal(dir, recordsFile);
  sealed.catch(() => undefined);
  try {
    const names = await seal(dir, await write('names', nameCountsSql(records)));
    const periods = await selectRows<Period>(connection, periodsSql(records));
    const count = periods.reduce((sum, period) => sum + period.records, 0);
    const hasRollUps = count >= MIN_ROLLED_UP_RECORDS;
    const rollups = hasRollUps ? await seal(dir, await write('rollups', rollUpsSql(records))) : null;
    return {
      id,
      hasRollUps,
      checksums: { records: await sealed, names, rollups, words: null },
      commonWords: null,
      wideAmounts,
      records: count,
      hasLocalValues: periods.some((period) => period.local),
      coverage: periods.map(({ fileNo, dataset, period, lastDay }) => ({ fileNo, dataset, period, lastDay })),
      bytes: (await stat(recordsFile)).size,
    };
  } finally {
    // Windows cannot delete a file that is still open.
    await Promise.allSettled([sealed]);
  }
}

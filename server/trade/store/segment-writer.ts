import { mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { sha256OfFile, syncFile, syncFolder } from '../../files.ts';
import { selectRows, textLiteral, type DuckDBConnection } from '../duckdb/index.ts';
import { AMOUNT_COLUMNS, NAME_COLUMNS, SEGMENT_COLUMNS } from './columns.ts';
import { readParquetSql, SEGMENT_PARTS, segmentFile, type Coverage, type Segment } from './snapshot.ts';

/** Small groups, sorted by product, partner and date, let a filter skip most of a segment. */
const PARQUET_OPTIONS = '(FORMAT parquet, COMPRESSION snappy, ROW_GROUP_SIZE 32768)';

export interface WrittenSegment extends Segment {
  bytes: number;
  sha256: string;
}

export interface SegmentSource {
  id: string;
  /** A query with the columns of a segment. */
  select: string;
  wideAmounts: boolean;
}

/** True for a row with an amount that DECIMAL(18, 6), which is much faster to add up, cannot hold. */
export const NEEDS_WIDE_AMOUNTS = AMOUNT_COLUMNS.map((name) => `abs("${name}") >= 1000000000000`).join(' OR ');

function segmentColumnsSql(wideAmounts: boolean): string {
  const amounts: readonly string[] = AMOUNT_COLUMNS;
  return Object.entries(SEGMENT_COLUMNS)
    .map(
      ([name, type]) => `"${name}"::${amounts.includes(name) && !wideAmounts ? 'DECIMAL(18, 6)' : type} AS "${name}"`,
    )
    .join(', ');
}

function nameCountsSql(records: string): string {
  const counts = Object.entries(NAME_COLUMNS).map(
    ([column, kind]) => `SELECT '${kind}' AS kind, ${column}_key AS key, ${column} AS spelling, count(*) AS records
      FROM ${records} WHERE ${column}_key IS NOT NULL GROUP BY ALL`,
  );
  return `SELECT kind, key, spelling, sum(records)::BIGINT AS records FROM (${counts.join(' UNION ALL ')}) GROUP BY ALL`;
}

/** Writes and syncs one segment's files. Until a manifest lists it, nothing reads it. */
export async function writeSegment(
  connection: DuckDBConnection,
  dir: string,
  { id, select, wideAmounts }: SegmentSource,
): Promise<WrittenSegment> {
  const recordsFile = segmentFile(dir, id, 'records');
  const records = readParquetSql([recordsFile]);
  const contents = {
    records: `SELECT ${segmentColumnsSql(wideAmounts)} FROM (${select}) ORDER BY hs, partner, date, id`,
    names: nameCountsSql(records),
  };
  for (const part of SEGMENT_PARTS) {
    const file = segmentFile(dir, id, part);
    await mkdir(dirname(file), { recursive: true });
    await connection.run(`COPY (${contents[part]}) TO ${textLiteral(file)} ${PARQUET_OPTIONS}`);
    await syncFile(file);
    for (const folder of [dirname(file), dirname(dirname(file)), dir]) await syncFolder(folder);
  }

  const periods = await selectRows<Coverage[number] & { records: number; local: boolean }>(
    connection,
    `SELECT file_no AS fileNo, dataset,
       left(month::VARCHAR, CASE WHEN yearly THEN 4 ELSE 7 END) AS period,
       (CASE WHEN bool_and(daily) THEN day(max(date)) END)::INTEGER AS lastDay,
       count(*)::INTEGER AS records, bool_or(value_usd IS NULL AND value IS NOT NULL) AS local
     FROM (SELECT *, date_trunc('month', date) AS month, date_precision = 'year' AS yearly,
       date_precision = 'day' AS daily FROM ${records})
     GROUP BY file_no, dataset, month, yearly ORDER BY ALL`,
  );
  return {
    id,
    wideAmounts,
    records: periods.reduce((sum, period) => sum + period.records, 0),
    hasLocalValues: periods.some((period) => period.local),
    coverage: periods.map(({ fileNo, dataset, period, lastDay }) => ({ fileNo, dataset, period, lastDay })),
    bytes: (await stat(recordsFile)).size,
    sha256: await sha256OfFile(recordsFile),
  };
}

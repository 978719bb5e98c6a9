import { selectRows, type DuckDBConnection } from '../duckdb/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { IDS_PER_IMPORT, NAME_COLUMNS } from './columns.ts';
import { asciiNameKeySql, nameKey } from './names.ts';
import { NEEDS_WIDE_AMOUNTS, type SegmentSource } from './segment-writer.ts';

export const RECORDS_PER_SEGMENT = 1_000_000;
const NAMES_PER_READ = 5000;
const NAMES = Object.keys(NAME_COLUMNS).map(sql.id);

async function createNameKeys(connection: DuckDBConnection, table: Sql): Promise<void> {
  const spellings = NAMES.map(
    (name) => sql`SELECT DISTINCT ${name} AS spelling FROM ${table} WHERE ${name} IS NOT NULL`,
  );
  const isAscii = sql`strlen(spelling) = length(spelling)`;
  await connection.run(
    sql`CREATE OR REPLACE TABLE store_spellings AS ${sql.join(spellings, ' UNION ')};
     CREATE OR REPLACE TABLE store_name_keys AS
       SELECT spelling, ${asciiNameKeySql(sql`spelling`)} AS key FROM store_spellings WHERE ${isAscii};
     CREATE OR REPLACE TABLE store_spellings AS FROM store_spellings WHERE NOT ${isAscii}`.text,
  );
  for (let start = 0; ; start += NAMES_PER_READ) {
    const rows = await selectRows<{ spelling: string }>(
      connection,
      sql`SELECT spelling FROM store_spellings WHERE rowid >= ${start} AND rowid < ${start + NAMES_PER_READ}`,
    );
    if (rows.length === 0) return;
    const appender = await connection.createAppender('store_name_keys');
    for (const { spelling } of rows) {
      const key = nameKey(spelling);
      if (key === null) continue;
      appender.appendVarchar(spelling);
      appender.appendBigInt(key);
      appender.endRow();
    }
    appender.closeSync();
  }
}

interface Span {
  from: string;
  to: string;
  records: number;
  wide: boolean;
}

/** Runs of days that each make a segment. One day's records, however many, stay together. */
export async function dateSpans(connection: DuckDBConnection, table: Sql): Promise<Span[]> {
  const days = await selectRows<Span>(
    connection,
    sql`SELECT date::VARCHAR AS "from", date::VARCHAR AS "to", count(*)::INTEGER AS records,
       coalesce(bool_or(${NEEDS_WIDE_AMOUNTS}), false) AS wide
     FROM ${table} GROUP BY date ORDER BY date`,
  );
  const spans: Span[] = [];
  for (const day of days) {
    const last = spans.at(-1);
    if (!last || last.records + day.records > RECORDS_PER_SEGMENT) spans.push(day);
    else Object.assign(last, { to: day.to, records: last.records + day.records, wide: last.wide || day.wide });
  }
  return spans;
}

/** Gives the rows of an input table their ids and name keys, and splits them by date. */
export async function planSegments(
  connection: DuckDBConnection,
  table: Sql,
  importId: number,
  place: Sql,
): Promise<Omit<SegmentSource, 'id'>[]> {
  await createNameKeys(connection, table);
  const joins = NAMES.map(
    (name) => sql`LEFT JOIN store_name_keys AS ${name}_keys ON ${name}_keys.spelling = input.${name}`,
  );
  const keyed = sql`SELECT input.*, ${importId * IDS_PER_IMPORT} + input.${place} AS id, ${importId} AS import_id,
      ${NAMES.map((name) => sql`${name}_keys.key AS ${name}_key`)}
    FROM ${table} AS input
    ${sql.join(joins, ' ')}`;
  return (await dateSpans(connection, table)).map((span) => ({
    select: sql`${keyed} WHERE input.date BETWEEN DATE ${sql.literal(span.from)} AND DATE ${sql.literal(span.to)}`,
    wideAmounts: span.wide,
  }));
}

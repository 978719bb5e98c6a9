import { selectRows, type DuckDBConnection } from '../duckdb/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import type { Share } from './shares.ts';

/*
 * Where a file is not in the order of its dates, reading one share reads the whole table, and the time would grow with the
 * square of the rows. Such a table is split first, and its parts again. A sort would not fit in memory if records are long.
 */

/** Splitting a table costs about as much as reading it three or four times. */
const [MAX_PASSES, PARTS] = [5, 4];
/** DuckDB skips so many rows at a time. */
const VECTOR_SIZE = 2048;

/** How many times the table is read if each share is read by itself. */
async function passesOver(connection: DuckDBConnection, table: Sql, shares: Share[]): Promise<number> {
  const vectors = await selectRows<{ from: string; to: string }>(
    connection,
    sql`SELECT min(date)::VARCHAR AS "from", max(date)::VARCHAR AS "to" FROM ${table} GROUP BY rowid // ${VECTOR_SIZE}`,
  );
  const reads = shares.map((share) => vectors.filter(({ from, to }) => from <= share.to && share.from <= to).length);
  return reads.reduce((sum, count) => sum + count, 0) / vectors.length;
}

/** Gives `work` a FROM item of each share's rows, in turn. `rows` is a FROM item with all of the rows of `table`. */
export async function eachShare(
  connection: DuckDBConnection,
  { table, rows }: { table: Sql; rows: Sql },
  shares: Share[],
  work: (rows: Sql, share: Share) => Promise<void>,
): Promise<void> {
  if (shares.length <= MAX_PASSES || (await passesOver(connection, table, shares)) <= MAX_PASSES) {
    for (const share of shares) await work(sql`(FROM ${rows} WHERE ${share.condition})`, share);
    return;
  }
  const part = sql.id(`store_part_of_${shares.length}`);
  const size = Math.ceil(shares.length / PARTS);
  for (let first = 0; first < shares.length; first += size) {
    const own = shares.slice(first, first + size);
    const conditions = own.map(({ condition }) => sql`(${condition})`);
    await connection.run(sql`CREATE TABLE ${part} AS FROM ${rows} WHERE ${sql.join(conditions, ' OR ')}`.text);
    await eachShare(connection, { table: part, rows: part }, own, work);
    await connection.run(sql`DROP TABLE ${part}`.text);
  }
}

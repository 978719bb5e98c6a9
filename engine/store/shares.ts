import { selectRows, type DuckDBConnection } from '../duckdb/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { AMOUNT_COLUMNS, NAME_COLUMNS } from './columns.ts';

export const RECORDS_PER_SEGMENT = 1_000_000;

/** DuckDB sorts and writes thousands of records at a time, which it cannot do within its memory if they are all long. */
const [LONG_RECORD_BYTES, LONG_BYTES_PER_SEGMENT] = [1000, 32e6];

const TEXT_BYTES = sql.join(
  ['product', 'description', 'reference', 'other_cells', ...Object.keys(NAME_COLUMNS)].map(
    (name) => sql`coalesce(strlen(${sql.id(name)}), 0)`,
  ),
  ' + ',
);

/** Over some records: how many segments they would fill. */
export const SEGMENTS_FILLED = sql`greatest(count(*) / ${RECORDS_PER_SEGMENT},
  coalesce(sum(${TEXT_BYTES}) FILTER (${TEXT_BYTES} > ${LONG_RECORD_BYTES}), 0) / ${LONG_BYTES_PER_SEGMENT})::DOUBLE`;

/** True for a row with an amount that DECIMAL(18, 6), which is much faster to add up, cannot hold. */
const NEEDS_WIDE_AMOUNTS = sql.join(
  AMOUNT_COLUMNS.map((name) => sql`abs("${name}") >= 1000000000000`),
  ' OR ',
);

/** The records of one segment to be. */
export interface Share {
  /** Its first and last day. */
  from: string;
  to: string;
  condition: Sql;
  wideAmounts: boolean;
}

interface Span {
  from: string;
  to: string;
  fills: number;
  wide: boolean;
}

/** Sums of fractions may pass a whole by a rounding error. */
const FULL = 1 + 1e-9;

/** Shares the records out by runs of days. A day that is too much for one segment is dealt out by `id`, which is a column. */
export async function shareOut(connection: DuckDBConnection, records: Sql, id: Sql): Promise<Share[]> {
  const days = await selectRows<Span>(
    connection,
    sql`SELECT date::VARCHAR AS "from", date::VARCHAR AS "to", ${SEGMENTS_FILLED} AS fills,
       coalesce(bool_or(${NEEDS_WIDE_AMOUNTS}), false) AS wide
     FROM ${records} GROUP BY date ORDER BY date`,
  );
  const spans: Span[] = [];
  for (const day of days) {
    const last = spans.at(-1);
    if (!last || last.fills + day.fills > FULL) spans.push(day);
    else Object.assign(last, { to: day.to, fills: last.fills + day.fills, wide: last.wide || day.wide });
  }
  return spans.flatMap(({ from, to, fills, wide }) => {
    const dated = sql`date BETWEEN DATE ${sql.literal(from)} AND DATE ${sql.literal(to)}`;
    const parts = Math.ceil(fills / FULL);
    return Array.from({ length: parts }, (_, part) => ({
      from,
      to,
      condition: parts > 1 ? sql`${dated} AND hash(${id}) % ${parts} = ${part}` : dated,
      wideAmounts: wide,
    }));
  });
}

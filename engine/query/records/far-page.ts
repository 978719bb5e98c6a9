import { FALSE, sql, type Sql } from '../../sql/index.ts';
import type { Reader } from '../gate/reader.ts';
import type { Found } from './places.ts';

/** Nearer the start, keeping the first rows in order while reading costs less than finding bounds. */
export const FAR_OFFSET = 8000;
const SAMPLE = 20_000;
/** In standard deviations of a sampled rank, which is at most half the root of the sample's size. */
const MARGIN = 4;

export interface SortTerm {
  key: Sql;
  direction: 'asc' | 'desc';
}

interface Page {
  total: number;
  offset: number;
  limit: number;
}

/** Conditions on `key0` for the records that a sample puts well before the page, and well after it. */
async function sampleBounds(
  reader: Reader,
  records: Sql,
  { key, direction }: SortTerm,
  { total, offset, limit }: Page,
): Promise<{ isBefore: Sql; isAfter: Sql }> {
  const stride = Math.ceil(total / SAMPLE);
  const margin = (MARGIN * Math.sqrt(total / stride)) / 2;
  const [start = 1, end = 1] = [offset / stride - margin, (offset + limit) / stride + margin].map((place) =>
    Math.max(1, Math.ceil(place)),
  );
  const [sampled] = await reader.rows<{ type: string; first: string | null; last: string | null }>(
    sql`SELECT typeof(keys[1]) AS type, keys[${start}]::VARCHAR AS "first", keys[${end}]::VARCHAR AS "last"
     FROM (SELECT list(key ORDER BY key ${direction} NULLS LAST) AS keys
       FROM (SELECT ${key} AS key FROM ${records} AS record WHERE row_number % ${stride} = 0))`,
  );
  const { type, first, last } = sampled ?? { type: '', first: null, last: null };
  const [precedes, follows] = direction === 'asc' ? [sql`<`, sql`>`] : [sql`>`, sql`<`];
  const bound = (text: string): Sql => sql`${sql.text(text)}::${sql.raw(type)}`;
  // Records without the key come last. A bound that is missing lies among them, or past the end.
  return {
    isBefore: first === null ? sql`key0 IS NOT NULL` : sql`coalesce(key0 ${precedes} ${bound(first)}, false)`,
    isAfter: last === null ? FALSE : sql`coalesce(key0 ${follows} ${bound(last)}, true)`,
  };
}

/**
 * Sorting millions of records to show a few from their middle takes seconds. A sample tells between which values of the
 * first sort key the page should lie. One pass then counts the records before those, and sorts the ones between.
 * `records` is a FROM item of `placedRecords`. Gives nothing if the sample misled.
 */
export async function findFarPage(
  reader: Reader,
  records: Sql,
  terms: SortTerm[],
  page: Page,
): Promise<Found[] | undefined> {
  const { total, offset, limit } = page;
  if (!terms[0]) return undefined;
  const { isBefore, isAfter } = await sampleBounds(reader, records, terms[0], page);
  const keys = terms.map(({ key }, index) => sql`${key} AS key${index}`);
  const kept = ['id', 'segment_index', 'row_number', ...terms.map((_, index) => `key${index}`)].map(sql.id);
  const order = terms.map(({ direction }, index) => sql`key${index} ${direction} NULLS LAST`);
  const found = await reader.rows<Found>(
    sql`WITH keyed AS (SELECT id, segment_index, row_number, ${keys} FROM ${records} AS record),
       near AS (
         SELECT is_before, ${kept.map((name) => sql`CASE WHEN NOT is_before THEN ${name} END AS ${name}`)},
           count(*) AS records
         FROM (SELECT *, ${isBefore} AS is_before FROM keyed WHERE NOT ${isAfter}) GROUP BY ALL),
       placed AS (
         SELECT *, sum(records) OVER (ORDER BY is_before DESC, ${order}, id ROWS UNBOUNDED PRECEDING) AS place
         FROM near)
     SELECT id::DOUBLE AS id, segment_index, row_number::INTEGER AS row_number FROM placed
     WHERE NOT is_before AND place > ${offset} AND place <= ${offset + limit} ORDER BY place`,
  );
  return found.length === Math.min(limit, total - offset) ? found : undefined;
}

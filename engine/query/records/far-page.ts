import type { Reader } from '../gate/reader.ts';

/** Nearer the start, keeping the first rows in order while reading costs less than finding bounds. */
export const FAR_OFFSET = 8000;
const SAMPLE = 20_000;
/** In standard deviations of a sampled rank, which is at most half the root of the sample's size. */
const MARGIN = 4;

export interface SortTerm {
  key: string;
  direction: 'asc' | 'desc';
}

/** A record's id, and where `Reader.at` finds it. */
export interface Found {
  id: number;
  segment_index: number;
  row_number: number;
}

interface Page {
  total: number;
  offset: number;
  limit: number;
}

/** Conditions on `key0` for the records that a sample puts well before the page, and well after it. */
async function sampleBounds(
  reader: Reader,
  records: string,
  { key, direction }: SortTerm,
  { total, offset, limit }: Page,
): Promise<{ isBefore: string; isAfter: string }> {
  const stride = Math.ceil(total / SAMPLE);
  const margin = (MARGIN * Math.sqrt(total / stride)) / 2;
  const places = [offset / stride - margin, (offset + limit) / stride + margin].map((place) =>
    Math.max(1, Math.ceil(place)),
  );
  const [sampled] = await reader.rows<{ type: string; first: string | null; last: string | null }>(
    `SELECT typeof(keys[1]) AS type, keys[${places[0]}]::VARCHAR AS "first", keys[${places[1]}]::VARCHAR AS "last"
     FROM (SELECT list(key ORDER BY key ${direction} NULLS LAST) AS keys
       FROM (SELECT ${key} AS key FROM ${records} AS record WHERE row_number % ${stride} = 0))`,
  );
  const { type, first, last } = sampled ?? { type: '', first: null, last: null };
  const [precedes, follows] = direction === 'asc' ? ['<', '>'] : ['>', '<'];
  const bound = (text: string): string => `${reader.parameters.text(text)}::${type}`;
  // Records without the key come last. A bound that is missing lies among them, or past the end.
  return {
    isBefore: first === null ? 'key0 IS NOT NULL' : `coalesce(key0 ${precedes} ${bound(first)}, false)`,
    isAfter: last === null ? 'false' : `coalesce(key0 ${follows} ${bound(last)}, true)`,
  };
}

/**
 * Sorting millions of records to show a few from their middle takes seconds. A sample tells between which values of the
 * first sort key the page should lie. One pass then counts the records before those, and sorts the ones between.
 * `records` is a FROM item of `Reader.placed`. Gives nothing if the sample misled.
 */
export async function findFarPage(
  reader: Reader,
  records: string,
  terms: SortTerm[],
  page: Page,
): Promise<Found[] | undefined> {
  const { total, offset, limit } = page;
  if (!terms[0]) return undefined;
  const { isBefore, isAfter } = await sampleBounds(reader, records, terms[0], page);
  const keys = terms.map(({ key }, index) => `${key} AS key${index}`);
  const kept = ['id', 'segment_index', 'row_number', ...terms.map((_, index) => `key${index}`)];
  const order = terms.map(({ direction }, index) => `key${index} ${direction} NULLS LAST`);
  const found = await reader.rows<Found>(
    `WITH keyed AS (SELECT id, segment_index, row_number, ${keys.join(', ')} FROM ${records} AS record),
       near AS (
         SELECT is_before, ${kept.map((name) => `CASE WHEN NOT is_before THEN ${name} END AS ${name}`).join(', ')},
           count(*) AS records
         FROM (SELECT *, ${isBefore} AS is_before FROM keyed WHERE NOT ${isAfter}) GROUP BY ALL),
       placed AS (
         SELECT *, sum(records) OVER (ORDER BY is_before DESC, ${order.join(', ')}, id ROWS UNBOUNDED PRECEDING) AS place
         FROM near)
     SELECT id::DOUBLE AS id, segment_index, row_number::INTEGER AS row_number FROM placed
     WHERE NOT is_before AND place > ${offset} AND place <= ${offset + limit} ORDER BY place`,
  );
  return found.length === Math.min(limit, total - offset) ? found : undefined;
}

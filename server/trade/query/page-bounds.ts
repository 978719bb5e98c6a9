import type { Reader } from './reader.ts';

/** Nearer the start, keeping the first rows in order while reading costs less than finding bounds. */
export const FAR_OFFSET = 8000;
const SAMPLE = 20_000;
/** In standard deviations of a sampled rank, which is at most half the root of the sample's size. */
const MARGIN = 4;

export interface SortTerm {
  key: string;
  direction: 'asc' | 'desc';
}

export interface Bounds {
  /** True for the records of the page, and for few others. */
  condition: string;
  /** How many records come before those. */
  before: number;
}

/**
 * Sorting millions of records to show a few from their middle takes seconds. A sample tells between which values of the
 * first sort key the page should lie, and a count proves it. `records` is a FROM item of `Reader.placed`.
 */
export async function boundPage(
  reader: Reader,
  records: string,
  { key, direction }: SortTerm,
  { total, offset, limit }: { total: number; offset: number; limit: number },
): Promise<Bounds | undefined> {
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
  if (!sampled) return undefined;

  const [precedes, follows] = direction === 'asc' ? ['<', '>'] : ['>', '<'];
  const bound = (text: string): string => `${reader.parameters.text(text)}::${sampled.type}`;
  // Records without the key come last. A bound that is missing lies among them, or past the end.
  const isBefore =
    sampled.first === null ? `${key} IS NOT NULL` : `coalesce(${key} ${precedes} ${bound(sampled.first)}, false)`;
  const isAfter = sampled.last === null ? 'false' : `coalesce(${key} ${follows} ${bound(sampled.last)}, true)`;
  const [counted] = await reader.rows<{ before: number; after: number }>(
    `SELECT count_if(${isBefore})::DOUBLE AS before, count_if(${isAfter})::DOUBLE AS after FROM ${records} AS record`,
  );
  if (!counted || counted.before > offset || total - counted.after < Math.min(total, offset + limit)) return undefined;
  return { condition: `CASE WHEN ${isBefore} THEN false ELSE NOT ${isAfter} END`, before: counted.before };
}

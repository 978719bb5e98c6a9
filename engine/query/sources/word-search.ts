import type { Filter } from '../../../contract/trade/query.ts';
import {
  readParquetSql,
  recordCount,
  recordsSql,
  segmentFile,
  type Segment,
  type Snapshot,
} from '../../store/index.ts';
import type { Parameters } from '../fields/parameters.ts';

/** A condition on records: that their search text has this text, in any case. */
export type TextTest = (text: string) => string;

/** A shorter text is in too many words, and each further one costs another look-up, where one scan serves all. */
const [MIN_BYTES, MAX_TEXTS] = [4, 3];

export function textsOf({ words = {} }: Filter): Record<'all' | 'any' | 'none', string[]> {
  const split = (text = ''): string[] => text.split(/\s+/).filter(Boolean);
  const phrase = words.phrase?.trim();
  return { all: [...split(words.all), ...(phrase ? [phrase] : [])], any: split(words.any), none: split(words.none) };
}

export const byScan =
  (parameters: Parameters): TextTest =>
  (text) =>
    `contains(search_text, lower(${parameters.text(text)}))`;

/** JavaScript's lower case, without the two rules that DuckDB's lacks: the final sigma, and the dot of İ. */
const folded = (text: string): string =>
  text.toWellFormed().toLowerCase().replaceAll('ς', 'σ').replaceAll('\u0307', '');

const lists = ({ commonWords }: Segment, text: string): boolean =>
  commonWords?.every((word) => !folded(word).includes(folded(text))) ?? false;

/** A test for the records of these segments by their indexes of words, if that spares reading most search texts. */
export function byIndex(
  snapshot: Snapshot,
  segments: Segment[],
  filters: Filter[],
  parameters: Parameters,
): TextTest | undefined {
  const texts = new Set(filters.flatMap((filter) => Object.values(textsOf(filter)).flat()));
  const listing = (text: string): Segment[] => segments.filter((segment) => lists(segment, text));
  const isListed = (text: string): boolean =>
    Buffer.byteLength(text) >= MIN_BYTES && !/\s/.test(text) && recordCount(listing(text)) > recordCount(segments) / 2;
  if (texts.size > MAX_TEXTS || ![...texts].every(isListed)) return undefined;

  return (text) => {
    const indexed = listing(text);
    const others = segments.filter((segment) => !indexed.includes(segment));
    const index = readParquetSql(indexed.map(({ id }) => segmentFile(snapshot.dir, id, 'words')));
    // Should `folded` ever miss a common word, the search fails rather than leave its records out.
    const ids = `CASE WHEN ids IS NULL THEN error('A common word was looked up in the index') ELSE ids END`;
    const parts = [
      `SELECT unnest(${ids}) FROM ${index} WHERE contains(word, lower(${parameters.text(text)}))`,
      ...(others.length > 0
        ? [`SELECT id FROM ${recordsSql(snapshot, others)} WHERE ${byScan(parameters)(text)}`]
        : []),
    ];
    return `id IN (${parts.join(' UNION ALL ')})`;
  };
}

import type { Filter } from '../../../contract/trade/query.ts';
import { sql } from '../../sql/index.ts';
import { recordCount, recordsSql, segmentsSql, type Segment } from '../../store/index.ts';
import { byScan, textsOf, type TextTest } from '../fields/words.ts';
import { Reader } from '../gate/reader.ts';

/** A shorter text is in too many words, and each further one costs another look-up, where one scan serves all. */
const [MIN_BYTES, MAX_TEXTS] = [4, 3];

/** JavaScript's lower case, without the two rules that DuckDB's lacks: the final sigma, and the dot of İ. */
const folded = (text: string): string =>
  text.toWellFormed().toLowerCase().replaceAll('ς', 'σ').replaceAll('\u0307', '');

const lists = ({ commonWords }: Segment, text: string): boolean =>
  commonWords?.every((word) => !folded(word).includes(folded(text))) ?? false;

/** A test for the records of these segments by their indexes of words, if that spares reading most search texts. */
export function byIndex(reader: Reader, segments: Segment[], filters: Filter[]): TextTest | undefined {
  const texts = new Set(filters.flatMap((filter) => Object.values(textsOf(filter)).flat()));
  const listing = (text: string): Segment[] => segments.filter((segment) => lists(segment, text));
  const isListed = (text: string): boolean =>
    Buffer.byteLength(text) >= MIN_BYTES && !/\s/.test(text) && recordCount(listing(text)) > recordCount(segments) / 2;
  if (texts.size > MAX_TEXTS || ![...texts].every(isListed)) return undefined;

  return (text) => {
    const indexed = listing(text);
    const others = segments.filter((segment) => !indexed.includes(segment));
    const index = segmentsSql(reader.snapshot, indexed, 'words');
    // Should `folded` ever miss a common word, the search fails rather than leave its records out.
    const ids = sql`CASE WHEN ids IS NULL THEN error('A common word was looked up in the index') ELSE ids END`;
    const parts = [
      sql`SELECT unnest(${ids}) FROM ${index} WHERE contains(word, lower(${sql.text(text)}))`,
      ...(others.length > 0 ? [sql`SELECT id FROM ${recordsSql(reader.snapshot, others)} WHERE ${byScan(text)}`] : []),
    ];
    return reader.hasIdAmong(sql.join(parts, ' UNION ALL '));
  };
}

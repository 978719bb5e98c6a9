import { sql } from '../../sql/index.ts';
import { needingFiles, parquetPaths, segmentFile, type Segment } from '../../store/index.ts';
import type { Reader } from '../gate/reader.ts';
import { isPlain } from '../sources/segments.ts';

const known = new WeakMap<Segment, string[]>();

/**
 * The columns that no record of these segments leaves empty, as their files' footers tell. Reading descriptions only to
 * count them takes longer than all of a selection's sums.
 */
export async function filledColumns(reader: Reader, segments: Segment[]): Promise<string[]> {
  if (isPlain(reader) || !segments.some(({ hasRollUps }) => hasRollUps)) return [];
  const unknown = segments.filter((segment) => !known.has(segment));
  if (unknown.length > 0) {
    const files = unknown.map(({ id }) => segmentFile(reader.snapshot.dir, id, 'records'));
    const statement = sql`SELECT regexp_extract(file_name, 'segment=([\\w-]+).records.parquet$', 1) AS id, path_in_schema AS name
      FROM parquet_metadata(${parquetPaths(files)}${needingFiles(reader.snapshot, unknown, 'records')}) GROUP BY ALL HAVING bool_and(stats_null_count IS NOT DISTINCT FROM 0)`;
    const rows = await reader.rows<{ id: string; name: string }>(statement);
    const byId = Map.groupBy(rows, ({ id }) => id);
    for (const segment of unknown) known.set(segment, byId.get(segment.id)?.map(({ name }) => name) ?? []);
  }
  const [first = [], ...others] = segments.map((segment) => known.get(segment) ?? []);
  return first.filter((name) => others.every((own) => own.includes(name)));
}

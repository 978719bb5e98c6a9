import { randomUUID } from 'node:crypto';
import type { Filter } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { SEGMENT_COLUMNS } from '../../store/index.ts';
import type { Reader } from '../gate/reader.ts';
import { declaredRecords } from './held-records.ts';
import { isPlain, segmentsFor } from './segments.ts';

/** Some tens of megabytes. */
export const MAX_COPIED = 50_000;

/** Without the widest two, unless they are needed to select the records again. */
function columnsFor(reader: Reader, filter: Filter): Sql[] {
  const isSearched = [filter, ...(reader.holdingsFor([filter]) ?? [])].some(({ words }) => words);
  const hasFields = reader.fields.size > 0;
  const { other_cells, search_text, ...others } = SEGMENT_COLUMNS;
  return [
    ...Object.keys(others),
    ...(isSearched || hasFields ? ['search_text'] : []),
    ...(hasFields ? ['other_cells'] : []),
  ].map(sql.quoted);
}

/**
 * For work that asks many questions, all of records that pass the filter. Where these are few among many, finding them
 * again for each question takes longer than answering it, so `work` gets a reader of a copy. There are `atLeast` so many.
 */
export async function withCopyOf<T>(
  reader: Reader,
  { filter, atLeast }: { filter: Filter; atLeast: number },
  work: (reader: Reader) => Promise<T>,
): Promise<T> {
  const isAmongMany = segmentsFor(reader, [filter]).some(({ hasRollUps }) => hasRollUps);
  if (isPlain(reader) || !isAmongMany || atLeast > MAX_COPIED) return work(reader);
  const table = sql.id(`copy_${randomUUID().replaceAll('-', '')}`);
  try {
    const created = await reader.read(
      sql`SELECT ${columnsFor(reader, filter)} FROM ${declaredRecords(reader, filter)} LIMIT ${MAX_COPIED + 1}`,
      (select) => sql`CREATE TABLE ${table} AS ${select}`,
    );
    return await work(Number(created.value(0, 0)) > MAX_COPIED ? reader : reader.with({ copy: table }));
  } finally {
    // Without the caller's signal, which may have fired.
    await reader.engine.read(reader.snapshot, sql`DROP TABLE IF EXISTS ${table}`);
  }
}

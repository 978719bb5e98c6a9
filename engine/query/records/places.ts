import type { Filter } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import type { Reader } from '../gate/reader.ts';
import { selectedRows } from '../sources/held-records.ts';
import { withDeclaredKeys } from '../sources/merged-records.ts';
import { segmentsFor, storedRecords } from '../sources/segments.ts';

/** A record's id, and its place: the index of its segment in the snapshot, and its row's number in that file. */
export interface Found {
  id: number;
  segment_index: number;
  row_number: number;
}

/** `declaredRecords`, each with its place. Never for a plain reader. */
export function placedRecords(reader: Reader, filter: Filter): Sql {
  const segments = segmentsFor(reader, [filter]);
  const indexes = segments.map((segment) => reader.snapshot.segments.indexOf(segment));
  const place =
    segments.length > 0
      ? sql`[${indexes}][file_index::INTEGER + 1] AS segment_index, file_row_number AS row_number`
      : sql`0 AS segment_index, 0 AS row_number`;
  return withDeclaredKeys(
    reader,
    selectedRows(reader, storedRecords(reader, segments, [filter], [place]), [filter], { segments }),
  );
}

/** The records at these places of `placedRecords`, as declared. Only the pages that hold them are read. */
export function recordsAt(reader: Reader, places: Found[], filter: Filter): Sql {
  const parts = [...Map.groupBy(places, ({ segment_index }) => segment_index)].map(([index, own]) => {
    const segment = reader.snapshot.segments.slice(index, index + 1);
    return sql`SELECT * FROM ${storedRecords(reader, segment, [filter], [sql`file_row_number AS row_number`])}
      WHERE row_number IN (${own.map(({ row_number }) => row_number)})`;
  });
  // It keeps the entitlement out of the scans, where it would be tried on whole row groups.
  const paged = sql`(WITH paged AS MATERIALIZED (${sql.join(parts, ' UNION ALL ')}) FROM paged)`;
  if (reader.fields.size === 0) return reader.held(paged, [filter]);
  // A field may use merged names.
  return withDeclaredKeys(reader, selectedRows(reader, paged, [{ subsidiaries: filter.subsidiaries }], {}));
}

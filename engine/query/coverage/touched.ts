import type { Filter } from '../../../contract/trade/query.ts';
import { sql } from '../../sql/index.ts';
import { familiesOf } from '../gate/held.ts';
import type { Reader } from '../gate/reader.ts';
import { declaredRecords } from '../sources/held-records.ts';

/** The selected records in groups, each with the `parts` that match all of it. The parts are holdings. */
async function matchesOf(reader: Reader, selected: Filter, parts: Filter[]): Promise<[number, Filter[]][]> {
  if (parts.length === 0) return [];
  const families = familiesOf(parts, reader);
  const keys = families.map(({ condition, key }, at) => sql`CASE WHEN ${condition} THEN ${key} END AS key${at}`);
  const rows = await reader.rows<{ records: number } & Record<`key${number}`, string | null>>(
    sql`SELECT ${keys}, count(*)::DOUBLE AS records FROM ${declaredRecords(reader, selected)} GROUP BY ALL`,
  );
  const byKey = families.map(({ keysOf }) =>
    Map.groupBy(
      [...keysOf].flatMap(([part, own]) => own.map((key) => ({ part, key }))),
      ({ key }): string | null | undefined => key,
    ),
  );
  return rows.map((row) => [
    row.records,
    byKey.flatMap((own, at) => own.get(row[`key${at}`]) ?? []).map(({ part }) => part),
  ]);
}

function countsOf(parts: Filter[], matches: [number, Filter[]][]): number[] {
  const counts = new Map<Filter, number>();
  for (const [records, own] of matches) for (const part of own) counts.set(part, (counts.get(part) ?? 0) + records);
  return parts.map((part) => counts.get(part) ?? 0);
}

/** For each of the `parts`, which are holdings, how many of the selected records match it, in one pass. */
export async function countEach(reader: Reader, selected: Filter, parts: Filter[]): Promise<number[]> {
  return countsOf(parts, await matchesOf(reader, selected, parts));
}

/** The same, with each record counted only under the first part that it matches. */
export async function countFirstMatches(reader: Reader, selected: Filter, given: Filter[]): Promise<number[]> {
  // One filter may be given twice.
  const parts = given.map((part) => ({ ...part }));
  const places = new Map<Filter, number>(parts.map((part, place) => [part, place]));
  const firstOf = (own: Filter[]): Filter[] =>
    own.sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0)).slice(0, 1);
  const matches = await matchesOf(reader, selected, parts);
  return countsOf(
    parts,
    matches.map(([records, own]) => [records, firstOf(own)]),
  );
}

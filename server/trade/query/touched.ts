import type { Filter } from '../../../contract/trade/query.ts';
import { familiesOf } from './held.ts';
import type { Reader } from './reader.ts';

/** For each of the `parts`, which are holdings, how many of the selected records match it, in one pass. */
export async function countEach(reader: Reader, selected: Filter, parts: Filter[]): Promise<number[]> {
  if (parts.length === 0) return [];
  const families = familiesOf(parts, reader);
  const keys = families.map(({ condition, key }, at) => `CASE WHEN ${condition} THEN ${key} END AS key${at}`);
  const rows = await reader.rows<{ records: number } & Record<`key${number}`, string | null>>(
    `SELECT ${keys.join(', ')}, count(*)::DOUBLE AS records FROM ${reader.declared(selected)} GROUP BY ALL`,
  );
  const counts = new Map<Filter, number>();
  for (const [at, { keysOf }] of families.entries()) {
    const byKey = Map.groupBy(rows, (row) => row[`key${at}`]);
    for (const [part, own] of keysOf)
      for (const { records } of own.flatMap((key) => byKey.get(key) ?? []))
        counts.set(part, (counts.get(part) ?? 0) + records);
  }
  return parts.map((part) => counts.get(part) ?? 0);
}

/** The same, with each record counted only under the first part that it matches. */
export async function countFirstMatches(reader: Reader, selected: Filter, parts: Filter[]): Promise<number[]> {
  if (parts.length === 0) return [];
  const cases = parts.map((part, index) => `WHEN ${holdingCondition(part, reader.parameters)} THEN ${index}`);
  const rows = await reader.rows<{ part: number | null; records: number }>(
    `SELECT CASE ${cases.join(' ')} END AS part, count(*)::DOUBLE AS records FROM ${reader.declared(selected)} GROUP BY ALL`,
  );
  const counts = new Map(rows.map(({ part, records }) => [part, records]));
  return parts.map((_part, index) => counts.get(index) ?? 0);
}

import type { Filter } from '../../../contract/trade/query.ts';
import { holdingCondition } from './conditions.ts';
import type { Reader } from './reader.ts';

/** For each of the `parts`, which are holdings, how many of the selected records match it, in one pass. */
export async function countEach(reader: Reader, selected: Filter, parts: Filter[]): Promise<number[]> {
  if (parts.length === 0) return [];
  const counts = parts.map((part) => `count(*) FILTER (WHERE ${holdingCondition(part, reader.parameters)})::DOUBLE`);
  const [row] = await reader.rows<{ counts: number[] }>(
    `SELECT [${counts.join(', ')}] AS counts FROM ${reader.declared(selected)}`,
  );
  return row?.counts ?? [];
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

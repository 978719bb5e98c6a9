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

import type { Query } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { groupingKey, nameKindOf } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { hasUsualUnits, type Pricing } from '../sources/priced.ts';
import { rollsUp } from '../sources/roll-up-choice.ts';
import { summedRows } from '../sources/summed-rows.ts';
import type { Grouping } from '../../../contract/trade/field-refs.ts';

const MAX_LEADERS = 5000;
/** No name has a key below zero. */
export const ALSO_RAN = -1;

export interface Leaders {
  /** A grouping key that keeps the leaders' own, and gives all other companies `ALSO_RAN`. */
  key: Sql;
  groupCount: number;
}

/**
 * The companies that can be among the first `count` by value, as the roll-ups tell. Working out every figure for these
 * few alone is several times faster than doing so for all.
 */
export async function findLeaders(
  reader: Reader,
  { by: [field, ...more], sort, ...pricing }: Pricing & { by: Grouping[]; sort?: Query['sort'] },
  count: number,
): Promise<Leaders | undefined> {
  const isByValue = (sort?.by === 'amount' || sort?.by === 'valueUsd') && sort.direction === 'desc';
  if (!field || more.length > 0 || nameKindOf(field) !== 'company' || !isByValue || count > MAX_LEADERS)
    return undefined;
  if (!hasUsualUnits(pricing) || !rollsUp(reader, [groupingKey(field)], ...pricing.filters)) return undefined;

  const key = groupingKey(field);
  const rows = await reader.rows<{ key: bigint | null; groups: number }>(
    sql`WITH sizes AS MATERIALIZED (
       SELECT ${key} AS key, sum(value_sum) AS size FROM ${summedRows(reader, [groupingKey(field)], ...pricing.filters)} GROUP BY ALL),
     bar AS (SELECT size FROM sizes ORDER BY size DESC NULLS LAST LIMIT 1 OFFSET ${count - 1})
     SELECT key, (SELECT count(*) FROM sizes)::INTEGER AS groups FROM sizes
     WHERE size >= (SELECT size FROM bar) LIMIT ${MAX_LEADERS + 1}`,
  );
  const [first] = rows;
  // With too few companies that have a value, or too many that tie, there is nothing to gain.
  if (!first || rows.length > MAX_LEADERS) return undefined;
  const keys = [ALSO_RAN, ...rows.flatMap((row) => row.key ?? [])];
  return {
    key: sql`CASE WHEN ${key} NOT IN (${keys}) THEN ${ALSO_RAN} ELSE ${key} END`,
    groupCount: first.groups,
  };
}

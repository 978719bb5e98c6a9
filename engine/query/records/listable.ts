import type { Dimension } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { TradeRecord } from '../../../contract/trade/record.ts';
import { FALSE, sql, type Sql } from '../../sql/index.ts';
import { groupingKey } from '../fields/dimensions.ts';
import { heldCondition } from '../gate/held.ts';
import type { Reader } from '../gate/reader.ts';
import { declaredRecords, heldRecords } from '../sources/held-records.ts';
import { readRecordsById, recordOrderSql, type PageRequest } from './records.ts';

/** Of the records that count in a caller's figures, those that they may see one by one: whole holdings, and some more by id. */
export interface Listable {
  whole: Filter[];
  ids: number[];
}

/** Steps of the golden ratio, which spread any run of ids evenly. */
const SPREAD = sql`((id % 1000003) * 618034) % 1000003`;

/** Some of the reader's records, from all over them, and the same ones each time. */
export async function sampleIds(reader: Reader, count: number): Promise<number[]> {
  const rows = await reader.rows<{ id: number }>(
    sql`SELECT record.id::DOUBLE AS id FROM (SELECT id, ${SPREAD} AS place FROM ${heldRecords(reader)}) AS record
     ORDER BY record.place, record.id LIMIT ${count}`,
  );
  return rows.map(({ id }) => id);
}

const among = (ids: number[]): Sql => (ids.length > 0 ? sql`id IN (${ids})` : FALSE);

function listed(reader: Reader, { whole, ids }: Listable, filter: Filter): Sql {
  const isWhole = whole.length > 0 ? heldCondition(whole, reader) : FALSE;
  return sql`(SELECT * FROM ${declaredRecords(reader, filter)} WHERE ${among(ids)} OR (${isWhole}))`;
}

export async function countListable(reader: Reader, listable: Listable, filter: Filter): Promise<number> {
  const [row] = await reader.rows<{ count: number }>(
    sql`SELECT count(*)::DOUBLE AS count FROM ${listed(reader, listable, filter)}`,
  );
  return row?.count ?? 0;
}

/** How many rows of this grouping would each be one record from outside the whole holdings. */
export async function countLoneRecords(
  reader: Reader,
  by: Dimension[],
  filter: Filter,
  { whole }: Listable,
): Promise<number> {
  const bought = whole.length > 0 ? sql`id IN (SELECT id FROM ${listed(reader, { whole, ids: [] }, filter)})` : FALSE;
  const [row] = await reader.rows<{ count: number }>(
    sql`SELECT count(*)::DOUBLE AS count FROM (SELECT min(id) AS id FROM ${heldRecords(reader, filter)}
       GROUP BY ${by.map(groupingKey)} HAVING count(*) = 1) WHERE NOT ${bought}`,
  );
  return row?.count ?? 0;
}

export async function listableAmong(reader: Reader, listable: Listable, ids: number[]): Promise<Set<number>> {
  const rows = await reader.rows<{ id: number }>(
    sql`SELECT id::DOUBLE AS id FROM (SELECT id FROM ${listed(reader, listable, {})} WHERE ${among(ids)})`,
  );
  return new Set(rows.map(({ id }) => id));
}

export async function readListable(reader: Reader, listable: Listable, page: PageRequest): Promise<TradeRecord[]> {
  const { filter, offset, limit } = page;
  const found = await reader.rows<{ id: number }>(
    sql`SELECT record.id::DOUBLE AS id FROM ${listed(reader, listable, filter)} AS record
     ORDER BY ${recordOrderSql(reader, page)} LIMIT ${limit} OFFSET ${offset}`,
  );
  const ids = found.map(({ id }) => id);
  const byId = await readRecordsById(reader, ids);
  return ids.flatMap((id) => byId.get(id) ?? []);
}

import { sql, type SelectQueryBuilder } from 'kysely';
import type { PageQuery } from '../../contract/core/paging.ts';
import type { Db } from '../../engine/db/index.ts';

export async function countOf<Schema, From extends keyof Schema, Row>(
  db: Db,
  query: SelectQueryBuilder<Schema, From, Row>,
): Promise<number> {
  const { rows } = await sql<{
    total: number;
  }>`select count(*) as total from ${query.clearOrderBy()} as counted`.execute(db);
  return rows[0]?.total ?? 0;
}

/** One page of an ordered query, and how many rows it has in all. */
export async function readPage<Schema, From extends keyof Schema, Row>(
  db: Db,
  query: SelectQueryBuilder<Schema, From, Row>,
  { pageNum, pageSize }: PageQuery,
): Promise<{ total: number; rows: Row[] }> {
  const rows = await query
    .limit(pageSize)
    .offset((pageNum - 1) * pageSize)
    .execute();
  return { total: await countOf(db, query), rows };
}

/** Whether a column holds the text anywhere, ignoring case. `%` and `_` stand for themselves. */
export function contains(column: string, text: string) {
  const pattern = `%${text.replaceAll('\0', '').replace(/[!%_]/g, '!$&')}%`;
  return sql<boolean>`lower(${sql.ref(column)}) like lower(${pattern}) escape '!'`;
}

import type { Db, Tables } from './tables.ts';

export { fromJson, numbersIn, textsIn } from './json.ts';
export type { Db, Json, Tables } from './tables.ts';

type Counter = Tables['counters']['name'];

export async function readCounter(db: Db, name: Counter): Promise<number> {
  return (await db.selectFrom('counters').select('value').where('name', '=', name).executeTakeFirstOrThrow()).value;
}

/** The counter's row stays locked until the transaction ends, so values become visible in their order. */
export async function incrementCounter(db: Db, name: Counter): Promise<number> {
  const { value } = await db
    .updateTable('counters')
    .set((row) => ({ value: row('value', '+', 1) }))
    .where('name', '=', name)
    .returning('value')
    .executeTakeFirstOrThrow();
  return value;
}

/** Splits rows to insert, since both databases limit the values of one statement. */
export function inBatches<T>(rows: readonly T[], size = 500): T[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, index) =>
    rows.slice(index * size, (index + 1) * size),
  );
}

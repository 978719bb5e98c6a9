import { sql } from '../../sql/index.ts';
import type { Reader } from '../gate/reader.ts';
import { namesTable } from '../sources/spellings.ts';
import type { NumberColumn } from './columns.ts';

/** A column with no more keys gets all its names at once, so that the next click needs none. */
const ALL_AT_ONCE = 2000;

const lastLookUps = new WeakMap<NumberColumn, Promise<unknown>>();

/** Gives a column of keys the `names` of these codes, as `visibleKey` has them. */
export function lookUpNames(reader: Reader, kind: 'company' | 'place', column: NumberColumn, codes: number[]) {
  const { names, size } = column;
  const lookUp = async (): Promise<void> => {
    if (codes.every((code) => names.has(code))) return;
    const missing = [...(size <= ALL_AT_ONCE ? Array(size).keys() : new Set(codes))].filter((code) => !names.has(code));
    const keys = missing.flatMap((code) => column.valueOf(code) ?? []);
    const found = await reader.read(
      sql`SELECT key::VARCHAR, name FROM ${namesTable(reader)} WHERE kind = '${kind}' AND key IN (SELECT unnest(${sql.literal(`[${keys.join()}]`)}::BIGINT[]))`,
    );
    const byKey = new Map(found.getRows() as [string, string][]);
    missing.forEach((code, at) => names.set(code, byKey.get(keys[at] ?? '') ?? null));
  };
  // In turn, since the calls of one view ask for much the same.
  const done = (lastLookUps.get(column) ?? Promise.resolve()).then(lookUp, lookUp);
  lastLookUps.set(column, done);
  return done;
}

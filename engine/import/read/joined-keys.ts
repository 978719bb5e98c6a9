import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import type { Reading } from './book.ts';
import { cellNames, refuseWideRow, type Grid } from './spool.ts';

/** Eurostat's header over a column of several keys, with what runs across after the backslash: `freq,geo\TIME_PERIOD`. */
export const JOINED_KEYS = /^(\w+(?:,\w+)+)\\\w+/;

/** Gives each of the keys in such a first column a column of its own. */
export async function splitJoinedKeys({ scratch, file }: Reading, grid: Grid): Promise<Grid> {
  const [first] = await scratch.rows<{ line: number; c0: string | null }>(`SELECT line, c0 FROM ${grid.table} LIMIT 1`);
  const [header, keys] = JOINED_KEYS.exec(first?.c0 ?? '') ?? [];
  if (!first || !keys || header !== first.c0) return grid;
  const count = keys.split(',').length;
  const cells = [
    ...Array.from({ length: count }, (_, index) => `nullif(trim(keys[${index + 1}]), '')`),
    ...cellNames(grid.width).slice(1),
  ];
  if (cells.length > IMPORT_LIMITS.columns) refuseWideRow(file.name, first.line);
  const table = scratch.newName('grid');
  await scratch.run(
    `CREATE TABLE ${table} AS SELECT line, ${cells.map((cell, index) => `${cell} AS c${index}`).join(', ')}
     FROM (SELECT *, string_split(split_part(c0, chr(92), 1), ',') AS keys FROM ${grid.table})`,
  );
  await scratch.run(`DROP TABLE ${grid.table}`);
  return { table, width: cells.length };
}

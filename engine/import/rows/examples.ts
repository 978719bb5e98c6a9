import type { Row } from '../detect/header.ts';
import type { Plan } from '../detect/plan.ts';
import { readRows } from '../detect/table.ts';
import { untyped } from '../read/spool.ts';
import type { Scratch } from '../scratch.ts';

const MAX_EXAMPLES = 8;

/** The rows that a question shows. `lines` is a list or a query. */
export async function rowsAt(scratch: Scratch, { table }: Plan, lines: string): Promise<Row[]> {
  const rows = await readRows(scratch, table.grid, `line IN (${lines})`, MAX_EXAMPLES);
  return rows.map(({ line, cells }) => ({ line, cells: cells.slice(0, table.columns.length).map(untyped) }));
}

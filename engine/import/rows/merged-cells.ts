import type { Plan } from '../detect/plan.ts';
import type { Scratch } from '../scratch.ts';

/** A date or name in a cell that spans rows holds for each of them. An amount there counts once. */
export async function fillMergedCells(scratch: Scratch, { table: { grid, header }, sources }: Plan): Promise<void> {
  const columns = new Set(Object.values(sources).map(({ column }) => column?.index));
  const merges = (grid.merges ?? []).filter(({ column, first }) => first > header.lastLine && columns.has(column));
  for (const [column, own] of Map.groupBy(merges, (merge) => merge.column)) {
    const spans = await scratch.tableOf(
      { first: 'INTEGER', last: 'INTEGER' },
      own.map(({ first, last }) => [first, last]),
    );
    await scratch.run(
      `UPDATE ${grid.table} AS own SET c${column} = span.cell
       FROM (SELECT first, last, c${column} AS cell FROM ${spans} JOIN ${grid.table} ON line = first) AS span
       WHERE own.line > span.first AND own.line <= span.last AND own.c${column} IS NULL`,
    );
  }
}

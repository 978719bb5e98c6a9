import { TOLERANCE, type Statistics } from '../statistics.ts';
import { INDENTED_COLUMNS } from '../../read/indents.ts';
import type { Item } from './proofs.ts';
import type { Named } from './series.ts';

/** What readers leave in a cell, and publishers set names in with. */
const LEADER = /^[\s.·•–—-]*/;

/** How far each name is set in, in the cell where it first stands. */
async function depthsOf({ scratch, plan }: Statistics, series: Named[]): Promise<Map<string, number>> {
  const { grid, columns } = plan.table;
  const first = columns.slice(0, INDENTED_COLUMNS).map(({ index }) => index);
  const rows = await scratch.rows<{ line: number; cells: (string | null)[] }>(
    `SELECT line, [${first.map((index) => `c${index}`).join(', ')}] AS cells FROM ${grid.table}
     WHERE line IN (${series.map(({ line }) => line).join(', ')})`,
  );
  const cellsAt = new Map(rows.map(({ line, cells }) => [line, cells]));
  const spaces = new Map(grid.indents?.map(([line, column, count]) => [`${line} ${column}`, count]));
  return new Map(
    series.map(({ key, label, line }) => {
      const cells = cellsAt.get(line) ?? [];
      const at = cells.findIndex((cell) => cell?.replace(LEADER, '') === label.replace(LEADER, ''));
      return [key, (spaces.get(`${line} ${first[at] ?? ''}`) ?? 0) + (LEADER.exec(cells[at] ?? '')?.[0].length ?? 0)];
    }),
  );
}

/** A name holds those that are set in below it, if they fit within it. A centred title or a padded column does not fit. */
export async function withIndentedGroups(statistics: Statistics, series: Named[], items: Item[]): Promise<Item[]> {
  if (!items.some(({ kind }) => kind === 'named')) return items;
  const depths = await depthsOf(statistics, series);
  const depthOf = ({ key }: Item): number => depths.get(key) ?? 0;
  return items.map((item, order): Item => {
    if (item.kind !== 'named') return item;
    const held: Item[] = [];
    let [least, sum] = [Infinity, 0];
    for (let next = items[order + 1]; next && depthOf(next) > depthOf(item); next = items[order + 1 + held.length]) {
      if (next.says || next.kind === 'world') break;
      held.push(next);
      // The deeper ones are within these.
      if (depthOf(next) <= least) [least, sum] = [depthOf(next), sum + next.sum];
    }
    if (held.length === 0 || sum > item.sum * (1 + TOLERANCE)) return item;
    const keys = new Set(held.map(({ key }) => key));
    // One space may be a slip of the typist.
    return { ...item, kind: least - depthOf(item) > 1 ? 'group' : 'suspect', holds: ({ key }) => keys.has(key) };
  });
}

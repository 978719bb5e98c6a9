import type { Grouping } from '../../../contract/trade/field-refs.ts';
import type { PivotPath } from '../../../contract/trade/pivot.ts';
import type { Cell } from '../totals/tally.ts';
import type { Leaf, Plan } from './leaves.ts';

/** A cell, a subtotal or a total. */
export interface Spot {
  row: PivotPath;
  column: PivotPath;
  cells: Cell[];
}

export const spotId = (row: PivotPath, column: PivotPath): string => JSON.stringify([row, column]);
const prefixes = (path: PivotPath): PivotPath[] =>
  Array.from({ length: path.length + 1 }, (_, end) => path.slice(0, end));

/** The fields that a spot has a key for. */
export const fieldsOf = ({ layout }: Plan, row: PivotPath, column: PivotPath): Grouping[] => [
  ...layout.down.slice(0, row.length),
  ...layout.across.slice(0, column.length),
];

/** Each leaf's sums go to its own spot, and to every subtotal and total above it. */
export function rollUp(
  { layout: { down } }: Plan,
  leaves: Leaf[],
  counts: (leaf: Leaf, row: PivotPath, column: PivotPath) => boolean = () => true,
): Map<string, Spot> {
  const spots = new Map<string, Spot>();
  for (const leaf of leaves) {
    for (const row of prefixes(leaf.path.slice(0, down.length))) {
      for (const column of prefixes(leaf.path.slice(down.length))) {
        if (!counts(leaf, row, column)) continue;
        const id = spotId(row, column);
        const spot = spots.get(id) ?? { row, column, cells: [] };
        spots.set(id, spot);
        spot.cells.push(leaf.cell);
      }
    }
  }
  return spots;
}

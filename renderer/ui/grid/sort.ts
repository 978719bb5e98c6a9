import type { GridApi } from 'ag-grid-community';
import { joinList } from '../../../presentation/filter/address-lists.ts';
import type { ColumnSort } from '../../../presentation/filter/sort.ts';

/** The grid's sort, as `parseSort` reads it. */
export function sortTextOf(api: GridApi): string | undefined {
  const sorted = api.getColumnState().filter(({ sort }) => sort);
  sorted.sort((a, b) => (a.sortIndex ?? 0) - (b.sortIndex ?? 0));
  return joinList(sorted.map(({ colId, sort }) => (sort === 'desc' ? '-' : '') + colId)) || undefined;
}

/** A column's part in a sort, for its definition. */
export function sortOfColumn(
  sorts: ColumnSort[],
  id: string,
): { sort: 'asc' | 'desc' | null; sortIndex: number | null } {
  const index = sorts.findIndex(({ by }) => by === id);
  return { sort: sorts[index]?.direction ?? null, sortIndex: index < 0 ? null : index };
}

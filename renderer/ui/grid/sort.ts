import type { GridApi } from 'ag-grid-community';
import { isFieldRef, type FieldRef } from '../../../contract/trade/field-refs.ts';
import { joinList, splitList } from '../../../presentation/filter/address-lists.ts';

export interface ColumnSort<Id extends string = string> {
  by: Id;
  direction: 'asc' | 'desc';
}

export const MAX_SORTS = 4;

/** Reads `-valueUsd,date`. Columns that the grid does not have are left out. */
export function parseSort<Id extends string>(text: string | undefined, columns: readonly Id[]): ColumnSort<Id>[] {
  const sorts = splitList(text).flatMap((term): ColumnSort<Id>[] => {
    const by = columns.find((column) => column === term.replace(/^-/, ''));
    return by ? [{ by, direction: term.startsWith('-') ? 'desc' : 'asc' }] : [];
  });
  return sorts.slice(0, MAX_SORTS);
}

/** The fields that a sort names by reference. */
export const refsInSort = (text: string | undefined): FieldRef[] =>
  splitList(text)
    .map((term) => term.replace(/^-/, ''))
    .filter(isFieldRef);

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

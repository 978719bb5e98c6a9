import type { ColDef, GridApi, SortChangedEvent } from 'ag-grid-community';
import { useEffect, useRef } from 'react';
import { joinList } from '../../../presentation/filter/address-lists.ts';
import type { ColumnSort } from '../../../presentation/filter/sort.ts';

export interface GridSort {
  /** The same array until the sort changes. */
  sorts: ColumnSort[];
  /** Gets the user's sort, as `parseSort` reads it. */
  onSort: (text: string | undefined) => void;
}

const textOf = (sorts: ColumnSort[]): string =>
  joinList(sorts.map(({ by, direction }) => (direction === 'desc' ? '-' : '') + by));

function sortsIn(api: GridApi): ColumnSort[] {
  const columns = api.getColumnState().sort((a, b) => (a.sortIndex ?? 0) - (b.sortIndex ?? 0));
  return columns.flatMap(({ colId, sort }) => (sort ? [{ by: colId, direction: sort }] : []));
}

/** A column's part in a sort, for when it first appears. */
export function sortOfColumn(sorts: ColumnSort[], id: string): Pick<ColDef, 'initialSort' | 'initialSortIndex'> {
  const index = sorts.findIndex(({ by }) => by === id);
  return index < 0 ? {} : { initialSort: sorts[index]?.direction, initialSortIndex: index };
}

/**
 * Keeps the grid's sort and the page's in step, and gives the grid's listener. The page hears of a click late, so the
 * grid is not told what it reported itself: that would undo the next click.
 */
export function useSort(api: GridApi | undefined, { sorts, onSort }: Partial<GridSort>) {
  const reported = useRef<string[]>([]);
  useEffect(() => {
    if (!sorts || api?.isDestroyed() !== false || reported.current.includes(textOf(sorts))) return;
    reported.current = [];
    if (textOf(sorts) === textOf(sortsIn(api))) return;
    api.applyColumnState({
      state: sorts.map(({ by, direction }, sortIndex) => ({ colId: by, sort: direction, sortIndex })),
      defaultState: { sort: null, sortIndex: null },
    });
  }, [api, sorts]);
  // After every render: clicks that end where they began leave `sorts` as it was.
  useEffect(() => {
    if (sorts && textOf(sorts) === reported.current.at(-1)) reported.current = [];
  });
  return (event: SortChangedEvent): void => {
    if (event.source !== 'uiColumnSorted') return;
    const text = textOf(sortsIn(event.api));
    reported.current.push(text);
    onSort?.(text || undefined);
  };
}

import type { CellMouseOverEvent } from 'ag-grid-community';

/** A column's `context`. */
export interface ColumnContext {
  /** Writes a figure with the digits that its cell leaves out. A text in such a column shows whole if it is cut. */
  exact?: (value: number) => string;
}

/** Gives a cell its tooltip only once it is pointed at, which costs a long list nothing. */
export function showExactFigure({ event, value, colDef }: CellMouseOverEvent): void {
  const { exact } = (colDef.context ?? {}) as ColumnContext;
  const cell = (event?.target as Element | undefined)?.closest<HTMLElement>('.ag-cell');
  if (!cell || !exact) return;
  cell.title = typeof value === 'number' ? exact(value) : cell.scrollWidth > cell.clientWidth ? cell.innerText : '';
}

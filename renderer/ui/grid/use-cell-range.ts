import type { ColDef, GridApi } from 'ag-grid-community';
import { useState, type HTMLAttributes, type SyntheticEvent } from 'react';
import { cellsIn, holds, placesIn, spotOf, wholeOf, type CellRange, type RowSource, type Spot } from './cell-range.ts';
import { isCopyKey, isSelectAllKey } from './clipboard.ts';
import { copyCells } from './copy-cells.ts';

/** AG Grid's free edition selects no cells. This does: by dragging, with Shift, and with Ctrl+A. */
class RangeSelector<Row> {
  #api: GridApi<Row> | undefined;
  #anchor: Spot | undefined;
  #range: CellRange | undefined;
  #extends = false;
  #isPressed = false;

  readonly defaultColDef: ColDef<Row> = {
    cellClassRules: {
      'in-range': ({ api, column, node: { rowIndex, rowPinned } }) =>
        this.#range !== undefined && holds(this.#range, spotOf(api, { rowIndex: rowIndex ?? -1, rowPinned, column })),
    },
  };

  attach(api: GridApi<Row>): void {
    this.#api = api;
    for (const change of ['sortChanged', 'rowDataUpdated', 'displayedColumnsChanged'] as const)
      api.addEventListener(change, () => this.clear());
  }

  clear(): void {
    this.#show(undefined);
  }

  /** For the element around the grid. Where rows can be selected, a click with Shift selects those. */
  handlers(selectsRows: boolean, source?: RowSource<Row>): HTMLAttributes<HTMLElement> {
    return {
      onMouseDownCapture: (event) => {
        const spot = this.#spotAt(event);
        this.#isPressed = spot !== undefined;
        this.#extends = event.shiftKey && !selectsRows;
        if (spot && !this.#extends) this.#startAt(spot);
      },
      onMouseOver: (event) => {
        const spot = this.#isPressed && event.buttons === 1 ? this.#spotAt(event) : undefined;
        if (spot) this.#reach(spot);
      },
      onMouseUpCapture: () => (this.#isPressed = false),
      onFocusCapture: (event) => {
        const spot = this.#spotAt(event);
        if (spot && this.#extends) this.#reach(spot);
        else if (spot) this.#anchor = spot;
      },
      onKeyDownCapture: (event) => {
        const [api, spot] = [this.#api, this.#spotAt(event)];
        if (!api || !spot) return;
        const { nativeEvent, key, shiftKey } = event;
        const moves = /^(Arrow|Page|Home|End)/.test(key);
        this.#extends = moves && shiftKey;
        if ((moves && !shiftKey) || key === 'Escape') this.#startAt(spot);
        if (isSelectAllKey(nativeEvent)) this.#show(wholeOf(api));
        else if (isCopyKey(nativeEvent)) this.#copy(api, spot, source);
        else return;
        event.preventDefault();
        event.stopPropagation();
      },
    };
  }

  /** From the page, since the grid does not hear of a focus that it did not give. */
  #spotAt({ target }: SyntheticEvent): Spot | undefined {
    const cell = (target as Element).closest('.ag-cell');
    const column = this.#api?.getColumn(cell?.getAttribute('col-id') ?? '');
    const [, pinned, row] = /^(b-)?(\d+)$/.exec(cell?.closest('[row-index]')?.getAttribute('row-index') ?? '') ?? [];
    if (!this.#api || !column || !row) return undefined;
    return spotOf(this.#api, { rowIndex: Number(row), rowPinned: pinned ? 'bottom' : null, column });
  }

  #copy(api: GridApi<Row>, spot: Spot, source?: RowSource<Row>): void {
    const rows = this.#range ? [] : selectedPlaces(api);
    const range = this.#range ?? [spot, spot];
    if (rows.length > 1) copyRows(api, source);
    else copyCells(cellsIn(api, placesIn(range, 'row'), placesIn(range, 'column'), source));
  }

  #startAt(spot: Spot): void {
    this.#anchor = spot;
    this.clear();
  }

  #reach(end: Spot): void {
    const anchor = (this.#anchor ??= end);
    this.#show(anchor.row === end.row && anchor.column === end.column ? undefined : [anchor, end]);
  }

  #show(range: CellRange | undefined): void {
    if (!range && !this.#range) return;
    this.#range = range;
    this.#api?.refreshCells();
  }
}

function selectedPlaces(api: GridApi): number[] {
  return api
    .getSelectedNodes()
    .flatMap(({ rowIndex }) => rowIndex ?? [])
    .sort((a, b) => a - b);
}

/** The selected rows, in all the columns that are shown. */
export function copyRows<Row>(api: GridApi<Row>, source?: RowSource<Row>): void {
  copyCells(cellsIn(api, selectedPlaces(api), placesIn(wholeOf(api), 'column'), source));
}

export const useCellRange = <Row>(): RangeSelector<Row> => useState(() => new RangeSelector<Row>())[0];

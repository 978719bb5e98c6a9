import type { CellPosition, GridApi, IRowNode } from 'ag-grid-community';
import { MISSING } from '../../client/format.ts';
import type { Cell } from './clipboard.ts';

/** A cell's place among those shown. The rows pinned at the foot follow the others. */
export interface Spot {
  row: number;
  column: number;
}

/** Two opposite corners. */
export type CellRange = [anchor: Spot, end: Spot];

/** For a grid that holds only some of its rows. */
export interface RowSource<Row> {
  /** The rows at these places, which are in order. */
  rowsAt: (places: number[]) => Promise<Row[]>;
  cellOf: (row: Row, column: string) => Cell;
}

export function spotOf(api: GridApi, { rowIndex, rowPinned, column }: CellPosition): Spot {
  return {
    row: rowIndex + (rowPinned ? api.getDisplayedRowCount() : 0),
    column: api.getAllDisplayedColumns().indexOf(column),
  };
}

export const wholeOf = (api: GridApi): CellRange => [
  { row: 0, column: 0 },
  {
    row: api.getDisplayedRowCount() + api.getPinnedBottomRowCount() - 1,
    column: api.getAllDisplayedColumns().length - 1,
  },
];

export const holds = ([anchor, end]: CellRange, spot: Spot): boolean =>
  (['row', 'column'] as const).every((way) => (spot[way] - anchor[way]) * (spot[way] - end[way]) <= 0);

export const placesIn = ([anchor, end]: CellRange, way: keyof Spot): number[] =>
  Array.from({ length: Math.abs(end[way] - anchor[way]) + 1 }, (_, step) => Math.min(anchor[way], end[way]) + step);

/** A figure unrounded, and anything else as it reads. */
function cellAt(api: GridApi, rowNode: IRowNode, colKey: string): Cell {
  const value: unknown = api.getCellValue({ rowNode, colKey });
  if (value === null || value === undefined || value === MISSING) return null;
  return Number.isFinite(value) ? Number(value) : api.getCellValue({ rowNode, colKey, useFormatter: true });
}

/** The cells of these rows and columns, under their headers. A lone cell goes without. */
export async function cellsIn<Row>(
  api: GridApi<Row>,
  rows: number[],
  places: number[],
  source?: RowSource<Row>,
): Promise<Cell[][]> {
  const shown = api.getAllDisplayedColumns();
  const columns = places.flatMap((place) => shown[place] ?? []);
  const ids = columns.map((column) => column.getColId());
  const count = api.getDisplayedRowCount();
  const read = (node: IRowNode | undefined): Cell[] => ids.map((id) => node && cellAt(api, node, id));
  const listed = rows.filter((row) => row < count);
  const body = source
    ? (await source.rowsAt(listed)).map((row) => ids.map((id) => source.cellOf(row, id)))
    : listed.map((row) => read(api.getDisplayedRowAtIndex(row)));
  const foot = rows.slice(listed.length).map((row) => read(api.getPinnedBottomRow(row - count)));
  const header = rows.length * ids.length > 1 ? [columns.map((column) => column.getColDef().headerName)] : [];
  return [...header, ...body, ...foot];
}

// Grid.tsx is left out, so that only a lazy module brings AG Grid with it.
export type { RowSource } from './cell-range.ts';
export { isCopyKey, isEnterKey, type Cell } from './clipboard.ts';
export { copyCells } from './copy-cells.ts';
export type { ColumnContext } from './exact-figure.ts';
export { copyRows } from './use-cell-range.ts';
export { ROW_HEIGHT, widthForNumber } from './sizes.ts';
export { sortOfColumn } from './sort.ts';
export { useWheelByRows } from './use-wheel-by-rows.ts';

// Grid.tsx is left out, so that only a lazy module brings AG Grid with it.
export { isCopyKey, isEnterKey, toClipboardText, type Cell } from './clipboard.ts';
export { ROW_HEIGHT, widthForNumber } from './sizes.ts';
export { sortOfColumn, sortTextOf } from './sort.ts';
export { useWheelByRows } from './use-wheel-by-rows.ts';

export { isCopyKey, isEnterKey, toClipboardText, type Cell } from './clipboard.ts';
export { Grid, ROW_HEIGHT, widthForNumber } from './Grid.tsx';
export { parseSort, sortOfColumn, sortTextOf, type ColumnSort } from './sort.ts';

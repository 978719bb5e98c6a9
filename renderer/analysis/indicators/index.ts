export { useFinding, useIndicator, type Found } from './asking.ts';
export { ConcentrationTile } from './ConcentrationTile.tsx';
export { indicatorChart, indicatorTable, isUnavailable } from './declaring.tsx';
export { drawBalance } from './drawings.ts';
export { IndicatorActions } from './IndicatorActions.tsx';
export { likeOption } from './options.tsx';
export {
  activeContentPanel,
  benchmarkPanels,
  cagrPanel,
  changePanel,
  seasonalityPanel,
  turnoverPanel,
} from './panels.tsx';
export { Facts, WordedTable } from './WordedTable.tsx';

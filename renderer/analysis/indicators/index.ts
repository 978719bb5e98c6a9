export { useFinding, useIndicator, type Found } from './asking.ts';
export { ConcentrationTile } from './ConcentrationTile.tsx';
export { indicatorChart, indicatorTable, isUnavailable } from '../../../presentation/indicators/declaring.ts';
export { drawBalance } from '../../../presentation/indicators/drawings.ts';
export { IndicatorActions } from './IndicatorActions.tsx';
export { likeOption } from '../../../presentation/indicators/options.ts';
export {
  activeContentPanel,
  benchmarkPanels,
  cagrPanel,
  changePanel,
  seasonalityPanel,
  turnoverPanel,
} from '../../../presentation/indicators/panels.ts';
export { Facts, WordedTable } from './WordedTable.tsx';

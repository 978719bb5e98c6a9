export { useFinding, useIndicator } from './asking.ts';
export { ConcentrationTile } from './ConcentrationTile.tsx';
export { IndicatorActions } from './IndicatorActions.tsx';
export { INDICATOR_LOOKS, indicatorLook } from './looks.tsx';
export { Facts, WordedTable } from './WordedTable.tsx';

export {
  askQuery,
  usePick,
  useQuery,
  useScope,
  useScopeUnits,
  ViewContext,
  type Answer,
  type Asking,
  type Params,
  type ViewScope,
} from './context.ts';
export {
  definePanel,
  panelRow,
  panelsIn,
  type PanelDeclaration,
  type Setting,
  type ViewDeclaration,
  type ViewPart,
} from '../../../presentation/panels/declaration.ts';
export { DeclaredPanel } from './DeclaredPanel.tsx';
export {
  barPattern,
  BARS,
  NAME_WIDTH,
  patternRemarks,
  stepName,
  timeAxis,
  wholeFirst,
  type Drawing,
  type Pen,
} from '../../../presentation/panels/drawing.ts';
export { FieldChecks, FieldItems } from './field-pickers.tsx';
export { GrowthMark, LowCoverageMark, MixedMark } from './figure-marks.tsx';
export { Headline, Tile } from './Headline.tsx';
export { measuresOption } from './measures.tsx';
export {
  amountsOf,
  basisName,
  canHavePrice,
  fieldMetricsOf,
  groupName,
  metricOf,
  priceUnit,
  type Metric,
  type MetricName,
} from '../../../presentation/panels/metrics.ts';
export {
  amountOption,
  amountsIn,
  choiceOption,
  Control,
  grainOption,
  limitOption,
  mapOption,
  paramOption,
  type Option,
  type OptionSchema,
} from '../../../presentation/panels/options.ts';
export { Answered, PanelFrame } from './PanelFrame.tsx';
export { useAddress, useView } from './use-view.tsx';

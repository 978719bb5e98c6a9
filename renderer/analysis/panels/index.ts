export { usePick, useQuery, useScope, useScopeUnits, ViewContext } from './context.ts';
export { Control } from './Control.tsx';
export { DeclaredPanel } from './DeclaredPanel.tsx';
export { FieldChecks, FieldItems } from './field-pickers.tsx';
export { GrowthMark, LowCoverageMark, MixedMark } from './figure-marks.tsx';
export { Headline, Tile } from './Headline.tsx';
export { Answered, PanelFrame } from './PanelFrame.tsx';
export { defineLook, type Look, type ViewScreen } from './screen.ts';
export { useAddress, useView } from './use-view.tsx';

export { useFilterCaption, useGoods } from './captions.ts';
export { FieldEditor } from './FieldEditor.tsx';
export { FilterBar } from './FilterBar.tsx';
export { PeriodButton } from './PeriodEditor.tsx';
export { useMeantDates } from './captions.ts';

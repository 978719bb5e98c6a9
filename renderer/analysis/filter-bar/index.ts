export { useFilterCaption } from './captions.ts';
export { describeFilter } from '../../../presentation/filter/chips.ts';
export { FieldEditor, type Editable } from './FieldEditor.tsx';
export { FilterBar } from './FilterBar.tsx';

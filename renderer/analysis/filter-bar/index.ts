export { useFilterCaption } from './captions.ts';
export { describeFilter } from './chips.ts';
export { FieldEditor, type Editable } from './FieldEditor.tsx';
export { FilterBar } from './FilterBar.tsx';

export { DoubtNotes } from './DoubtNotes.tsx';
export { ExportRecordsButton } from './ExportRecordsButton.tsx';
export { ExportTableButton } from './ExportTableButton.tsx';
export { saveExport } from './save-export.ts';

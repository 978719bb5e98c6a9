export { ExportRecordsButton } from './ExportRecordsButton.tsx';
export { ExportTableButton } from './ExportTableButton.tsx';

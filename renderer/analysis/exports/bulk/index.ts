export { BulkExportPage } from './BulkExportPage.tsx';

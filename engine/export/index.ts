export { writeExport, type ExportContent, type ExportOptions } from './write-export.ts';
export type { CellKind, CellValue } from './sheet.ts';
export { tableWorkbook } from './table-workbook.ts';

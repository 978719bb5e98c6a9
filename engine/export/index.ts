export { writeExport, writeSheet, type ExportContent, type ExportOptions } from './write-export.ts';
export { cellSql, type CellKind, type CellValue, type Sheet } from './sheet.ts';
export { tableWorkbook } from './table-workbook.ts';

export { writeBytes, writeExport, writeSheet, type ExportContent, type ExportOptions } from './write-export.ts';
export { cellSql, type CellKind, type CellValue, type Sheet } from './sheet.ts';
export { tableWorkbook } from './table-workbook.ts';
export { boardSlides } from './pptx-slides.ts';
export { boardWorkbook } from './xlsx-pages.ts';

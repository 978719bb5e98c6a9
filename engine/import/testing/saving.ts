import { buffer } from 'node:stream/consumers';
import * as XLSX from '@e965/xlsx';
import ExcelJS from 'exceljs';
import yazl from 'yazl';

/** `sheets` maps a name to rows of cells. `adjust` gets the ExcelJS workbook before it is written. */
export async function xlsx(sheets, adjust = () => undefined) {
  const workbook = new ExcelJS.Workbook();
  for (const [name, rows] of Object.entries(sheets)) workbook.addWorksheet(name).addRows(rows);
  adjust(workbook);
  return Buffer.from(await workbook.xlsx.writeBuffer());
}

export function legacyWorkbook(rows, bookType = 'biff8') {
  const workbook = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(rows, { UTC: true }), 'Sheet1');
  return XLSX.write(workbook, { bookType, type: 'buffer' });
}

export function zip(files) {
  const archive = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) archive.addBuffer(Buffer.from(content), name);
  archive.end();
  return buffer(archive.outputStream);
}

export function delimited(rows, { separator = ',', lineEnd = '\n', quoteAll = false, trailing = false } = {}) {
  const cell = (value) => {
    const text = String(value ?? '');
    return quoteAll || text.includes(separator) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => row.map(cell).join(separator) + (trailing ? separator : '') + lineEnd).join('');
}

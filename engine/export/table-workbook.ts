import { readFile } from 'node:fs/promises';
import { discard } from '../../contract/platform/system/files.ts';
import type { Reader } from '../query/index.ts';
import { scratchFile, sheetOfRows, type CellValue, type Column } from './sheet.ts';
import { writeXlsx } from './xlsx.ts';

/** A workbook of one table that is small enough for memory. */
export async function tableWorkbook(
  reader: Reader,
  title: string,
  columns: Column[],
  rows: CellValue[][],
): Promise<Buffer> {
  const sheet = sheetOfRows(reader, title, columns, rows);
  const path = await scratchFile(reader);
  try {
    await writeXlsx(reader, [sheet], path, { onRows: () => undefined });
    return await readFile(path);
  } finally {
    await discard(path);
  }
}

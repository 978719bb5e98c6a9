import { readFile } from 'node:fs/promises';
import type { CellObject, WorkBook } from '@e965/xlsx';
import iconv from 'iconv-lite';
import { AppError } from '../../../contract/catalogue.ts';
import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import { reasonOf } from '../../runtime/errors.ts';
import type { Book, Reading } from './book.ts';
import { cellFormatOf, numberCell } from './cell-formats.ts';
import { encodingOfFile } from './encoding.ts';
import { RowSpool, spoolText } from './spool.ts';
import { damaged } from './zip.ts';

const ROWS_PER_FLUSH = 5000;

function cellText(cell: CellObject | undefined, date1904: boolean): string {
  if (cell?.v === undefined) return '';
  if (cell.t === 'e') return cell.w ?? '#N/A';
  if (typeof cell.v === 'number') return numberCell(cell.v, cellFormatOf(String(cell.z ?? '')), date1904);
  return cell.v instanceof Date ? cell.v.toISOString().slice(0, 10) : spoolText(String(cell.v));
}

/** Reads the formats that cannot be streamed: `.xls`, `.xlsb`, `.ods`, and the web pages that portals call `.xls`. */
export async function openLegacyWorkbook(reading: Reading, size: number, isMarkup = false): Promise<Book> {
  const { scratch, file } = reading;
  if (size > IMPORT_LIMITS.legacyWorkbookBytes) {
    throw new AppError('fileTooLarge', { file: file.name, limit: `${IMPORT_LIMITS.legacyWorkbookBytes / 2 ** 20} MB` });
  }
  const bytes = await readFile(file.path);
  const encoding = isMarkup ? await encodingOfFile(file.path, reading.encoding, scratch.signal) : undefined;
  const markup = encoding && iconv.decode(bytes, encoding).trim();
  if (markup !== undefined && !/<(\w+:)?table/i.test(markup)) {
    throw new AppError('notATable', { file: file.name, kind: markup.startsWith('<?xml') ? 'XML' : 'HTML' });
  }
  if (markup !== undefined && !/<\/(\w+:)?table/i.test(markup)) throw new AppError('fileCutOff', { file: file.name });

  const { read } = await import('@e965/xlsx');
  let workbook: WorkBook;
  try {
    // `raw` keeps a web page's cells as text, so that its dates and numbers follow our rules.
    const options = { dense: true, raw: true, cellNF: true, cellFormula: false, cellHTML: false };
    workbook = read(markup ?? bytes, { ...options, type: markup === undefined ? 'buffer' : 'string' });
  } catch (error) {
    throw /password|encrypt/i.test(reasonOf(error))
      ? new AppError('fileEncrypted', { file: file.name })
      : damaged(file, error);
  }
  const date1904 = workbook.Workbook?.WBProps?.date1904 ?? false;
  const sheets = workbook.SheetNames.map((name, index) => ({
    name,
    hidden: Boolean(workbook.Workbook?.Sheets?.[index]?.Hidden),
    load: () =>
      RowSpool.fill(scratch, file.name, async (spool) => {
        const rows: (CellObject[] | undefined)[] = workbook.Sheets[name]?.['!data'] ?? [];
        for (const [at, row] of rows.entries()) {
          if (row)
            spool.add(
              at + 1,
              row.map((cell) => cellText(cell, date1904)),
            );
          if (at % ROWS_PER_FLUSH === 0) await spool.flush();
        }
        const spanning = workbook.Sheets[name]?.['!merges']?.filter(({ s, e }) => e.r > s.r);
        return spanning?.map(({ s, e }) => ({ column: s.c, first: s.r + 1, last: e.r + 1 }));
      }),
  }));
  return { format: markup === undefined ? 'xls' : 'html', encoding, sheets, date1904, warnings: [] };
}

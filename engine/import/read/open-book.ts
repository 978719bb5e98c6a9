import { AppError } from '../../../contract/catalogue.ts';
import type { Book, Reading } from './book.ts';
import { openDelimited } from './delimited.ts';
import { showEncodingOfGrid } from './encoding-samples.ts';
import { splitJoinedKeys } from './joined-keys.ts';
import { openJson } from './json.ts';
import { openLegacyWorkbook } from './legacy-workbook.ts';
import { openParquet } from './parquet.ts';
import { sniff } from './sniff.ts';
import { openStaged } from './staged-book.ts';
import { openXlsx } from './xlsx.ts';
import { openZip } from './zip.ts';

async function openZipped(reading: Reading): Promise<Book> {
  const zip = await openZip(reading.file);
  const part = (name: RegExp) => zip.entries.find((entry) => name.test(entry.name));
  const workbook = part(/^\/?xl\/workbook\.xml$/i);
  if (workbook) {
    return openXlsx(reading, zip, workbook).catch((error: unknown) => {
      zip.close();
      throw error;
    });
  }
  zip.close();
  if (part(/^(word|ppt)\//)) {
    throw new AppError('notATable', { file: reading.file.name, kind: part(/^word\//) ? 'Word' : 'PowerPoint' });
  }
  return openLegacyWorkbook(
    reading,
    zip.entries.reduce((sum, { size }) => sum + size, 0),
  );
}

async function openByContent(reading: Reading): Promise<Book> {
  const { container, head, size } = await sniff(reading.file);
  if (container === 'zip') return openZipped(reading);
  if (container === 'parquet') return openParquet(reading);
  if (container === 'json') return openJson(reading, size);
  if (container === 'text') return openDelimited(reading, head);
  return openLegacyWorkbook(reading, size, container === 'markup');
}

/** Opens a file that `unpackAll` gave. Always `close` the book. */
export async function openBook(reading: Reading): Promise<Book> {
  const { stage } = reading.file;
  const book = await (stage ? openStaged(reading, stage, openByContent) : openByContent(reading));
  book.sheets = book.sheets.map((sheet) => ({
    ...sheet,
    async load() {
      const grid = await splitJoinedKeys(reading, await sheet.load());
      await showEncodingOfGrid(reading.scratch, book, grid);
      return grid;
    },
  }));
  return book;
}

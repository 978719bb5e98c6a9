import { AppError, type MessageCode } from '../../contract/catalogue.ts';
import type { FileOptions } from '../../contract/data/imports/index.ts';
import { profileTable, readRows, type Table } from './detect/table.ts';
import { shareOf } from './detect/value-kinds.ts';
import type { InputFile } from './read/book.ts';
import { openBook } from './read/open-book.ts';
import { TYPED, untyped } from './read/spool.ts';
import { unpackAll } from './read/unpack.ts';
import { orderShownBy } from './rows/dates.ts';
import { withScratch } from './scratch.ts';
import { parseDate } from './values/dates.ts';

const MAX_CELLS = 2_000_000;

export type Spelling = Pick<FileOptions, 'dateOrder' | 'decimal'>;

/** The first sheet of a file that is no trade file, read whole. Past two million cells it fails with `tooLarge`. */
export function readSmallTable(
  context: { tempDir: string; signal?: AbortSignal },
  input: InputFile,
  tooLarge: MessageCode,
) {
  return withScratch(context, async (scratch) => {
    const [file = input] = await unpackAll(scratch, [input]);
    const book = await openBook({ scratch, file, onProgress: () => undefined });
    try {
      const sheet = book.sheets.find(({ hidden }) => !hidden);
      if (!sheet) throw new AppError('noRows', { file: file.name });
      const table = await profileTable(scratch, { file, book, sheet: sheet.name, grid: await sheet.load() });
      if (table.rows * table.grid.width > MAX_CELLS) throw new AppError(tooLarge, { file: file.name });
      return { table, rows: await readRows(scratch, table.grid, table.isData, table.rows) };
    } finally {
      book.close?.();
    }
  });
}

/** For figures that have decimals, so that a lone point is a decimal point unless the cells have decimal commas. */
export function decimalParser(cells: string[], { decimal }: Spelling): (cell: string) => number {
  const shows = (pattern: RegExp): boolean => cells.some((cell) => pattern.test(cell));
  const hasCommas = shows(/,(\d{1,2}|\d{4,})$|^0,/) || (shows(/^\d,\d{3}$/) && !shows(/\./));
  const usesComma = decimal ? decimal === 'comma' : hasCommas;
  return (cell) => {
    if (cell.startsWith(TYPED)) return Number(untyped(cell));
    return Number(usesComma ? cell.replace(/[.\s]/g, '').replace(',', '.') : cell.replace(/[,\s]/g, ''));
  };
}

/** Settles the order of day and month from all the cells, or asks for it. */
export function dateParser(
  table: Table,
  cells: string[],
  { dateOrder }: Spelling,
): (cell: string) => ReturnType<typeof parseDate> {
  const dates = [...new Set(cells)];
  const { order: shown, ambiguous } = orderShownBy(dates);
  const order = dateOrder ?? shown;
  if (!order && ambiguous.length > 0) {
    throw new AppError('whichDateOrder', {
      file: table.file.name,
      column: table.columns.find((column) => shareOf(column, 'date') >= 0.8)?.name ?? '',
      examples: ambiguous.slice(0, 3).join(', '),
    });
  }
  const periods = new Map(dates.map((date) => [date, parseDate(date, order ?? 'dmy', table.book.date1904)]));
  return (cell) => periods.get(cell);
}

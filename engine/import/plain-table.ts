import { AppError } from '../../contract/catalogue.ts';
import { FIELD_LIMITS, type PlainTable } from '../../contract/data/fields/index.ts';
import type { InputFile } from './read/book.ts';
import { openBook } from './read/open-book.ts';
import { cellNames, TYPED, untyped } from './read/spool.ts';
import { withScratch } from './scratch.ts';
import { numbersOf } from './values/numbers.ts';

const MAX_CELLS = 3_000_000;

/** A title stands alone in its line, above a header of two cells or more. */
const isHeader = (cells: string[]): boolean => cells.filter(Boolean).length > 1;

/** The first sheet of a file, under its header. A column of figures comes as numbers, but the first is always text. */
export function readPlainTable(
  context: { tempDir: string; signal?: AbortSignal },
  file: InputFile,
): Promise<PlainTable> {
  return withScratch(context, async (scratch) => {
    const book = await openBook({ scratch, file, onProgress: () => undefined });
    try {
      const grid = await book.sheets.find(({ hidden }) => !hidden)?.load();
      const count = grid ? await scratch.count(grid.table) : 0;
      if (!grid || count === 0) throw new AppError('noRows', { file: file.name });
      if (count > FIELD_LIMITS.lookupRows + 1 || count * grid.width > MAX_CELLS)
        throw new AppError('tooManyLookupRows');
      const lines = await scratch.rows<{ cells: string[] }>(
        `SELECT [${cellNames(grid.width)
          .map((name) => `coalesce(${name}, '')`)
          .join(', ')}] AS cells FROM ${grid.table} ORDER BY line`,
      );
      const all = lines.map(({ cells }) => cells);
      const [header = [], ...body] = all.slice(Math.max(0, all.findIndex(isHeader)));
      const used = [...header.keys()].filter((place) => header[place] || body.some((cells) => cells[place]));
      const columns = used.map((place, index) => {
        const cells = body.map((row) => row[place] ?? '');
        const typed = cells.map((cell) => (cell.startsWith(TYPED) ? Number(untyped(cell)) : cell));
        const numbers = index > 0 ? numbersOf(typed, book.separator === ';' ? 'comma' : 'point') : undefined;
        return numbers?.map((number) => number ?? '') ?? cells.map(untyped);
      });
      return {
        columns: used.map((place) => untyped(header[place] ?? '')),
        rows: body.map((_, row) => columns.map((cells) => cells[row] ?? '')),
      };
    } finally {
      book.close?.();
    }
  });
}

import { AppError } from '../../contract/catalogue.ts';
import { HS_REVISIONS } from '../../contract/trade/revisions.ts';
import type { InputFile } from './read/book.ts';
import { openBook } from './read/open-book.ts';
import { cellNames, TYPED, untyped } from './read/spool.ts';
import { withScratch } from './scratch.ts';

const MAX_CELLS = 1_000_000;
const YEARS_BETWEEN_REVISIONS = 5;

export interface Correlation {
  revision: number;
  /** A newer code and an older one, wherever they differ. */
  pairs: [string, string][];
}

/** A spreadsheet drops the zero that begins a code, and "ex" marks a part of one. */
function subheadingIn(cell: string): string[] {
  const digits = /^(?:ex)?\s*(\d{3,4}\.?\d\d)$/i.exec(cell)?.[1];
  return digits ? [digits.replace('.', '').padStart(6, '0')] : [];
}

const yearIn = (cell: string): number[] => {
  const year = /^(?:from|to)?\s*HS\s*(?:20)?(\d\d)$/i.exec(cell)?.[1];
  return year ? [2000 + Number(year)] : [];
};

const tellsRelationship = (cells: string[]): boolean =>
  cells.some((cell) => /^relationship|^'?[1nm]\s*(:|to)\s*[1nm]$/i.test(cell));

/** A conversion table gives each new code one old one, and so lacks links. Only a correlation names the relationship. */
function tableIn(rows: string[][]): Correlation | 'conversion' | undefined {
  const [first, second] = rows.map((cells) => cells.flatMap(yearIn)).find(({ length }) => length === 2) ?? [];
  if (!first || !second || Math.abs(first - second) !== YEARS_BETWEEN_REVISIONS) return undefined;
  const revision = HS_REVISIONS.find((year) => year === Math.max(first, second));
  const links = rows.map((cells) => cells.flatMap(subheadingIn)).filter(({ length }) => length === 2);
  if (!revision || links.length === 0) return undefined;
  if (!rows.some(tellsRelationship)) return 'conversion';
  const pairs = links.map(([a = '', b = '']): [string, string] => (first > second ? [a, b] : [b, a]));
  const moved = pairs.filter(([newer, older]) => newer !== older);
  return { revision, pairs: [...new Map(moved.map((pair) => [pair.join(), pair])).values()] };
}

/** The UN's correlation of one HS revision with the one before, from its workbook or from that sheet as CSV. */
export function readCorrelationFile(
  context: { tempDir: string; signal?: AbortSignal },
  file: InputFile,
): Promise<Correlation> {
  return withScratch(context, async (scratch) => {
    const book = await openBook({ scratch, file, onProgress: () => undefined });
    try {
      let hasConversion = false;
      for (const sheet of book.sheets) {
        const grid = await sheet.load();
        if (grid.width === 0 || (await scratch.count(grid.table)) * grid.width > MAX_CELLS) continue;
        const cells = cellNames(grid.width).map((name) => `coalesce(${name}, '')`);
        const lines = await scratch.rows<{ cells: string[] }>(
          `SELECT [${cells.join(', ')}] AS cells FROM ${grid.table} ORDER BY line`,
        );
        const plain = (cell: string): string => (cell.startsWith(TYPED) ? String(Number(untyped(cell))) : cell.trim());
        const table = tableIn(lines.map((line) => line.cells.map(plain)));
        if (typeof table === 'object') return table;
        hasConversion ||= table === 'conversion';
      }
      throw new AppError(hasConversion ? 'conversionNotCorrelation' : 'noCorrelationTable', { file: file.name });
    } finally {
      book.close?.();
    }
  });
}

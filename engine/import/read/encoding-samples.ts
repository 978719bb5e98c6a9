import { message } from '../../../contract/catalogue.ts';
import type { Scratch } from '../scratch.ts';
import type { Book } from './book.ts';
import { isUnicode } from './encoding.ts';
import { cellNames, type Grid } from './spool.ts';

const SAMPLES = 5;
const SAMPLE_LENGTH = 40;

/** Only a person can tell that a legacy encoding is the right one, so a few of its cells are shown. */
export async function showEncoding(scratch: Scratch, book: Book, grid: Grid): Promise<void> {
  const { encoding } = book;
  if (!encoding || isUnicode(encoding) || book.encodingSamples?.length) return;
  const rows = await scratch.rows<{ cell: string }>(
    `SELECT regexp_extract(cell, '(?s).{0,${SAMPLE_LENGTH / 2}}?[^[:ascii:]].{0,${SAMPLE_LENGTH}}') AS cell
     FROM (SELECT unnest([${cellNames(grid.width).join(', ')}]) AS cell FROM ${grid.table}) AS grid
     WHERE strlen(grid.cell) > length(grid.cell) LIMIT 1000`,
  );
  const cells = [...new Set(rows.map(({ cell }) => cell.replace(/\s+/g, ' ')))];
  // From all over, since a header's words say little of the names below it.
  const step = Math.max(1, Math.floor(cells.length / SAMPLES));
  book.encodingSamples = cells.filter((_, index) => index % step === 0).slice(0, SAMPLES);
  if (cells.length > 0)
    book.warnings.push(message('readInEncoding', { encoding, cells: book.encodingSamples.join('; ') }));
}

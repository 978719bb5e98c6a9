import { message } from '../../../contract/catalogue.ts';
import type { Scratch } from '../scratch.ts';
import type { Book } from './book.ts';
import { isUnicode } from './encoding.ts';
import { cellNames, type Grid } from './spool.ts';

const SAMPLES = 5;
const SAMPLE_LENGTH = 40;
const SEARCHED = 1000;
const NOT_ASCII = new RegExp(`.{0,${SAMPLE_LENGTH / 2}}?\\P{ASCII}.{0,${SAMPLE_LENGTH}}`, 'su');

const needsSamples = ({ encoding, encodingSamples }: Book): boolean =>
  encoding !== undefined && !isUnicode(encoding) && !encodingSamples?.length;

/** Only a person can tell that a legacy encoding is the right one, so a few of its cells are shown. */
export function showEncoding(book: Book, all: string[]): void {
  if (!needsSamples(book)) return;
  const passages = all.flatMap((cell) => NOT_ASCII.exec(cell)?.[0] ?? []).slice(0, SEARCHED);
  const cells = [...new Set(passages.map((cell) => cell.replace(/\s+/g, ' ')))];
  // From all over, since a header's words say little of the names below it.
  const step = Math.max(1, Math.floor(cells.length / SAMPLES));
  book.encodingSamples = cells.filter((_, index) => index % step === 0).slice(0, SAMPLES);
  if (cells.length > 0)
    book.warnings.push(
      message('readInEncoding', { encoding: book.encoding ?? '', cells: book.encodingSamples.join('; ') }),
    );
}

export async function showEncodingOfGrid(scratch: Scratch, book: Book, grid: Grid): Promise<void> {
  if (!needsSamples(book)) return;
  const rows = await scratch.rows<{ cell: string }>(
    `SELECT cell FROM (SELECT unnest([${cellNames(grid.width).join(', ')}]) AS cell FROM ${grid.table})
     WHERE strlen(cell) > length(cell) LIMIT ${SEARCHED}`,
  );
  showEncoding(
    book,
    rows.map(({ cell }) => cell),
  );
}

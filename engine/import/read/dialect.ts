import { AppError } from '../../../contract/catalogue.ts';
import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import { JOINED_KEYS } from './joined-keys.ts';
import { CELL_END } from './spool.ts';
import { Tokenizer, type Dialect } from './tokenizer.ts';

/** Of two that fit equally well the earlier wins, since commas also stand in numbers and names. */
const SEPARATORS = ['\t', ';', '|', ',', '~', '^'];
const QUOTINGS = [
  { quote: '"', backslash: false },
  { quote: '"', backslash: true },
  { quote: "'", backslash: false },
];

/** How well the dialect splits the sample into rows of one width. */
function fit(sample: Buffer, dialect: Dialect): number {
  const tokenizer = new Tokenizer('', dialect);
  let text: string;
  try {
    text = tokenizer.push(sample).toString('latin1') + tokenizer.push(Buffer.from('\n')).toString('latin1');
  } catch (error) {
    // Reading the file reports it, if no other dialect does better. Spaces, which split a wide header too, must not.
    return error instanceof AppError && error.code === 'tooManyColumns' ? Math.log2(IMPORT_LIMITS.columns) : -1;
  }
  const rowsByWidth = new Map<number, number>();
  for (const row of text.split('\n')) {
    const width = row.split(CELL_END).length - 1;
    if (width > 1) rowsByWidth.set(width, (rowsByWidth.get(width) ?? 0) + 1);
  }
  const regular = Math.max(0, ...[...rowsByWidth].map(([width, rows]) => rows * Math.log2(width)));
  const split = [...rowsByWidth].reduce((sum, [width, rows]) => sum + rows * Math.log2(width), 0);
  const rows = [...rowsByWidth.values()].reduce((sum, count) => sum + count, 1);
  // Rows may leave out their empty last cells, so those of another width count for something.
  const quoting = (1 + Math.min(1, tokenizer.quotedCells / rows) / 100) / (1 + tokenizer.strayQuotes / rows);
  return (regular + (split - regular) / 4) * quoting;
}

export function sniffDialect(sample: Buffer): Dialect {
  const start = sample.toString('latin1', 0, 1000);
  const afterKeys = start[JOINED_KEYS.exec(start)?.[0].length ?? -1];
  const declared = /^"?sep=([\t -~])"?[\r\n]/i.exec(start)?.[1] ?? SEPARATORS.find((each) => each === afterKeys);
  const separators = declared ? [declared] : SEPARATORS.filter((separator) => sample.includes(separator));
  let best = { dialect: { separator: ',', quote: '"', backslash: false }, fit: 0 };
  for (const separator of separators) {
    // Tab-separated files often have no quoting, and then a cell may begin with a quote.
    const unquoted = separator === ',' || separator === ';' ? [] : [{ quote: '', backslash: false }];
    for (const quoting of [...QUOTINGS, ...unquoted]) {
      if (quoting.backslash && !sample.includes('\\"')) continue;
      if (quoting.quote === "'" && !sample.includes(`'${separator}`)) continue;
      const dialect = { separator, ...quoting };
      const found = fit(sample, dialect);
      if (found > best.fit) best = { dialect, fit: found };
    }
  }
  // Spaces are everywhere, so they separate only where nothing else does.
  const spaced = { separator: ' ', quote: '"', backslash: false };
  return best.fit === 0 && fit(sample, spaced) > 0 ? spaced : best.dialect;
}

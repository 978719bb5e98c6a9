import { AppError } from '../../contract/catalogue.ts';
import type { Observation } from '../../contract/analysis/forecasting/index.ts';
import type { InputFile } from './read/book.ts';
import { untyped } from './read/spool.ts';
import { dateParser, decimalParser, readSmallTable, type Spelling } from './small-table.ts';
import { isLongerThanMonth } from './values/dates.ts';
import { isBlank } from './values/text.ts';
import { TOTAL_PATTERN } from './values/vocabulary.ts';

const TOTAL = new RegExp(`^(${TOTAL_PATTERN}):?$`, 'i');

/** A row of units, a note or a sum. A figure of a series that lacks its month is none of them. */
const isAside = (series: string, month: string, value: string): boolean =>
  TOTAL.test(month) || (month === '' && (!/\d/.test(value) || TOTAL.test(series)));

/** `2,640` is either of two numbers, unless another value shows what its comma is. */
function decimalOf(file: string, values: string[]): Spelling['decimal'] {
  const isDoubtful = (value: string): boolean => /^[1-9]\d{0,2},\d{3}$/.test(value);
  const doubtful = values.filter(isDoubtful);
  const hasMarks = values.some((value) => /[.,]/.test(value) && !isDoubtful(value));
  if (doubtful.length === 0) return undefined;
  if (hasMarks) return values.some((value) => /,(\d{1,2}|\d{4,})$|^0,/.test(value)) ? 'comma' : 'point';
  if (values.some((value) => /^\d{3}$/.test(value))) return 'point';
  throw new AppError('whichDecimalMark', { file, column: 'value', examples: doubtful.slice(0, 3).join(', ') });
}

/** Reads the columns `series`, `month` and `value`. A blank value is a month without a price. */
export async function readSeriesFile(
  context: { tempDir: string; signal?: AbortSignal },
  input: InputFile,
  options: Spelling = {},
): Promise<Map<string, Observation[]>> {
  const { table, rows } = await readSmallTable(context, input, 'seriesFileTooLarge');
  const file = table.file.name;
  const cellsOf = (name: string): string[] => {
    // A unit may follow the name, in the same cell or in the row below.
    const alike = table.columns.filter(({ label }) => new RegExp(`^${name}\\b`, 'i').test(label.trim()));
    const column = alike.length === 1 ? alike[0] : alike.find(({ label }) => label.trim().toLowerCase() === name);
    if (!column) throw new AppError('seriesColumnMissing', { file, column: name });
    return rows.map(({ cells }) => cells[column.index]?.trim() ?? '');
  };
  const [names, months, values] = [cellsOf('series'), cellsOf('month'), cellsOf('value')];
  const [periodOf, numberOf] = [
    dateParser(table, months, options),
    decimalParser(values, { decimal: options.decimal ?? decimalOf(file, values) }),
  ];

  const found = new Map<string, Map<string, number>>();
  for (const [index, { line }] of rows.entries()) {
    const [series, date, cell] = [untyped(names[index] ?? ''), months[index] ?? '', values[index] ?? ''];
    if (isAside(series, untyped(date), untyped(cell))) continue;
    const period = periodOf(date);
    if (!period || isLongerThanMonth(period))
      throw new AppError('seriesMonthUnusable', { file, line, text: untyped(date) });
    const known = found.get(series) ?? new Map<string, number>();
    found.set(series, known);
    if (isBlank(cell)) continue;
    const [month, value] = [period.date.slice(0, 7), numberOf(cell)];
    if (!(Math.abs(value) < 1e18)) throw new AppError('seriesValueUnusable', { file, line, text: untyped(cell) });
    if (known.has(month)) throw new AppError('seriesMonthRepeated', { file, line, series, month });
    known.set(month, value);
  }
  if (found.size === 0) throw new AppError('noRows', { file });
  return new Map([...found].map(([series, known]) => [series, [...known].map(([month, value]) => ({ month, value }))]));
}

import { AppError, message } from '../../../contract/catalogue.ts';
import { dateText, monthSpan, type MonthSpan } from '../../../contract/trade/periods.ts';
import type { Plan } from '../detect/plan.ts';
import { untyped } from '../read/spool.ts';
import { resolveCountry } from '../values/countries.ts';
import { parseDate, type FiscalYears, type Period } from '../values/dates.ts';
import { FISCAL_WORD, HALF_WORD, QUARTER_WORD, runsIn } from '../values/period-words.ts';
import { fold } from '../values/text.ts';

// What a period's cell leaves open, and the rest of its column, its header, the titles or the user settle.

const USUAL_STARTS = [4, 7, 10];
const STARTS_BY_COUNTRY: Record<number, string[]> = {
  7: ['AU', 'NZ', 'PK', 'BD', 'EG', 'KE', 'UG', 'TZ', 'ET', 'NP', 'BT', 'MU'],
  10: ['US', 'TH', 'HT', 'TT'],
};
const MONTH_NAMES = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

const yearAndTwoDigits = (cell: string) => /^(\d{4}) ?[-–/] ?(\d\d)$/.exec(cell);
const isPlainYear = (cell: string): boolean =>
  /^\D{0,3}\d{4}\D{0,6}$/.test(cell) && parseDate(cell, 'dmy')?.precision === 'year';

/** Spells out what the cells of one column mean by "T1", "S1", or a bare number under "Quarter". */
export function spellParts(cells: string[], header = ''): string[] {
  const name = QUARTER_WORD.test(fold(header)) ? 'quarter' : HALF_WORD.test(fold(header)) ? 'half' : undefined;
  const reaches = (pattern: RegExp): boolean => cells.some((cell) => pattern.test(cell));
  const areMonths = reaches(/(?<!\p{L})T(0?[5-9]|1[0-2])(?![\d:])/u);
  const areWeeks = reaches(/(?<!\p{L})S(0?[3-9]|[1-5]\d)(?!\d)/u);
  return cells.map((cell) => {
    const place = name && /^(\d\d?|[iv]+)(?:\.0*)?$/i.exec(untyped(cell))?.[1];
    if (place) return `${name} ${place}`;
    if (areWeeks) return cell.replace(/(?<!\p{L})S(?=\d)/u, 'week ');
    return areMonths ? cell.replace(/(?<!\p{L})T(?=\d\d?(?![\d:]))/u, 'M') : cell;
  });
}

/** The first month of the twelve that the texts name, if they agree on one. */
function statedStart(texts: string[]): number | undefined {
  const starts = texts.flatMap(runsIn).flatMap(({ first, last }) => (first === last + 1 ? [first] : []));
  return new Set(starts).size === 1 ? starts[0] : undefined;
}

/** Under the title "Exports, January-October", a year is that part of it. A title that names one year speaks of that. */
function withTitlesMonths(titles: string[], cells: string[]): string[] {
  const [title, ...others] = titles.filter((line) => runsIn(line).some(({ first, last }) => first < last));
  const [run] = runsIn(title ?? '');
  if (!title || !run || others.length > 0) return cells;
  const years = title.match(/(?<!\d)(19|20)\d\d(?!\d)/g) ?? [];
  const beside =
    /\p{L}{3,}\.? ?[-–—] ?\p{L}{3,}\.?,? \(?(\d{4})(?! ?(?:[-–/,&]|and) ?\d)|(\d{4})\W{0,4}\p{L}{3,}\.? ?[-–—]/u.exec(
      title,
    );
  const only = years.length === 1 ? years[0] : (beside?.[1] ?? beside?.[2]);
  const months = `${MONTH_NAMES[run.first - 1] ?? ''}-${MONTH_NAMES[run.last - 1] ?? ''}`;
  return cells.map((cell) => {
    const year = isPlainYear(cell) ? /\d{4}/.exec(cell)?.[0] : undefined;
    return year && year === (only ?? year) ? `${months} ${year}` : cell;
  });
}

/** "2011-12" is a fiscal year among its like, and a month among months. There, "2012-13" is nothing. */
function withTwoYearsSettled(cells: string[], isSaidFiscal: boolean): string[] {
  const pairs = [...new Set(cells)].map(yearAndTwoDigits).filter((pair) => pair !== null);
  const allFollow = pairs.every(([, year, next]) => (Number(year) + 1) % 100 === Number(next));
  if (allFollow && pairs.length === 1 && !isSaidFiscal) return cells;
  return cells.map((cell) => {
    const pair = yearAndTwoDigits(cell);
    return !pair ? cell : allFollow ? `FY ${cell}` : Number(pair[2]) > 12 ? '' : cell;
  });
}

function askForStart(
  plan: Plan,
  column: string,
  examples: string[],
  starts: number[],
  readAs: (start: number) => MonthSpan,
): void {
  const [example = ''] = examples;
  plan.questions.push({
    kind: 'fiscalStart',
    field: 'date',
    column: column || null,
    examples,
    message: message('whichFiscalStart', { file: plan.table.file.name, examples: examples.join(', ') }),
    rows: [],
    answers: starts.map((fiscalStart) => ({
      label: message('fiscalYearIs', { example, ...readAs(fiscalStart) }),
      options: { fiscalStart },
      total: null,
    })),
  });
}

/** What `read` makes of each cell, once it is spelt out. Asks where fiscal years begin, and goes on with the likely month. */
export function readInContext(
  plan: Plan,
  column: string,
  written: string[],
  read: (cell: string, fiscal: FiscalYears | undefined, index: number) => Period | undefined,
): (Period | undefined)[] {
  const { options, remembered, layout, table } = plan;
  const { titles } = table.header;
  const labels = table.columns.map(({ label }) => label);
  const { constant, column: reporters } = plan.sources.reporter ?? {};
  const reporter = resolveCountry(constant ?? reporters?.values[0] ?? '');
  const namedByStart = reporter === 'JP' || /[ぁ-ヺ]/.test([...titles, ...labels].join());
  const saysFiscal = (text: string): boolean => FISCAL_WORD.test(fold(text)) || (namedByStart && text.includes('年度'));
  // Beside a month, a year is the calendar's whatever the title says of the whole.
  const about = plan.sources.month || plan.monthsAcross ? [column] : [column, ...titles];
  const isSaidFiscal = about.some(saysFiscal) || statedStart(about) !== undefined;

  const cells = withTwoYearsSettled(spellParts(written), isSaidFiscal || options.fiscalStart !== undefined).map(
    (cell) => ((isSaidFiscal || saysFiscal(cell)) && isPlainYear(cell) ? `FY ${/\d{4}/.exec(cell)?.[0] ?? ''}` : cell),
  );
  const plain = withTitlesMonths(about, cells).map((cell, index) => read(cell, { start: 4, namedByStart }, index));
  const open = plain.flatMap((period, index) => (period?.needsStart ? [index] : []));
  const last = open.at(-1);
  if (last === undefined) return plain;

  const readFrom = (start: number, index: number) => read(cells[index] ?? '', { start, namedByStart }, index);
  const readAs = (start: number): MonthSpan => {
    const period = parseDate(cells[last] ?? '', 'dmy', false, { start, namedByStart });
    return monthSpan(period ? dateText(period.date, period.precision) : '');
  };
  const shown = (index: number): string => untyped(written[index] ?? '');
  const hasTwoYears = /\d\d ?[-–—/] ?\d\d/.test(shown(last));
  if (options.fiscalStart === 1 && hasTwoYears)
    throw new AppError('fiscalYearSpansTwo', { file: table.file.name, example: shown(last) });
  const stated = statedStart([column, ...titles, ...labels, ...new Set(written)]);
  let start = options.fiscalStart ?? stated ?? remembered.fiscalStart ?? layout?.fiscalStart;
  if (start === undefined) {
    const ofCountry = USUAL_STARTS.find((month) => STARTS_BY_COUNTRY[month]?.includes(reporter ?? ''));
    start = runsIn(shown(last))[0]?.first ?? ofCountry ?? 4;
    const starts = [...new Set([start, ...USUAL_STARTS, ...(hasTwoYears ? [] : [1])])];
    askForStart(plan, column, [...new Set(open.toReversed().map(shown))].slice(0, 3), starts, readAs);
  }
  plan.warnings.push(message('fiscalYearsRead', { example: shown(last), ...readAs(start) }));
  for (const index of open) plain[index] = readFrom(start, index);
  return plain;
}

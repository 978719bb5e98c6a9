import { isPartOfYear, parseDate, parseMonth, spansYears } from './dates.ts';
import { memoised } from './memo.ts';
import { TO_DATE_WORD } from './period-words.ts';
import { fold } from './text.ts';

export interface PeriodHeader {
  /** A date as `parseDate` reads it; or a month's number, a quarter or the like, whose year stands elsewhere. */
  period: string;
  isMonthOnly: boolean;
  /** What else the header says, such as "Imported value in". */
  rest: string;
}

const MAX_WORDS = 12;
const MAX_PERIOD_WORDS = 7;
const UNSPACED =
  /(\d{4}(?:财年|年度?)(?:第?[一二三四1-4](?:季度?|四半期)|[上下]半年|(?:前|\d\d?月?[-–—~～至到])?\d\d?个?月份?)?(?:累计)?)/;
const TWO_YEARS = /^(\d{4}) ?[-–—/] ?(?:\d\d){1,2}$/;
const COMPARES = /%|growth|change|\bvar|\bdiff|between|\bvs\b|增|同比/i;

function isDated(text: string): boolean {
  const year = Number((parseDate(text, 'dmy') ?? parseDate(text, 'mdy'))?.date.slice(0, 4));
  return year >= 1945 && year <= 2099;
}

/** The longest run of the words that passes the test, and the others. */
function findRun(words: string[], test: (text: string) => boolean): { text: string; others: string[] } | undefined {
  for (let length = Math.min(MAX_PERIOD_WORDS, words.length); length > 0; length--) {
    for (let start = 0; start + length <= words.length; start++) {
      const text = words.slice(start, start + length).join(' ');
      if (test(text)) return { text, others: words.toSpliced(start, length) };
    }
  }
  return undefined;
}

function findPeriod(words: string[]): (Omit<PeriodHeader, 'rest'> & { others: string[] }) | undefined {
  const dated = findRun(words, (text) => isDated(text) || spansYears(text));
  if (dated && !isDated(dated.text)) return undefined;
  const part = findRun(dated?.others ?? words, isPartOfYear);
  if (dated) {
    // "2024 Value Q1"
    const joined = part && `${dated.text} ${part.text}`;
    return joined && isDated(joined)
      ? { period: joined, isMonthOnly: false, others: part.others }
      : { period: dated.text, isMonthOnly: false, others: dated.others };
  }
  // Beside "T5", "T1" is a month too.
  const other = part ?? findRun(words, (text) => /^T([5-9]|1[0-2])$/.test(text));
  if (other) return { period: other.text, isMonthOnly: true, others: other.others };
  const month = findRun(words, (text) => !/^\d+$/.test(text) && parseMonth(text) !== undefined);
  return month && { period: String(parseMonth(month.text)), isMonthOnly: true, others: month.others };
}

/** Reads `2023`, `Jan-24`, `January`, `Q1 2024`, `2024 - 2025`, `Jan-Jun 2024` or `Imported value in 2019`. */
export const readPeriodHeader = memoised((header): Readonly<PeriodHeader> | undefined => {
  const words = header
    .replace(/^[XY](?=\d{4})/i, '')
    .replace(UNSPACED, ' $1 ')
    .split(/[\s_(),]+/)
    .filter(Boolean);
  const found = words.length > MAX_WORDS ? undefined : findPeriod(words);
  if (!found) return undefined;
  const { period, isMonthOnly } = found;
  const rest = found.others.join(' ');
  // The period would be taken for a whole one, or a change between two years for a fiscal year.
  if (TO_DATE_WORD.test(fold(rest)) || /year to$/i.test(rest)) return undefined;
  return TWO_YEARS.test(period) && COMPARES.test(rest) ? undefined : { period, isMonthOnly, rest };
});

/** Whether a header such as "2023/2024" sets two years against each other that have columns of their own. */
export function comparesYears({ period }: PeriodHeader, all: PeriodHeader[]): boolean {
  const year = parseDate(period, 'dmy')?.needsStart && TWO_YEARS.exec(period)?.[1];
  return Boolean(year) && [0, 1].every((step) => all.some((other) => other.period === String(Number(year) + step)));
}

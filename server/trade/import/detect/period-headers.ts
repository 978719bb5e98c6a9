import { parseDate, parseMonth } from '../values/dates.ts';

export interface PeriodHeader {
  /** A date as `parseDate` reads it, or the number of a month whose year stands elsewhere. */
  period: string;
  isMonthOnly: boolean;
  /** What else the header says, such as "Imported value in". */
  rest: string;
}

function periodOf(text: string): Omit<PeriodHeader, 'rest'> | undefined {
  const year = Number(parseDate(text, 'dmy')?.date.slice(0, 4) ?? parseDate(text, 'mdy')?.date.slice(0, 4));
  if (year >= 1950 && year <= 2099) return { period: text, isMonthOnly: false };
  const month = /^\d+$/.test(text) ? undefined : parseMonth(text);
  return month ? { period: String(month), isMonthOnly: true } : undefined;
}

/** Reads `2023`, `Jan-24`, `January` or `Imported value in 2019`. */
export function readPeriodHeader(header: string): PeriodHeader | undefined {
  const words = header
    .replace(/^[XY](?=\d{4})/i, '')
    .replace(/(\d{4}年(?:\d{1,2}月份?)?)/, ' $1 ')
    .split(/[\s_(),]+/)
    .filter(Boolean);
  if (words.length > 12) return undefined;
  for (let length = Math.min(3, words.length); length > 0; length--) {
    for (let start = 0; start + length <= words.length; start++) {
      const found = periodOf(words.slice(start, start + length).join(' '));
      if (found) return { ...found, rest: words.toSpliced(start, length).join(' ') };
    }
  }
  return undefined;
}

import type { DateOrder } from '../../../contract/data/imports/index.ts';
import type { DatePrecision } from '../../../contract/trade/fields.ts';
import { addMonths, daysInMonth, monthNumber, monthsIn, precisionOfRun } from '../../../contract/trade/periods.ts';
import { dateOfSerial } from '../read/cell-formats.ts';
import { TYPED, untyped } from '../read/spool.ts';
import { monthNamed } from './month-names.ts';
import { readPeriodWords, runOf, type PeriodWords } from './period-words.ts';
import { fold, wholeDigits } from './text.ts';

export interface Period {
  /** The period's first day, `YYYY-MM-DD`. */
  date: string;
  precision: DatePrecision;
  /** It is, or lies in, a fiscal year whose first month it does not state. */
  needsStart?: true;
}

export interface FiscalYears {
  /** Their first month. */
  start: number;
  /** "FY2024" begins in 2024, as in Japan. Elsewhere it ends then. */
  namedByStart?: boolean;
}

/** Serves to recognise a fiscal year before its start is known. */
const SOME_FISCAL_YEARS: FiscalYears = { start: 4 };

const [FIRST_YEAR, LAST_YEAR] = [1800, 2199];
/** Two-digit years from here on are of the last century. Comtrade's data begins in 1962. */
const CENTURY_PIVOT = 62;
const [FIRST_SERIAL, LAST_SERIAL] = [20_000, 70_000];

/** A time of day at the end of a date, with its zone. */
export const TIME_PATTERN =
  '[T ,]+(\\d{1,2}:\\d\\d[\\d:.,]* ?(?:[AaPp]\\.?[Mm]\\.?)? ?(?:Z|UTC|GMT)? ?(?:[+-]\\d\\d(?::?\\d\\d)?)?)$';
const TIME = new RegExp(TIME_PATTERN);

/** A month on its own: `3`, `M03`, `3月`, `Mar`, `março`, `03 - March`. */
export function parseMonth(text: string): number | undefined {
  const plain = fold(untyped(text)).trim().replace(/\.0*$/, '');
  const number = Number(/^(?:m|thang ?)?(\d{1,2})(?:月份?)?$/.exec(plain)?.[1]);
  if (number >= 1 && number <= 12) return number;
  const [, digits, name = plain] = /^[[(]?(\d{1,2})[\]). -]+(\p{L}+)$/u.exec(plain) ?? [];
  const named = monthNamed(name);
  return digits === undefined || Number(digits) === named ? named : undefined;
}

function period(year: number, month?: number, day?: number): Period | undefined {
  if (!(year >= FIRST_YEAR && year <= LAST_YEAR)) return undefined;
  const date = new Date(Date.UTC(year, (month ?? 1) - 1, day ?? 1));
  if (date.getUTCMonth() !== (month ?? 1) - 1 || date.getUTCDate() !== (day ?? 1)) return undefined;
  const precision = day !== undefined ? 'day' : month !== undefined ? 'month' : 'year';
  return { date: date.toISOString().slice(0, 10), precision };
}

function fullYear(digits: string): number {
  if (digits.length !== 2) return digits.length === 4 ? Number(digits) : NaN;
  return Number(digits) + (Number(digits) >= CENTURY_PIVOT ? 1900 : 2000);
}

function inOrder(first: number, second: number, year: number, order: DateOrder): Period | undefined {
  return order === 'dmy' ? period(year, second, first) : period(year, first, second);
}

function fromDigits(digits: string, order: DateOrder, date1904: boolean): Period | undefined {
  const part = (from: number, to?: number): number => Number(digits.slice(from, to));
  const isModern = /^(19|20)/.test(digits);
  if (digits.length === 4) return period(part(0));
  if (digits.length === 5 && part(0) >= FIRST_SERIAL && part(0) <= LAST_SERIAL) {
    return { date: dateOfSerial(part(0), date1904), precision: 'day' };
  }
  if (digits.length === 6)
    return isModern ? period(part(0, 4), part(4)) : /^..(19|20)/.test(digits) ? period(part(2), part(0, 2)) : undefined;
  if (digits.length !== 7 && digits.length !== 8 && digits.length !== 14) return undefined;
  const yearFirst = isModern && digits.length > 7 ? period(part(0, 4), part(4, 6), part(6, 8)) : undefined;
  return (
    yearFirst ??
    (digits.length <= 8 && /(19|20)..$/.test(digits) ? inOrder(part(0, -6), part(-6, -4), part(-4), order) : undefined)
  );
}

const FILLER =
  /^(de|del|of|st|nd|rd|th|er|m|t|z|г|года?|ngay|thang|nam|年|月|月份|日|号|년|월|일|(mon|tue|wed|thu|fri|sat|sun)\w*)$/;
const fillers = (word: string): boolean => FILLER.test(word) || FILLER.test(word.normalize('NFC'));

function fromParts(text: string, order: DateOrder): Period | undefined {
  if (/[^\p{L}\d\s./,'_-]/u.test(text)) return undefined;
  const numbers = text.match(/\d+/g) ?? [];
  const words = (text.match(/\p{L}+/gu) ?? []).filter((word) => !fillers(word));
  const [a = '', b = '', c = ''] = numbers;
  if (words.length > 1 || numbers.length > 3 - words.length) return undefined;
  if (words[0]) {
    const month = monthNamed(words[0]);
    if (!month) return undefined;
    // "24-Jan" may be a day with no year.
    if (numbers.length === 1) return a.length === 2 && /^\d/.test(text) ? undefined : period(fullYear(a), month);
    return a.length === 4 ? period(Number(a), month, Number(b)) : period(fullYear(b), month, Number(a));
  }
  if (numbers.length === 1) return a.length === 4 ? period(Number(a)) : undefined;
  if (numbers.length === 2) {
    if (a.length === 4 && b.length <= 2) return period(Number(a), Number(b));
    return b.length === 4 && a.length <= 2 ? period(Number(b), Number(a)) : undefined;
  }
  if (a.length === 4 || text.includes('年')) return period(fullYear(a), Number(b), Number(c));
  return inOrder(Number(a), Number(b), fullYear(c), text.includes('thang') ? 'dmy' : order);
}

function run(year: number, month: number, months: number): Period | undefined {
  const first = period(year, month);
  return first && { date: first.date, precision: precisionOfRun(month, months) };
}

/** The second year of "2024-25" or "2024-2025". */
const follows = (year: number, digits: string): boolean => String(year + 1).endsWith(digits);

function fromWords(said: PeriodWords, { start, namedByStart }: FiscalYears): Period | undefined {
  const [first = '', second] = said.years;
  const year = fullYear(first);
  if (second !== undefined && !follows(year, second)) return undefined;
  const isFiscal = said.isFiscal || second !== undefined;
  const found = runOf(said, isFiscal ? start : 1);
  if (!found) return undefined;
  const { month, months } = found;
  const crossesNewYear = month + months > 13;
  if (second === undefined && said.ending) return run(year - Number(crossesNewYear), month, months);
  // "Apr-Mar 2024" may begin or end in 2024, and is then named as a fiscal year is.
  const opening = (itsStart: number): number =>
    second !== undefined || namedByStart || itsStart === 1 ? year : year - 1;
  if (said.months.length === 2 && crossesNewYear) return run(opening(month), month, months);
  if (!isFiscal) return run(year, month, months);
  const placed = run(opening(start) + Number(month < start), month, months);
  return placed && { ...placed, needsStart: true };
}

/** Whether the words say more than a day, a month or a year does. */
function saysMore({ years, months, part, ending, isFiscal, isToDate }: PeriodWords): boolean {
  const isTwoYears = years[0]?.length === 4 && years[1] !== undefined && follows(Number(years[0]), years[1]);
  // "2011-12" is a month, and "2011 Jan 12" a day.
  const isFiscalYear = isTwoYears && Number(years[1]) > (months.length > 0 ? 31 : 12);
  return Boolean(part ?? ending) || isFiscal || isToDate || isFiscalYear || months.length > 1;
}

function simpleDate(text: string, order: DateOrder, date1904 = false): Period | undefined {
  const digits = wholeDigits(text) ?? /^(\d{5})[.,]\d+$/.exec(text)?.[1];
  return digits ? fromDigits(digits, order, date1904) : fromParts(text, order);
}

/** The first and last month of "Apr 2024 - Mar 2025", "2024-04/2025-03" or "2024-01-01 to 2024-03-31". */
function endsOf(text: string, order: DateOrder): [string, string] | undefined {
  if (!/\d{4}.+\d{4}/.test(text)) return undefined;
  for (const { 0: link, index } of text.matchAll(/[-–—~/至到]| (?:to|through|a|bis) /g)) {
    const [from, to] = [text.slice(0, index), text.slice(index + link.length)].map((end) =>
      simpleDate(end.trim(), order),
    );
    if (!from || from.precision !== to?.precision || from.precision === 'year' || !from.date.endsWith('01')) continue;
    if (to.precision === 'month' || Number(to.date.slice(8)) === daysInMonth(to.date))
      return [from.date.slice(0, 7), to.date.slice(0, 7)];
  }
  return undefined;
}

const STATUS = '(?:[pre]|pr|rev(?:ised)?|prov(?:isional)?|prel(?:im(?:inary)?)?|est(?:imated?)?|final)\\.?';
/** What marks a figure as provisional or revised, or points to a footnote. */
const MARK = new RegExp(
  ` ?(?:[*†‡]+\\)?|[([](?:[a-z*]|${STATUS})[)\\]]|(?<=\\d{4}.{0,4}[\\d ]|\\d{4})${STATUS}[)/]?)$`,
);

function plainText(cell: string): string {
  const unmarked = untyped(cell).replace(/[⁰¹²³⁴-⁹⁽⁾]+$/, '');
  return fold(unmarked.normalize('NFKC').trim().replace(TIME, ''))
    .replace(/^(\d{4}-\d\d-\d\d)[+-]\d\d:\d\d$/, '$1')
    .replace(MARK, '')
    .replace(/年度$/, '年');
}

/**
 * A day, or a period of up to twelve months, in any usual spelling. `order` matters only where day and month are both
 * numbers before the year.
 */
export function parseDate(
  cell: string,
  order: DateOrder,
  date1904 = false,
  fiscal = SOME_FISCAL_YEARS,
): Period | undefined {
  if (cell.length > 60 || !/\p{N}/u.test(cell)) return undefined;
  const text = plainText(cell);
  // A spreadsheet turns 2024.10 into 2024.1.
  if (cell.startsWith(TYPED) && /^\d{4}\.1$/.test(text)) return period(Number(text.slice(0, 4)), 10);
  const [from, to] = endsOf(text, order) ?? [];
  if (from && to) {
    const isStorable = to >= from && to < addMonths(from, 12);
    const months = monthNumber(to) - monthNumber(from) + 1;
    return isStorable ? run(Number(from.slice(0, 4)), Number(from.slice(5)), months) : undefined;
  }
  // In Vietnam, "T1/2024" is a month.
  const mayBeLonger = /\p{L}|^\d{4} ?[-–—/] ?(\d\d){1,2}$/u.test(text) && !/^t\d\d?[/.]\d{4}$/.test(text);
  const said = mayBeLonger ? readPeriodWords(text) : undefined;
  return said && saysMore(said) ? fromWords(said, fiscal) : simpleDate(text, order, date1904);
}

/** Whether it spans more than twelve months, as "2019-2023" does. No record can. */
export function spansYears(cell: string): boolean {
  const text = plainText(cell);
  const isRange = /^\d{4} ?(?:[-–—~至]|to) ?\d{4}$/.test(text) || endsOf(text, 'dmy') !== undefined;
  return isRange && !parseDate(cell, 'dmy');
}

export const isLongerThanMonth = ({ precision }: Period): boolean => monthsIn(precision) > 1;

export const isYearLong = (cell: string): boolean => monthsIn(parseDate(cell, 'dmy')?.precision ?? 'day') === 12;

/** A quarter, a half or a run of months whose year stands elsewhere: `Q1`, `I квартал`, `Jan-Jun`, `YTD Oct`. */
export function isPartOfYear(cell: string): boolean {
  const said = cell.length > 60 ? undefined : readPeriodWords(plainText(cell));
  return said?.years.length === 0 && Boolean(said.part ?? said.months[0]) && saysMore(said) && !!runOf(said, 1);
}

export const looksLikeDate = (cell: string): boolean => Boolean(parseDate(cell, 'dmy') ?? parseDate(cell, 'mdy'));

/** A date from separate cells. The month's cell may hold the year too, or a longer part of the year. */
export function joinDate(year: string, month: string, day: string, fiscal = SOME_FISCAL_YEARS): Period | undefined {
  const read = (text: string): Period | undefined => parseDate(text, 'dmy', false, fiscal);
  const onDay = (found: Period | undefined): Period | undefined => {
    if (!day || !found || isLongerThanMonth(found)) return found;
    const exact = period(Number(found.date.slice(0, 4)), Number(found.date.slice(5, 7)), Number(wholeDigits(day)));
    return exact && { ...found, ...exact };
  };
  const monthOfYear = parseMonth(month);
  const whole = month && monthOfYear === undefined ? read(month) : undefined;
  if (whole) return onDay(whole);
  const within = /^\d\d$/.test(year) ? period(fullYear(year)) : read(year);
  if (!within) return undefined;
  const [itsYear, itsMonth] = [Number(within.date.slice(0, 4)), Number(within.date.slice(5, 7))];
  if (!month) return within.precision === 'day' ? period(itsYear) : within;

  const start = isLongerThanMonth(within) && (within.needsStart || monthsIn(within.precision) === 12) ? itsMonth : 1;
  const said = monthOfYear || !isPartOfYear(month) ? undefined : readPeriodWords(plainText(month));
  const part = monthOfYear ? { month: monthOfYear, months: 1 } : said && runOf(said, start);
  if (!part) return undefined;
  if (start === 1 && part.month + part.months > 13) return read(`${month} ${itsYear}`);
  const found = run(itsYear + Number(part.month < start), part.month, part.months);
  return onDay(found && { ...within, ...found });
}

const DAY_MINUTES = 1440;

/**
 * Given every distinct time of day in a column: the days to add for each, if all are midnights written in another
 * time zone. `18:30Z` throughout is midnight in India, and `20:00-04:00` is midnight in UTC.
 */
export function midnightShifts(times: string[]): Map<string, number> {
  const parsed = times.map((time) => {
    const [, hours, minutes, sign, zoneHours = 0, zoneMinutes = 0] =
      /^(\d\d):(00|15|30|45)(?::00(?:\.0+)?)? ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)$/.exec(time) ?? [];
    const local = Number(hours) * 60 + Number(minutes);
    const offset = (Number(zoneHours) * 60 + Number(zoneMinutes)) * (sign === '-' ? -1 : 1);
    return { time, local, offset };
  });
  const locals = parsed.map(({ local }) => local);
  const utcMidnights = parsed.every(({ local, offset }) => (local - offset) % DAY_MINUTES === 0);
  const easternMidnights =
    parsed.every(({ local, offset }) => offset === 0 && local > DAY_MINUTES / 2) &&
    (locals.length === 1 || (locals.length === 2 && Math.abs((locals[0] ?? 0) - (locals[1] ?? 0)) === 60));
  const shifted = parsed.filter(({ local, offset }) => easternMidnights || (utcMidnights && local - offset > 0));
  return new Map(shifted.map(({ time }) => [time, 1]));
}

import type { DateOrder } from '../../../../contract/imports/index.ts';
import type { DatePrecision } from '../../../../contract/trade/fields.ts';
import { dateOfSerial } from '../read/cell-formats.ts';
import { TYPED, untyped } from '../read/spool.ts';
import { fold, wholeDigits } from './text.ts';

export interface Period {
  /** The period's first day, `YYYY-MM-DD`. */
  date: string;
  precision: DatePrecision;
}

const LANGUAGES = ['en', 'es', 'pt', 'fr', 'de', 'tr', 'ru', 'id', 'it', 'nl', 'zh'];
const [FIRST_YEAR, LAST_YEAR] = [1800, 2199];
/** Two-digit years from here on are of the last century. Comtrade's data begins in 1962. */
const CENTURY_PIVOT = 62;
const [FIRST_SERIAL, LAST_SERIAL] = [20_000, 70_000];

/** A time of day at the end of a date, with its zone. */
export const TIME_PATTERN =
  '[T ,]+(\\d{1,2}:\\d\\d[\\d:.,]* ?(?:[AaPp]\\.?[Mm]\\.?)? ?(?:Z|UTC|GMT)? ?(?:[+-]\\d\\d(?::?\\d\\d)?)?)$';
const TIME = new RegExp(TIME_PATTERN);

let monthNumbers: Map<string, number> | undefined;

function monthNames(): Map<string, number> {
  const names = new Map(
    Object.entries({ sept: 9, set: 9, setiembre: 9, mrz: 3, maerz: 3, agt: 8, ags: 8, nop: 11, fev: 2 }),
  );
  for (const language of LANGUAGES) {
    for (const options of [{ month: 'long' }, { month: 'short' }, { month: 'long', day: 'numeric' }] as const) {
      const format = new Intl.DateTimeFormat(language, { ...options, timeZone: 'UTC' });
      for (let month = 1; month <= 12; month++) {
        const name = format.formatToParts(Date.UTC(2001, month - 1)).find(({ type }) => type === 'month')?.value ?? '';
        const key = fold(name).replace('.', '');
        for (const form of [key, key.slice(0, 3)])
          if (!/\d/.test(form) && form !== 'jui' && !names.has(form)) names.set(form, month);
      }
    }
  }
  return names;
}

const monthNamed = (word: string): number | undefined => (monthNumbers ??= monthNames()).get(word);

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

/** A day, month or year in any usual spelling. `order` matters only where day and month are both numbers before the year. */
export function parseDate(cell: string, order: DateOrder, date1904 = false): Period | undefined {
  if (cell.length > 60) return undefined;
  const text = fold(untyped(cell).normalize('NFKC').trim().replace(TIME, '')).replace(
    /^(\d{4}-\d\d-\d\d)[+-]\d\d:\d\d$/,
    '$1',
  );
  // A spreadsheet turns 2024.10 into 2024.1.
  if (cell.startsWith(TYPED) && /^\d{4}\.1$/.test(text)) return period(Number(text.slice(0, 4)), 10);
  const digits = wholeDigits(text) ?? /^(\d{5})[.,]\d+$/.exec(text)?.[1];
  return digits ? fromDigits(digits, order, date1904) : fromParts(text, order);
}

export const looksLikeDate = (cell: string): boolean => Boolean(parseDate(cell, 'dmy') ?? parseDate(cell, 'mdy'));

/** A date from separate cells. The month's cell may hold the year too. */
export function joinDate(year: string, month: string, day: string): Period | undefined {
  const dayNumber = day ? Number(wholeDigits(day)) : undefined;
  const whole = month ? parseDate(month, 'dmy') : undefined;
  if (whole && parseMonth(month) === undefined)
    return dayNumber ? period(Number(whole.date.slice(0, 4)), Number(whole.date.slice(5, 7)), dayNumber) : whole;
  const yearNumber = /^\d\d$/.test(year) ? fullYear(year) : Number(parseDate(year, 'dmy')?.date.slice(0, 4));
  if (!month) return period(yearNumber);
  const monthNumber = parseMonth(month);
  return monthNumber ? period(yearNumber, monthNumber, dayNumber) : undefined;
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

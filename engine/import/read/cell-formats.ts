import { typedNumber } from './spool.ts';

/** What a workbook's number format says about the number: that it is a date, or a code with leading zeros. */
export type CellFormat = 'number' | 'day' | 'month' | 'year' | { digits: number };

const BUILT_IN_DAYS = [14, 15, 16, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58];

export function builtInFormat(id: number): CellFormat {
  return id === 17 ? 'month' : BUILT_IN_DAYS.includes(id) ? 'day' : 'number';
}

export function cellFormatOf(code: string): CellFormat {
  if (/^0{2,12}$/.test(code)) return { digits: code.length };
  const symbols = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|General/gi, '').toLowerCase();
  if (/[0#?]/.test(symbols.replace(/s\.0+/, ''))) return 'number';
  if (symbols.includes('d')) return 'day';
  if (symbols.includes('y')) return symbols.includes('m') ? 'month' : 'year';
  return symbols.includes('mmm') ? 'month' : 'number';
}

const DAY_MS = 86_400_000;
const LAST_SERIAL = 2_900_000;

/** `YYYY-MM-DD`. A serial's fraction is its time of day. */
export function dateOfSerial(serial: number, date1904: boolean): string {
  const epoch = date1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  return new Date(epoch + Math.floor(serial + 1e-7) * DAY_MS).toISOString().slice(0, 10);
}

export function numberCell(value: number, format: CellFormat, date1904: boolean): string {
  if (format === 'number' || !(value >= 0)) return typedNumber(value);
  if (typeof format === 'object') {
    return Number.isSafeInteger(value) ? String(value).padStart(format.digits, '0') : typedNumber(value);
  }
  if (value > LAST_SERIAL) return typedNumber(value);
  const date = dateOfSerial(value, date1904);
  // A format may hide the day of a date that has one.
  if (format === 'year' && date.endsWith('-01-01')) return date.slice(0, 4);
  return format !== 'day' && date.endsWith('-01') ? date.slice(0, 7) : date;
}

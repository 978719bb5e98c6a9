import { AppError } from '../../contract/catalogue.ts';
import type { LookupRows } from '../../contract/data/fields/index.ts';
import { COUNTRY_FIELDS, FIELDS, isOneOf, type FieldName } from '../../contract/trade/fields.ts';
import type { ValueType } from '../../contract/trade/formulas.ts';
import { isBlank, numbersOf, resolveCountry } from '../import/index.ts';
import { normalizeName } from '../store/index.ts';

/** The field that a look-up's keys are matched with. */
export interface Matched {
  type: ValueType;
  builtIn?: FieldName;
}

/** Punctuation is ignored, but "1.5 L" is not "15 L". So the mark in a short number is kept, as a letter. */
export const DECIMAL = '((?:^|[^\\d.,])\\d{1,3})[.,](\\d{1,2}(?:$|[^\\d.,]))';
export const POINT = '\ua78f';

/** As the field writes it. A spreadsheet drops a code's leading zero. */
export function writtenKey(key: string, { type, builtIn }: Matched): string {
  if (type === 'number') return String(numbersOf([key])?.[0] ?? '');
  if (builtIn && isOneOf(COUNTRY_FIELDS, builtIn)) return resolveCountry(key) ?? key;
  if (builtIn && ['company', 'place'].includes(FIELDS[builtIn].type)) return key;
  if (!builtIn?.startsWith('hs')) return key.replace(new RegExp(DECIMAL, 'g'), `$1${POINT}$2`);
  const code = key.replace(/[. ]/g, '');
  return /^\d(\d\d)*$/.test(code) && code.length < 8 ? `0${code}` : code;
}

/** As in a file's column, "7.5%" is 7.5, and "n/a" among numbers is empty. */
function numbersIn(values: (string | number)[]): (number | null)[] | undefined {
  const cells = values.map((value) =>
    typeof value === 'number' ? value : isBlank(value) ? '' : value.replace(/\s?%$/, ''),
  );
  return cells.some((cell) => cell !== '') ? numbersOf(cells) : undefined;
}

/** Drops empty and repeated rows, and types the values. A key with two different values is refused. */
export function tidyLookup(given: LookupRows, on: Matched): { type: 'text' | 'number'; rows: LookupRows } {
  const filled = given.filter(([key, value]) => key !== '' && value !== '');
  const numbers = numbersIn(filled.map(([, value]) => value));
  const kept = new Map<string, LookupRows[number]>();
  filled.forEach(([key, cell], index) => {
    const value = numbers ? numbers[index] : String(cell);
    const written = writtenKey(key, on);
    const same = on.type === 'number' ? written : normalizeName(written);
    if (!same || value === undefined || value === null) return;
    const [earlier, other = value] = kept.get(same) ?? [key];
    if (other !== value)
      throw new AppError('lookupKeyTwice', {
        key: earlier === key ? key : `${earlier} / ${key}`,
        first: other,
        second: value,
      });
    kept.set(same, [earlier, value]);
  });
  if (kept.size === 0) throw new AppError('lookupEmpty');
  return { type: numbers ? 'number' : 'text', rows: [...kept.values()] };
}

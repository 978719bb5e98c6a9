import { AppError } from '../../contract/catalogue.ts';
import type { LookupRows } from '../../contract/data/fields/index.ts';
import { COUNTRY_FIELDS, isOneOf, type FieldName } from '../../contract/trade/fields.ts';
import type { ValueType } from '../../contract/trade/formulas.ts';
import { numbersOf, resolveCountry } from '../import/index.ts';
import { normalizeName } from '../store/index.ts';

/** The field that a look-up's keys are matched with. */
export interface Matched {
  type: ValueType;
  builtIn?: FieldName;
}

/** As the field writes it. A spreadsheet drops a code's leading zero. */
export function writtenKey(key: string, { type, builtIn }: Matched): string {
  if (type === 'number') return String(numbersOf([key])?.[0] ?? '');
  if (builtIn && isOneOf(COUNTRY_FIELDS, builtIn)) return resolveCountry(key) ?? key;
  const isShort = builtIn?.startsWith('hs') && /^\d(\d\d)*$/.test(key) && key.length < 8;
  return isShort ? `0${key}` : key;
}

/** Drops empty and repeated rows, and types the values. A key with two different values is refused. */
export function tidyLookup(given: LookupRows, on: Matched): { type: 'text' | 'number'; rows: LookupRows } {
  const filled = given.filter(([key, value]) => key !== '' && value !== '');
  const numbers = numbersOf(filled.map(([, value]) => value));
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

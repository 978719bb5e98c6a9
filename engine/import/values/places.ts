import { WORLD } from '../../../contract/trade/fields.ts';
import { COUNTRY_CODES } from '../../runtime/iso-countries.ts';
import { countriesJoined, misspeltCountry, resolveCountry } from './countries.ts';
import { countryGroup } from './country-groups.ts';
import { PLACES, RESIDUAL_PATTERN } from './country-names.ts';
import { dictionary, fold } from './text.ts';

/** What a name in a column of countries is, as far as words can tell. */
export type Place =
  { kind: 'world' | 'residual' | 'unknown' } | { kind: 'country'; code?: string } | { kind: 'group'; codes: string[] };

const RESIDUAL = new RegExp(RESIDUAL_PATTERN, 'u');
const isPlace = dictionary({ yes: PLACES });
const FORMER = /^(former|fmr|ex)\b[ .-]*|[ ,]*\((former|before \d{4}|until \d{4}|\.{3} ?\d{4})\)$/i;

export const isResidual = (name: string): boolean => RESIDUAL.test(fold(name).trim());

/** `key` is what the row is stored under: a country's code, or else its name as written. */
export function placeOf(key: string): Place {
  if (key === WORLD) return { kind: 'world' };
  if (COUNTRY_CODES.includes(key)) return { kind: 'country', code: key };
  if (isResidual(key)) return { kind: 'residual' };
  const bare = key.replace(FORMER, '');
  if (isPlace(bare) || /^\d+$/.test(key)) return { kind: 'country' };
  const joined = countriesJoined(key);
  if (joined) return { kind: 'group', codes: joined };
  const holds = countryGroup(key);
  if (holds) return { kind: 'group', codes: COUNTRY_CODES.filter(holds) };
  // "Alemanha, República Democrática"
  const head = /\b(and|y|e|et|und)\b|[&+]|total/i.test(bare) ? bare : bare.replace(/ ?[,(].*$/, '');
  // "Reino Unido de la Gran Bretaña e Irlanda d"
  const short = /^(.{6,}?) (?:de|do|da|of) /.exec(key)?.[1];
  const code =
    head === key ? (misspeltCountry(key) ?? (short && resolveCountry(short, false, 4))) : resolveCountry(head);
  return code && code !== WORLD ? { kind: 'country', code } : { kind: 'unknown' };
}

import { isRest, WORLD } from '../../contract/trade/fields.ts';
import { countryName } from '../../contract/trade/labels.ts';
import { COUNTRY_CODES, isoCountries } from '../runtime/iso-countries.ts';
import { foldings, wordsOf } from '../runtime/folding.ts';
import { isOneSlipApart, undoubled } from './likeness.ts';
import { matchOf, type KnownName, type Match } from './match-names.ts';

const LANGUAGES = ['en', 'es', 'pt', 'fr', 'de'];
/** Among shorter names, one letter makes another country: Iran and Iraq, Mali and Bali. */
const SLIP_LETTERS = 6;

export const isKnownCountry = (key: string): boolean => key === WORLD || isRest(key) || COUNTRY_CODES.includes(key);

const textOf = (name: string): string => wordsOf(foldings(name)[0] ?? '').join('');

/** The unknown names that are one slip away from the name of exactly one country, each group led by that country. */
export function matchCountries(unknown: KnownName[], known: KnownName[]): Match[] {
  if (unknown.length === 0) return [];
  const spelt = COUNTRY_CODES.flatMap((code) => {
    const names = [
      countryName(code, 'en'),
      ...LANGUAGES.flatMap((language) => isoCountries().getName(code, language, { select: 'all' }) ?? []),
    ];
    return [...new Set(names.map(textOf))]
      .filter(({ length }) => length >= SLIP_LETTERS)
      .map((text) => ({ code, text }));
  });
  const byCountry = Map.groupBy(unknown, ({ key }) => {
    const own = textOf(key);
    const near = new Set(
      spelt
        .filter(({ text }) => undoubled(text) === undoubled(own) || isOneSlipApart(own, text))
        .map(({ code }) => code),
    );
    return near.size === 1 ? [...near][0] : undefined;
  });
  return [...byCountry].flatMap(([code, members]) => {
    if (code === undefined) return [];
    const country = known.find(({ key }) => key === code) ?? { key: code, spellings: [code], records: 0 };
    return matchOf('country', [country, ...members], ['slip']);
  });
}

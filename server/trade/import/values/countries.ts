import { WORLD } from '../../../../contract/trade/fields.ts';
import { countryName } from '../../../../contract/trade/labels.ts';
import { COUNTRY_CODES, isoCodes, isoCountries } from '../../iso-countries.ts';
import { ABBREVIATIONS, AMBIGUOUS_NAMES, COMTRADE_CODES, COUNTRY_ALIASES, WORLD_NAMES } from './country-names.ts';
import { entries, fold, wholeDigits } from './text.ts';

/** Numbers mean different countries to different publishers, so they are read only where the source is known. */
export type CountryCodes = 'comtrade' | 'iso';

const FILLERS = new Set(['the', 'of', 'and']);
const OF_WHICH =
  /^(?:(?:of which|dont|davon|darunter|de los cuales|dos quais|в том числе|из них|trong đó)[\s:,]+|其中[\s:]*)/iu;
const COMMON_LANGUAGES = ['zh', 'es', 'pt', 'fr', 'de', 'tr', 'ru', 'vi', 'id'];
const FURTHER_LANGUAGES = ['zh-Hant', 'pt-PT', 'it', 'nl', 'pl', 'uk', 'ja', 'ko', 'ar', 'th'];

/** The same for "Korea, Republic of" and "Rep. of Korea". */
function nameKey(name: string): string {
  const words =
    fold(name)
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  const expanded = words.map((word) => (Object.hasOwn(ABBREVIATIONS, word) ? ABBREVIATIONS[word] : word) ?? word);
  return expanded
    .filter((word) => !FILLERS.has(word))
    .sort()
    .join(' ');
}

type Names = [code: string, name: string][];

const isoNames = (language: string): Names =>
  Object.entries(isoCountries().getNames(language, { select: 'all' })).flatMap(([code, names]) =>
    [names].flat().map((name): Names[number] => [code, name]),
  );

function displayNames(language: string): Names {
  const names = new Intl.DisplayNames([language], { type: 'region' });
  return COUNTRY_CODES.map((code) => [code, names.of(code) ?? code]);
}

/** In order of trust. Each is built when the ones before it have no answer. */
const TIERS: (() => Names)[] = [
  () => [
    ...Object.entries(COUNTRY_ALIASES).flatMap(([code, names]) =>
      entries(names).map((name): Names[number] => [code, name]),
    ),
    ...entries(WORLD_NAMES).map((name): Names[number] => [WORLD, name]),
  ],
  () => [...isoNames('en'), ...displayNames('en')],
  () => COUNTRY_CODES.map((code) => [code, countryName(code, 'zh')]),
  () => COMMON_LANGUAGES.flatMap((language) => [...isoNames(language), ...displayNames(language)]),
  () => FURTHER_LANGUAGES.flatMap(displayNames),
  () => isoCountries().getSupportedLanguages().flatMap(isoNames),
];
const built: Map<string, string | null>[] = [];
const AMBIGUOUS = new Set(['', ...entries(AMBIGUOUS_NAMES).map(nameKey)]);

function indexOf(names: Names): Map<string, string | null> {
  const index = new Map<string, string | null>();
  for (const [code, name] of names) {
    const key = nameKey(name);
    index.set(key, index.has(key) && index.get(key) !== code ? null : code);
  }
  return index;
}

function byName(name: string, tiers: number): string | undefined {
  const key = nameKey(name);
  if (AMBIGUOUS.has(key)) return undefined;
  for (const [at, names] of TIERS.slice(0, key.length > 3 ? tiers : 4).entries()) {
    const code = (built[at] ??= indexOf(names())).get(key);
    if (code !== undefined) return code ?? undefined;
  }
  return undefined;
}

function byLetters(text: string): string | undefined {
  const code = text.toUpperCase();
  if (/^[A-Z]{2}$/.test(code)) return COUNTRY_CODES.includes(code) ? code : undefined;
  return /^[A-Z]{3}$/.test(code) ? isoCodes.alpha3ToAlpha2(code) : undefined;
}

function byNumber(digits: string, codes: CountryCodes): string | undefined {
  if (Number(digits) === 0) return WORLD;
  return (
    (codes === 'comtrade' ? COMTRADE_CODES[Number(digits)] : undefined) ?? isoCodes.numericToAlpha2(Number(digits))
  );
}

/** The alpha-2 code, or `WORLD`, for a country's name in any common language or for its code. */
export function resolveCountry(text: string, codes?: CountryCodes, tiers = TIERS.length): string | undefined {
  const plain = text.normalize('NFKC').trim().replace(OF_WHICH, '');
  if (plain.length > 100) return undefined;
  const digits = wholeDigits(plain);
  if (digits) return codes && digits.length <= 3 ? byNumber(digits, codes) : undefined;
  const direct = byLetters(plain) ?? byName(plain, tiers);
  if (direct) return direct;
  const [, outer = '', inner = ''] = /^([^()]+)\(([^()]+)\)$/.exec(plain) ?? [];
  const twice = byName(outer, tiers);
  if (twice && twice === byName(inner, tiers)) return twice;
  // "CN - China", "China (CN)" and "156 China". Letters must agree with the name: "Sudan (...2011)" is another country.
  const [, code, name] = /^([A-Z]{2,3}|\d{1,4})\s*[-:–\s]\s*(\D+)$/.exec(plain) ?? [];
  const [, nameFirst, codeLast] = /^(.+?)\s*\(([A-Z]{2,3})\)$/.exec(plain) ?? [];
  const [label, tag] = [name ?? nameFirst, code ?? codeLast];
  const named = label && byName(label, tiers);
  return named && tag && (/^\d/.test(tag) || byLetters(tag) === named) ? named : undefined;
}

/** Quick enough to try on any column: it knows only the common languages. */
export const looksLikeCountry = (text: string): boolean => resolveCountry(text, undefined, 4) !== undefined;

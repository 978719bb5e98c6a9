import { WORLD } from '../../../contract/trade/fields.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import { COUNTRY_CODES, isoCodes, isoCountries } from '../../runtime/iso-countries.ts';
import { ABBREVIATIONS, AMBIGUOUS_NAMES, COUNTRY_ALIASES, OTHER_CODES, WORLD_NAMES } from './country-names.ts';
import { everyLanguage } from './languages.ts';
import { dictionary, entries, fold, wholeDigits } from './text.ts';

const FILLERS = new Set(['the', 'of', 'and']);
export const OF_WHICH =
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
  return [
    [WORLD, names.of('001') ?? ''],
    ...COUNTRY_CODES.map((code): Names[number] => [code, names.of(code) ?? code]),
  ];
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
  () => everyLanguage().flatMap(displayNames),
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
  // A short word in Latin letters is some country's name in one rare language or another.
  for (const [at, names] of TIERS.slice(0, /^[ -~]{0,3}$/.test(key) ? 4 : tiers).entries()) {
    const code = (built[at] ??= indexOf(names())).get(key);
    if (code !== undefined) return code ?? undefined;
  }
  return undefined;
}

const otherCode = dictionary(OTHER_CODES);

function byLetters(text: string): string | undefined {
  const code = text.toUpperCase();
  if (!/^[A-Z]{2,3}$/.test(code)) return undefined;
  return COUNTRY_CODES.includes(code) ? code : (otherCode(code) ?? isoCodes.alpha3ToAlpha2(code));
}

/** The countries of a name such as "China and Hong Kong" or "China (incl. Hong Kong)". */
export function countriesJoined(
  name: string,
  between = /\s(?:and|&|\+|y|et|und)\s|[ (]incl(?:uding|\.)?\s|[,)]/i,
): string[] | undefined {
  const parts = name.split(between).filter((part) => part.trim());
  const codes = parts.length > 1 ? parts.map((part) => byName(part, 4)) : [];
  return new Set(codes).size > 1 && codes.every((code) => code !== undefined) ? codes : undefined;
}

/** After a name, these say which country of two is meant, so they cannot be dropped. */
const DIVIDED = ['CG', 'CN', 'DE', 'KR', 'VN', 'YE'];
const FORM_OF_STATE =
  /^((the|of|de|do|da|rep|republi\w+|kingdom|netherlands|state|union|united|islamic|arab|fed\w*|dem\w*|people'?s|bolivarian?a?|plurinational|socialist|principality|sultanate|commonwealth)\b[ .]*)+$/;

/** "Fiji, Rep. of", "France (incl. Monaco)" and "Chile 1/". */
function byBareName(text: string, tiers: number): string | undefined {
  const [, head = '', tail = ''] = /^([^,(]+?)(?: ?[,(] ?| (?=inc(?:l|\b)))(.+?)\)?$/i.exec(text) ?? [];
  if (/^(incl|inc\b|einschl|y compris|since|from|\d\)?$)/i.test(tail)) return byName(head, tiers);
  const code = FORM_OF_STATE.test(fold(tail)) ? byName(head, tiers) : undefined;
  if (code) return DIVIDED.includes(code) && /dem|people|arab/i.test(tail) ? undefined : code;
  const unmarked = /^(\D{4,}?) ?(\d[/)]?|\[\w\])$/.exec(text)?.[1];
  return unmarked && byName(unmarked, tiers);
}

/**
 * The alpha-2 code, or `WORLD`, for a country's name in any language or for its code. Numbers mean different countries
 * to different publishers, so they are read only where they are known to be ISO's.
 */
export function resolveCountry(text: string, isoNumbers = false, tiers = TIERS.length): string | undefined {
  const plain = text.normalize('NFKC').trim().replace(OF_WHICH, '');
  if (plain.length > 100) return undefined;
  const digits = wholeDigits(plain);
  if (digits) {
    if (!isoNumbers || digits.length > 3) return undefined;
    return Number(digits) === 0 ? WORLD : isoCodes.numericToAlpha2(Number(digits));
  }
  if (countriesJoined(plain, /\s(?:and|&|\+)\s/i)) return undefined;
  const direct = byLetters(plain) ?? byName(plain, tiers) ?? byBareName(plain, tiers);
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
export const looksLikeCountry = (text: string): boolean => resolveCountry(text, false, 4) !== undefined;

/** Whether one letter more, less or different makes the two the same. */
function differByOne(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  return a.slice(same + Number(a.length >= b.length)) === b.slice(same + Number(b.length >= a.length));
}

/** The country that a name misspells. It is no ground for renaming it, but shows that it is no group. */
export function misspeltCountry(name: string): string | undefined {
  const key = nameKey(name);
  if (key.length < 7) return undefined;
  for (const [at, names] of TIERS.slice(0, 5).entries()) {
    for (const [known, code] of (built[at] ??= indexOf(names())))
      if (code?.length === 2 && differByOne(key, known)) return code;
  }
  return undefined;
}

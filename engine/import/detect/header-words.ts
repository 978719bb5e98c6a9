import { CURRENCY_CODES, CURRENCY_SIGNS, CURRENCY_SPELLINGS } from '../values/currencies.ts';
import { entries, fold, squeeze } from '../values/text.ts';
import { UNIT_SPELLINGS } from '../values/units.ts';
import { LEXICON, SCALE_WORDS, WORDS_NOT_CURRENCIES } from './lexicon.ts';

export type Tag = keyof typeof LEXICON | 'inCurrency' | 'inMass' | 'inUnit' | 'scaled' | 'numbered';

/** What a header says. */
export interface Words {
  tags: Set<Tag>;
  /** How many words mean nothing to us. */
  unknown: number;
  unknownWords: string[];
  /** The words from which `scale` comes. */
  scaleWords: string[];
  currency?: string;
  /** The currency is USD only by `$` or "dollars", which other countries have too. */
  isBareDollar?: boolean;
  unit?: string;
  scale: number;
  /** A bare number in it, as in `HS 4`. */
  number?: number;
}

interface Meaning {
  tags: Tag[];
  currency?: string;
  unit?: string;
  scale?: number;
}

const MASSES = ['kg', 't', 'g', 'lb', 'short ton', 'long ton', 'kt', '万吨', '100 kg'];
const BARE_DOLLAR = /^dollars?$/;
/** Written after K, T or M for thousands or millions, as in "MEUR". */
const SCALED_CODES = ['USD', 'EUR', 'GBP', 'CHF', 'JPY', 'CNY', 'SEK', 'NOK', 'DKK', 'PLN', 'CZK'];
const LONGEST_PHRASE = 8;
const SHORT_PARTS = new Set(['of', 'hs', 'no', 'id', 'kg', 'in', 'wt']);

function buildPhrases(): Map<string, Meaning> {
  const phrases = new Map<string, Meaning>();
  const addNew = (list: string, meaning: Meaning): void => {
    for (const key of entries(list).map(squeeze)) if (!phrases.has(key)) phrases.set(key, meaning);
  };
  for (const [tag, list] of Object.entries(LEXICON) as [Tag, string][]) {
    for (const key of entries(list).map(squeeze)) phrases.set(key, { tags: [...(phrases.get(key)?.tags ?? []), tag] });
  }
  for (const [scale, list] of Object.entries(SCALE_WORDS)) addNew(list, { tags: ['scaled'], scale: Number(scale) });
  for (const [unit, list] of Object.entries(UNIT_SPELLINGS)) {
    addNew(list, { tags: [MASSES.includes(unit) ? 'inMass' : 'inUnit'], unit });
  }
  for (const [currency, list] of Object.entries(CURRENCY_SPELLINGS)) addNew(list, { tags: ['inCurrency'], currency });
  for (const language of ['en', 'es', 'fr', 'pt', 'de']) {
    const names = new Intl.DisplayNames([language], { type: 'currency' });
    for (const currency of CURRENCY_CODES) {
      // "Swiss franc" and "pesos mexicanos", but no currency of the past with its years.
      const name = names.of(currency) ?? '';
      const plurals = [`${name}s`, name.replace(/\p{L}+/gu, '$&s')];
      if (/^[^(]+ [^(]+$/.test(name)) addNew([name, ...plurals].join(), { tags: ['inCurrency'], currency });
    }
  }
  return phrases;
}

const PHRASES = buildPhrases();
const WORDLIKE_CODES = new Set(entries(WORDS_NOT_CURRENCIES));
const SIGNS = new RegExp(
  Object.keys(CURRENCY_SIGNS)
    .map((sign) => (/^\w/.test(sign) ? '(?<![a-z])' : '') + sign.replaceAll('$', '\\$'))
    .join('|'),
  'gi',
);

function tokensOf(header: string): string[] {
  const spaced = header
    .replace(/\b(?:10\^|10\*\*|1e\+?0?)([3-9])\b|\b10([³⁶⁹])/gi, (_, power = '', raised = '') =>
      String(10 ** Number(`${String(power)}${String(raised)}`.normalize('NFKC'))).padEnd(12),
    )
    .normalize('NFKC')
    .replace(/\$ ?(US|CAD?|AUD?|A|NZ|HK)\b|\b(US|CAD?|AUD?|NZ|HK|U\.S\.) \$/g, (_, after = '', before = '') =>
      `${String(after)}${String(before)}$`.replace(/[.D]/g, ''),
    )
    .replace(SIGNS, (sign) => ` ${sign === '$' ? 'dollars' : (CURRENCY_SIGNS[sign.toUpperCase()] ?? '')} `)
    .replace(/%/g, ' percent ')
    .replace(/#|№/g, ' no ')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu}{2})(\p{Lu}\p{Ll}{2})/gu, '$1 $2');
  return fold(spaced).match(/\p{Script=Han}|\d+|(?:(?!\p{Script=Han})\p{L})+/gu) ?? [];
}

/** Splits words that were written as one, such as `TOTALVALUE` and `Nettogewicht`. */
function unglue(word: string): Meaning[] | undefined {
  if (word.length > 40) return undefined;
  const splits: (Meaning[] | undefined)[] = [[]];
  for (let end = 2; end <= word.length; end++) {
    for (let start = 0; start < end && !splits[end]; start++) {
      const [part, before] = [word.slice(start, end), splits[start]];
      const meaning = part.length > 2 || SHORT_PARTS.has(part) ? PHRASES.get(part) : undefined;
      if (before && meaning) splits[end] = [...before, meaning];
    }
  }
  return splits[word.length];
}

function meaningsOf(word: string, nearMoney: boolean): Meaning[] | undefined {
  const code = word.toUpperCase();
  if (CURRENCY_CODES.has(code) && (nearMoney || !WORDLIKE_CODES.has(word)))
    return [{ tags: ['inCurrency'], currency: code }];
  const [, prefix, prefixed = ''] = /^([KMT])([A-Z]{3})$/.exec(code) ?? [];
  if (SCALED_CODES.includes(prefixed)) {
    return [{ tags: ['inCurrency', 'scaled'], currency: prefixed, scale: prefix === 'M' ? 1e6 : 1e3 }];
  }
  return unglue(word);
}

/** The 100 of "100 million USD" or "100 EUR". */
function factorAt(tokens: string[], at: number): Meaning[] | undefined {
  const token = tokens[at]?.replace(/^ten$/, '10') ?? '';
  const next = PHRASES.get(tokens[at + 1] ?? '')?.tags ?? [];
  const isFactor =
    /^10{3,}$/.test(token) || (/^10+$/.test(token) && (next.includes('scaled') || next.includes('inCurrency')));
  return isFactor ? [{ tags: ['scaled'], scale: Number(token) }] : undefined;
}

export function readHeader(header: string): Words {
  const tokens = tokensOf(header.slice(0, 200));
  const words: Words = { tags: new Set(), unknown: 0, unknownWords: [], scaleWords: [], scale: 1 };
  // Beside other words, as in "Item value", it says nothing.
  if (/^item(name)?$/.test(tokens.join(''))) words.tags.add('product');
  let inUnknownHan = false;
  for (let at = 0; at < tokens.length;) {
    let length = Math.min(LONGEST_PHRASE, tokens.length - at);
    while (length > 0 && !PHRASES.has(tokens.slice(at, at + length).join(''))) length--;
    const token = tokens[at] ?? '';
    const phrase = PHRASES.get(tokens.slice(at, at + length).join(''));
    const nearMoney = (['value', 'cif', 'fob'] as const).some((tag) => words.tags.has(tag)) && token !== 'all';
    const meanings = phrase ? [phrase] : (factorAt(tokens, at) ?? meaningsOf(token, nearMoney));
    const isHan = !meanings && /\p{Script=Han}/u.test(token);
    if (/^\d{1,2}$/.test(token) && !meanings) {
      words.tags.add('numbered');
      words.number = Number(token);
    } else if (!meanings && !(isHan && inUnknownHan)) words.unknown = words.unknownWords.push(token);
    inUnknownHan = isHan;
    for (const { tags, currency, unit, scale = 1 } of meanings ?? []) {
      for (const tag of tags) words.tags.add(tag);
      // "CAD $" is Canadian.
      if (currency && (!words.currency || words.currency === 'USD')) {
        const isBare = BARE_DOLLAR.test(tokens.slice(at, at + Math.max(1, length)).join(''));
        words.isBareDollar = isBare && (!words.currency || words.isBareDollar);
        words.currency = currency;
      }
      if (scale !== 1) words.scaleWords.push(tokens.slice(at, at + Math.max(1, length)).join(''));
      words.unit ??= unit;
      words.scale *= scale;
    }
    at += Math.max(1, length);
  }
  if (words.currency && words.unknownWords.join() === 'b')
    return { ...words, unknown: 0, unknownWords: [], scale: words.scale * 1e9 };
  if (words.currency && words.unit === 'm' && !header.includes('/')) {
    words.tags.delete('inUnit');
    return { ...words, unit: undefined, scale: words.scale * 1e6 };
  }
  return words;
}

/** Whether it has any word that says what a column holds. */
export function saysSomething({ tags }: Words): boolean {
  return [...tags].some((tag) => !['filler', 'numbered', 'copy', 'raw', 'scaled'].includes(tag));
}

import type { NameKind } from '../../contract/trade/merges.ts';
import { resolveCountry } from '../import/index.ts';
import { foldings, wordsOf } from '../runtime/folding.ts';
import { withoutLegalForms } from './legal-forms.ts';
import { CONNECTORS, SHORT_CONNECTORS, TRADE_WORDS, USUAL_SPELLING } from './vocabulary.ts';

/** A name with all that does not identify it taken off. Names whose words join to the same text are one. */
export interface Reading {
  words: string[];
  /** The same before small words went and the rest took their usual spelling. */
  written: string[];
  /** Words that were written with a full stop. */
  shortened: string[];
  forms: string[];
  families: string[];
  /** The country or region after a place's name. */
  qualifier?: string;
}

/** No real name is longer, and reading one would take long. */
const MAX_LENGTH = 300;

const usual = (word: string): string => USUAL_SPELLING.get(word) ?? word;
const isName = (words: string[]): boolean =>
  words.some((word) => !TRADE_WORDS.has(usual(word)) && !CONNECTORS.has(word));

function isSmallWord(word: string, place: number, words: string[]): boolean {
  const [before = '', after = ''] = [words[place - 1], words[place + 1]];
  if (CONNECTORS.has(word)) return word === 'the' || (before !== '' && after !== '');
  if (word === 'no' || word === 'nr') return /^\d/.test(after);
  return SHORT_CONNECTORS.has(word) && before.length > 1 && after.length > 1;
}

/** "深圳市华强" is also written "深圳华强". */
const withoutCityWord = (word: string): string =>
  word
    .replace(/^(\p{Script=Han}{2,3})省(?=..)/u, '$1')
    .replace(/^(\p{Script=Han}{2,5}?)(?<![超都城上门])市(?![场政])(?=..)/u, '$1');

function readCompany(folded: string): Reading {
  const plain = folded
    .replace('(p)', ' pvt ')
    .replace(/^(m\/s|messrs)\b\.?/, '')
    .replace(/[,(]\s*the\s*\)?$/, '');
  const { words: written, forms, families } = withoutLegalForms(wordsOf(plain), isName);
  const kept = written.filter((word, place) => !isSmallWord(word, place, written));
  // The first word is the company's own: "Gen Foods" is not "General Foods", and "San Miguel" has no "sanayi".
  const words = (kept.length > 0 ? kept : written).map((word, place) => {
    if (place > 0) return usual(word);
    return word === 'st' || (word.length > 3 && !usual(word).startsWith(word) && !word.endsWith('s'))
      ? usual(word)
      : withoutCityWord(word);
  });
  return { words, written, forms, families, shortened: folded.match(/\p{L}{2,}(?=\.)/gu) ?? [] };
}

const PORT_BEFORE =
  /^(?:the )?(?:(?:sea)?port|harbou?r|puerto|porto|pelabuhan|cang|hafen) (?:of|de|del|do|da|di|d) |^(?:pelabuhan|cang|hafen) /;
const PORT_AFTER = / (?:sea ?port|port|harbou?r|pt|limani|hafen)$|(?<=\p{Script=Han}{2})(?:港口|港|口岸|市|省)$/u;
const PLACE_WORDS = new Map(Object.entries({ st: 'saint', ste: 'sainte', ft: 'fort', pto: 'puerto', mt: 'mount' }));

function readPlace(folded: string): Reading {
  const [, name = folded, after] = /^([^,(]+?)\s*[,(]\s*([^,()]+?)\s*\)?$/.exec(folded) ?? [];
  const written = wordsOf(name);
  const words = written.join(' ').replace(PORT_BEFORE, '').replace(PORT_AFTER, '').split(' ');
  const code = after && /^[a-z]{2} ?[a-z2-9]{3}$/.test(after) && after.slice(0, 2);
  // Anything else, as in "Frankfurt (Oder)", is a part of the name.
  const qualifier = after && (resolveCountry(after) ?? (after.length === 2 ? after : code && resolveCountry(code)));
  const rest = after && !qualifier ? wordsOf(after) : [];
  return {
    words: [...words.map((word) => PLACE_WORDS.get(word) ?? word), ...rest],
    written: [...written, ...rest],
    shortened: [],
    forms: [],
    families: [],
    qualifier: qualifier || undefined,
  };
}

function readCountry(folded: string): Reading {
  const written = wordsOf(folded);
  return { words: written.filter((word) => !CONNECTORS.has(word)), written, shortened: [], forms: [], families: [] };
}

const READERS: Record<NameKind, (folded: string) => Reading> = {
  company: readCompany,
  place: readPlace,
  country: readCountry,
};

/** The ways to read one spelling: two where it has an umlaut, else one. */
export function readName(kind: NameKind, name: string): Reading[] {
  if (name.length > MAX_LENGTH) return [];
  return foldings(name)
    .map(READERS[kind])
    .filter(({ words }) => words.join('') !== '');
}

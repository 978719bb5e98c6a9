import { LOCALES } from '../../../contract/core/messages.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { resolveCountry } from '../../../engine/import/index.ts';
import { COUNTRY_CODES } from '../../../engine/runtime/iso-countries.ts';

const MAX_WORDS = 8;
/** How many words a country's name may have, the longest first. */
const NAME_LENGTHS = [4, 3, 2];
const FILLERS = /^(hs|cas|from|in|of|data)$/;
const YEAR = /^(19|20)\d\d$/;
const FLOW_WORDS = { import: /^(imports?|进口)$/, export: /^(exports?|出口)$/ };

export interface SearchWord {
  text: string;
  /** The records that it asks for, where it may name a country, a flow or a year. */
  market?: Filter;
}

const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{Mn}/gu, '')
    .toLowerCase();

let countries: { code: string; name: string }[] | undefined;
/** The longest first, so that "south sudan" is not read as "sudan". */
const countryNames = () =>
  (countries ??= COUNTRY_CODES.flatMap((code) =>
    LOCALES.map((locale) => ({ code, name: folded(countryName(code, locale)) })),
  ).sort((a, b) => b.name.length - a.name.length));

function marketOf(word: string, isAlone: boolean): Filter | undefined {
  // Alone, 2009 is a heading.
  if (YEAR.test(word)) return isAlone ? undefined : { from: `${word}-01`, to: `${word}-12` };
  const [flow] = Object.entries(FLOW_WORDS).find(([, pattern]) => pattern.test(word)) ?? [];
  if (flow) return { include: { flow: [flow] } };
  const wanted = folded(word);
  const named = countryNames().filter(({ name }) => name === wanted || name.split(/[\s&()-]+/).includes(wanted));
  return named.length > 0 ? { include: { reporter: named.map(({ code }) => code) } } : undefined;
}

/** Chinese has no spaces, so a country or a flow is cut out of the run that it stands in. */
function splitChinese(word: string): string[] {
  if (!/\p{Script=Han}/u.test(word)) return [word];
  const known = [...countryNames().map(({ name }) => name), '进口', '出口'].find(
    (name) => /\p{Script=Han}/u.test(name) && word.includes(name),
  );
  return known ? [known, ...word.split(known).filter(Boolean).flatMap(splitChinese)] : [word];
}

function withCountriesWhole(words: string[], isAlone: boolean): SearchWord[] {
  const [first] = words;
  if (first === undefined) return [];
  for (const length of NAME_LENGTHS.filter((count) => count <= words.length)) {
    const text = words.slice(0, length).join(' ');
    const code = /\d/.test(text) ? undefined : resolveCountry(text, false, 4);
    if (code)
      return [{ text, market: { include: { reporter: [code] } } }, ...withCountriesWhole(words.slice(length), false)];
  }
  return [{ text: first, market: marketOf(first, isAlone) }, ...withCountriesWhole(words.slice(1), false)];
}

/** The words of a search. A code that is written in groups, such as "3808 93", is one, and so is "viet nam". */
export function searchWords(keyword: string): SearchWord[] {
  const words = keyword
    .toLowerCase()
    .replace(/[０-９．]/g, (wide) => wide.normalize('NFKC'))
    .replace(/(?<=(?:^|\s)\d[\d.]*(?:\s+\d+)*)\s+(?=(?:\d\d|(?!19|20)\d{4})(?:\s|$))/g, '')
    .split(/[\s,，]+/)
    .filter((word) => word && !FILLERS.test(word))
    .flatMap(splitChinese)
    .slice(0, MAX_WORDS);
  return withCountriesWhole(words, words.length === 1);
}

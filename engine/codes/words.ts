import { foldings, wordsOf } from '../runtime/folding.ts';

const AMERICAN: [RegExp, string][] = [
  [/^aluminum/, 'aluminium'],
  [/^tire(?=s?$)/, 'tyre'],
  [/^jewelry/, 'jewellery'],
  [/^mold/, 'mould'],
  [/^color/, 'colour'],
  [/fiber/, 'fibre'],
  [/sulf/, 'sulph'],
  [/(?<=\w{3}[iy])z(?=e[rd])/, 's'],
];
const IRREGULAR = new Map(Object.entries({ knives: 'knife', scarves: 'scarf', buses: 'bus', gases: 'gas' }));
const FILLERS = new Set(['and', 'or', 'of', 'the', 'for', 'hs']);

/** The same for a word's singular and plural, and for its British and American spelling. */
function stem(word: string): string {
  const british = AMERICAN.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), word);
  return (
    IRREGULAR.get(british) ??
    british
      .replace(/(?<=\w{2})ies?$/, 'y')
      .replace(/(?<=ch|sh|x|ss|o)es?$/, '')
      .replace(/(?<=\w[^su])(?<!^ga)s$/, '')
  );
}

/** A name or a search, ready to be compared. */
export interface Phrase {
  /** In lower case and simplified Chinese. */
  words: string[];
  stems: string[];
}

export function phraseOf(text: string): Phrase {
  const words = wordsOf(foldings(text)[0] ?? '').filter((word) => !FILLERS.has(word));
  return { words, stems: words.map(stem) };
}

export const isChinese = (text: string): boolean => /\p{Script=Han}/u.test(text);

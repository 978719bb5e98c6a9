import type { Marked } from '../../../contract/content/news/index.ts';

const MAX_TERMS = 12;
const EXCERPT = { before: 30, length: 160 };
const SMALL_WORDS = new Set('a an and in of on the to 的 了 和 与 及 在 是 吗'.split(' '));
const HAN = /\p{Script=Han}/u;
const PLAIN = /^[A-Za-z\d]/;
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

/**
 * Text without case, accents, widths or punctuation. A space stands before each word, except that Chinese runs on, as it
 * is written. `places` has the index in the original of each character.
 */
function fold(text: string): { folded: string; places: number[] } {
  let folded = '';
  let last = 'gap';
  const places: number[] = [];
  for (const { 0: character, index } of text.matchAll(/[A-Za-z\d]+|./gsu)) {
    // A run of plain letters, which most of a text is, needs no look at each.
    if (PLAIN.test(character)) {
      if (last !== 'word') places.push(index);
      folded += (last === 'word' ? '' : ' ') + character.toLowerCase();
      for (let at = 0; at < character.length; at++) places.push(index + at);
      last = 'word';
      continue;
    }
    for (const plain of character.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()) {
      const kind = HAN.test(plain) ? 'han' : /[\p{L}\p{N}]/u.test(plain) ? 'word' : 'gap';
      if (kind !== 'gap') folded += kind === last ? plain : ` ${plain}`;
      while (places.length < folded.length) places.push(index);
      last = kind;
    }
  }
  return { folded, places };
}

export const searchable = (...texts: string[]): string => fold(texts.join('\n')).folded;

/** Only for plurals, since a term matches any word that starts with it: "batteries" must find "battery". */
function stem(word: string): string {
  if (word.length < 4) return word;
  const short = word.replace(/(ies|(?<=ch|sh|ss|x)es|(?<!s)s|(?<=[^aeiou])y)$/, '');
  return short.length >= (word.endsWith('y') || word.endsWith('ies') ? 5 : 3) ? short : word;
}

/** What to look for in searchable text. Chinese is cut into words, which match anywhere; others match at a word's start. */
export function termsOf(query: string): string[] {
  const words = searchable(query)
    .split(' ')
    .flatMap((run) => (HAN.test(run) ? [...segmenter.segment(run)].map(({ segment }) => segment) : run || []));
  const telling = words.filter((word) => !SMALL_WORDS.has(word));
  const terms = (telling.length > 0 ? telling : words).map((word) => (HAN.test(word) ? word : ` ${stem(word)}`));
  return [...new Set(terms)].slice(0, MAX_TERMS);
}

/** For each UTF-16 unit of the text, whether it is part of a match. */
function hitsIn(text: string, terms: string[]): boolean[] {
  const { folded, places } = fold(text);
  const hits = new Array<boolean>(text.length).fill(false);
  for (const term of terms) {
    for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + term.length)) {
      const wordEnd = term.startsWith(' ') ? folded.indexOf(' ', at + 1) : at + term.length;
      const last = places.at(wordEnd < 0 ? -1 : wordEnd - 1) ?? 0;
      hits.fill(true, places[at], last + String.fromCodePoint(text.codePointAt(last) ?? 0).length);
    }
  }
  return hits;
}

function piecesOf(text: string, hits: boolean[]): Marked {
  const pieces: Marked = [];
  for (const [index, hit] of hits.entries()) {
    const last = pieces.at(-1);
    if (last?.hit === hit) last.text += text.charAt(index);
    else pieces.push({ text: text.charAt(index), hit });
  }
  return pieces.map((piece) => ({ ...piece, text: piece.text.toWellFormed() }));
}

export const highlight = (text: string, terms: string[]): Marked => piecesOf(text, hitsIn(text, terms));

/** The passage around the first match, if there is one. */
export function excerpt(text: string, terms: string[]): Marked | undefined {
  const hits = hitsIn(text, terms);
  const first = hits.indexOf(true);
  if (first < 0) return undefined;
  const earliest = Math.max(0, first - EXCERPT.before);
  const from = earliest > 0 ? earliest + text.slice(earliest, first).search(/(?<=[ ，。])|$/) : 0;
  const to = from + EXCERPT.length;
  const dots = (isCut: boolean): Marked => (isCut ? [{ text: '…', hit: false }] : []);
  return [...dots(from > 0), ...piecesOf(text.slice(from, to), hits.slice(from, to)), ...dots(to < text.length)];
}

import { FIGURE, LABELS, UNITS } from './extraction-words.ts';

/** One word beside a marked value, with the spaces and signs that lie between them. */
export interface Neighbour {
  /** As a pattern. At either end of the text it is `^` or `$`. */
  word: string;
  signs: string;
  /** Whether something must lie between: else two words, or two figures, would run together. */
  isApart: boolean;
  /** A label before the value, or a unit after it. Any other word may be there by chance. */
  isTelling: boolean;
}

export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const LETTERS = String.raw`(?:(?!\p{sc=Han})[\p{L}\p{M}])+`;
const PIECES = new RegExp(String.raw`${FIGURE}|${LETTERS}|[\p{sc=Han}\p{N}\p{Sc}%％‰°℃]`, 'gu');

/** The figures, words and Chinese characters of a text, each with its place. */
export const piecesOf = (text: string): { from: number; to: number }[] =>
  [...text.matchAll(PIECES)].map(({ 0: piece, index }) => ({ from: index, to: index + piece.length }));

const IS_LABEL = new RegExp(`^(?:${LABELS})$`, 'i');
const IS_UNIT = new RegExp(`^(?:${UNITS})$`, 'i');
const HAN = /^\p{sc=Han}+$/u;

const runTogether = (one: string, other: string): boolean =>
  [/^\d\d$/, /^[a-z]{2}$/i].some((alike) => alike.test(one.slice(-1) + other.charAt(0)));

/** Chinese has no spaces. Most of its labels have two characters, and its units one or two. */
const isOneWord = (pair: string, isWanted: (pair: string) => boolean): boolean => HAN.test(pair) && isWanted(pair);

/** Nearest first, as far as the start of the text. */
export function neighboursBefore(text: string, at: number, count: number): Neighbour[] {
  if (count === 0) return [];
  const pieces = piecesOf(text.slice(0, at));
  const [last, earlier] = [pieces.at(-1), pieces.at(-2)];
  if (!last) return [{ word: '^', signs: text.slice(0, at), isApart: false, isTelling: false }];
  const isLabel = IS_LABEL.test(text.slice(last.from, last.to));
  const from = earlier && isOneWord(text.slice(earlier.from, last.to), () => !isLabel) ? earlier.from : last.from;
  const [word, signs] = [text.slice(from, last.to), text.slice(last.to, at)];
  const isFigure = /^\d/.test(word);
  const boundary = /^[a-z]/i.test(word) && !/\w/.test(text.charAt(from - 1)) ? '\\b' : '';
  const neighbour = {
    word: isFigure ? FIGURE : boundary + escaped(word.replace(/[a-z]+/g, (small) => small.toUpperCase())),
    signs,
    isApart: signs !== '' && runTogether(word, text.slice(at)),
    isTelling: !isFigure && (IS_LABEL.test(word) || /[:：=#]/.test(signs) || /\p{Sc}/u.test(word)),
  };
  return [neighbour, ...neighboursBefore(text, from, count - 1)];
}

/** Nearest first, as far as the end of the text. */
export function neighboursAfter(text: string, at: number, count: number): Neighbour[] {
  if (count === 0) return [];
  const rest = text.slice(at);
  const [first, next] = piecesOf(rest);
  if (!first) return [{ word: '$', signs: rest, isApart: false, isTelling: false }];
  const to = next && isOneWord(rest.slice(first.from, next.to), (pair) => IS_UNIT.test(pair)) ? next.to : first.to;
  const [word, signs] = [rest.slice(first.from, to), rest.slice(0, first.from)];
  const [isFigure, isLatin, isUnit] = [/^\d/.test(word), /^[a-z]+$/i.test(word), IS_UNIT.test(word)];
  const stem = word.toUpperCase().replace(/S$/, '');
  const hasPlural = isUnit && IS_UNIT.test(stem) && IS_UNIT.test(`${stem}S`);
  const latin = (hasPlural ? `${stem}S?` : word.toUpperCase()) + (/\w/.test(rest.charAt(to)) ? '' : '\\b');
  // Any other word is taken for a unit if it is joined to the figure, as in 220V, or is a plural.
  const isCounted = isLatin && (signs === '' || /[^s]s$/i.test(word));
  const followsFigure = /\d/.test(text.charAt(at - 1));
  const neighbour = {
    word: isFigure ? FIGURE : isLatin ? latin : /^[%％]$/.test(word) ? '[%％]' : escaped(word),
    signs,
    isApart: signs !== '' && runTogether(text.slice(0, at), word),
    isTelling: followsFigure && /^[\s-]*$/.test(signs) && (isUnit || isCounted),
  };
  return [neighbour, ...neighboursAfter(text, at + to, count - 1)];
}

/** Any spacing, any of these signs, and those that the neighbours have. */
function gapOf(neighbours: Neighbour[], usual: string): string {
  const signs = new Set(usual + neighbours.map((one) => one.signs.replace(/[\t\n\f\r ]/g, '')).join(''));
  const hyphen = signs.delete('-') ? '-' : '';
  const listed = [...signs].join('').replace(/[\\[\]^]/g, '\\$&') + hyphen;
  return (listed ? `[\\s${listed}]` : '\\s') + (neighbours.some(({ isApart }) => isApart) ? '+' : '*');
}

function wordsOf(neighbours: Neighbour[]): string {
  const words = [...new Set(neighbours.map(({ word }) => word))];
  return words.length > 1 ? `(?:${words.join('|')})` : words.join('');
}

/** Matches any of these neighbours before a value. People end a label with all kinds of signs. */
export function patternBefore(neighbours: Neighbour[]): string {
  const isChinese = neighbours.some(({ word }) => HAN.test(word));
  const usual = neighbours.some(({ isTelling }) => isTelling) ? `:${isChinese ? '：' : ''}.=-` : '';
  return wordsOf(neighbours) + gapOf(neighbours, usual);
}

export const patternAfter = (neighbours: Neighbour[]): string => gapOf(neighbours, '') + wordsOf(neighbours);

import type { SuggestedKeyword } from '../../../contract/goods/index.ts';
import { MAX_KEYWORD_LENGTH, type Filter } from '../../../contract/trade/query.ts';
import { KEYWORD_TEXT } from './keyword-pattern.ts';
import type { Reader } from './reader.ts';

const DESCRIPTIONS_READ = 3000;
const CHARACTERS_READ = 300;
const SUGGESTED = 40;
const PHRASE_LENGTH = 24;

const FILLERS = new Set(
  `a an and are as at be by for from in is it no not of on or other per than the to whether with without excl incl nes
   etc grade size type mm cm kg de del la el en y para con sin por los las do da dos das com sem em du des le les et und mit der die für
   的 和 及 或 与 用 其他 其它 型号 品牌 规格 用途 成分 含量`.split(/\s+/),
);

/** A percentage, a run of Chinese, or a word or code with the signs inside it, such as "17/18" and "non-GMO". */
const TOKEN =
  /\d+(?:[.,]\d+)?\s?%|\p{Script=Han}+|[[\p{L}\p{M}\p{N}]--\p{Script=Han}]+(?:[.\/\-][[\p{L}\p{N}]--\p{Script=Han}]+)*/gv;
const HAN = /\p{Script=Han}/u;
const chinese = new Intl.Segmenter('zh', { granularity: 'word' });

/** The dictionary lacks most names of chemicals, and leaves them as single characters. Those are joined again. */
function chineseWords(run: string): string[] {
  const words: string[] = [];
  let loose = '';
  const settle = (): void => {
    const before = loose.length === 1 ? (words.pop() ?? '') : '';
    if (loose) words.push(before + loose);
    loose = '';
  };
  for (const { segment } of chinese.segment(run)) {
    if (segment.length === 1 && !FILLERS.has(segment)) loose += segment;
    else {
      settle();
      words.push(segment);
    }
  }
  settle();
  return words;
}

interface Word {
  text: string;
  /** What stands between it and the word before: a space, nothing, or `null` for anything else. */
  gap: string | null;
}

function wordsOf(description: string): Word[] {
  const text = description.normalize('NFKC');
  const hasChinese = HAN.test(text);
  const words: Word[] = [];
  let end = -1;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const gap = index === end ? '' : index === end + 1 && text[end] === ' ' ? ' ' : null;
    end = index + token.length;
    if (hasChinese && HAN.test(token))
      words.push(...chineseWords(token).map((part, place) => ({ text: part, gap: place > 0 ? '' : gap })));
    else words.push({ text: token.endsWith('%') ? token.replace(/\s/, '') : token, gap });
  }
  return words;
}

const isFiller = (word: string): boolean => FILLERS.has(word.toLowerCase());
const isTelling = (word: string): boolean =>
  word.length > 1 && word.length <= MAX_KEYWORD_LENGTH && !isFiller(word) && !/^[\d.,]+$/.test(word);

interface Description {
  text: string;
  records: number;
}

/** The records that have a text. A description counts once, however often it has it. */
class Count {
  readonly word: string;
  records = 0;
  #last: Description | undefined;
  #followers: Map<Count, Count> | undefined;

  constructor(word = '') {
    this.word = word;
  }

  add(description: Description): this {
    if (this.#last !== description) this.records += description.records;
    this.#last = description;
    return this;
  }

  /** The count of this word with another right after it. */
  followedBy(next: Count): Count {
    const pair = this.#followers?.get(next) ?? new Count();
    (this.#followers ??= new Map()).set(next, pair);
    return pair;
  }
}

/** One count for a text in any case, under the first spelling met. */
function countOf(counts: Map<string, Count>, text: string): Count {
  const key = text.toLowerCase();
  let count = counts.get(key);
  if (!count) counts.set(key, (count = new Count(text)));
  return count;
}

interface CountedWord extends Word {
  alone: Count;
  withBefore: Count | undefined;
}

function countWords(counts: Map<string, Count>, description: Description): CountedWord[] {
  let before: Count | undefined;
  return wordsOf(description.text).map(({ text, gap }) => {
    const alone = countOf(counts, text).add(description);
    const withBefore = gap === null ? undefined : before?.followedBy(alone).add(description);
    before = alone;
    return { text, gap, alone, withBefore };
  });
}

/** Joins the words that always stand together. */
function phrasesOf(words: CountedWord[]): string[] {
  const phrases: string[] = [];
  let before: CountedWord | undefined;
  for (const word of words) {
    const { text, gap, alone, withBefore } = word;
    const isBound = withBefore?.records === alone.records && withBefore.records === before?.alone.records;
    const longer = (phrases.at(-1) ?? '') + text;
    // A Chinese name and its translation after it are two phrases.
    const fits = isBound && longer.length < PHRASE_LENGTH && (gap === '' || !HAN.test(longer));
    const joins = fits && !isFiller(text) && !isFiller(before?.text ?? '');
    phrases.push(joins ? `${phrases.pop() ?? ''}${gap ?? ''}${text}` : text);
    before = word;
  }
  return phrases;
}

/** The commonest words that tell descriptions apart. Words that always stand together come as one phrase. */
export function commonWords(descriptions: Description[]): SuggestedKeyword[] {
  const [words, phrases] = [new Map<string, Count>(), new Map<string, Count>()];
  const counted = descriptions.map((description) => [description, countWords(words, description)] as const);
  for (const [description, own] of counted)
    for (const phrase of phrasesOf(own)) countOf(phrases, phrase).add(description);
  const all = descriptions.reduce((sum, { records }) => sum + records, 0);
  const found = [...phrases.values()]
    .filter(({ word }) => isTelling(word))
    .sort((a, b) => b.records - a.records || (a.word < b.word ? -1 : 1));
  const telling = found.filter(({ records }) => records < all);
  return (telling.length > 0 ? telling : found).slice(0, SUGGESTED).map(({ word, records }) => ({ word, records }));
}

/** From the selection's most frequent descriptions, so their counts are a guide and not a total. */
export async function suggestKeywords(reader: Reader, filter: Filter): Promise<SuggestedKeyword[]> {
  return commonWords(
    await reader.rows(
      `SELECT left(whole, ${CHARACTERS_READ}) AS text, records FROM (
         SELECT ${KEYWORD_TEXT} AS whole, count(*)::DOUBLE AS records FROM ${reader.records(filter)} GROUP BY whole)
       WHERE whole IS NOT NULL ORDER BY records DESC, hash(whole) LIMIT ${DESCRIPTIONS_READ}`,
    ),
  );
}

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
  let end = -1;
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, index }) => {
    const between = end < 0 ? null : text.slice(end, index);
    end = index + token.length;
    const parts = HAN.test(token) ? chineseWords(token) : [token.replace(/\s/, '')];
    const gap = between === '' || between === ' ' ? between : null;
    return parts.map((part, place) => ({ text: part, gap: place > 0 ? '' : gap }));
  });
}

const isTelling = (word: string): boolean =>
  word.length > 1 && word.length <= MAX_KEYWORD_LENGTH && !FILLERS.has(word.toLowerCase()) && !/^[\d.,]+$/.test(word);

/** Counts the records of each text, whatever its case, under the first spelling met. */
function tally(lists: { texts: string[]; records: number }[]): Map<string, SuggestedKeyword> {
  const counts = new Map<string, SuggestedKeyword>();
  for (const { texts, records } of lists) {
    for (const [key, word] of new Map(texts.map((text) => [text.toLowerCase(), text]))) {
      const count = counts.get(key) ?? { word, records: 0 };
      count.records += records;
      counts.set(key, count);
    }
  }
  return counts;
}

/** The commonest words that tell descriptions apart. Words that always stand together come as one phrase. */
export function commonWords(descriptions: { text: string; records: number }[]): SuggestedKeyword[] {
  const worded = descriptions.map(({ text, records }) => ({ words: wordsOf(text), records }));
  const pairAt = (words: Word[], place: number): string =>
    `${words[place - 1]?.text ?? ''}\n${words[place]?.text ?? ''}`;
  const counts = tally(
    worded.map(({ words, records }) => ({
      texts: words.flatMap(({ text, gap }, place) => (gap === null ? [text] : [text, pairAt(words, place)])),
      records,
    })),
  );
  const countOf = (text = ''): number | undefined => counts.get(text.toLowerCase())?.records;
  const phrased = worded.map(({ words, records }) => {
    const phrases: string[] = [];
    for (const [place, { text, gap }] of words.entries()) {
      const [before = '', together] = [words[place - 1]?.text, countOf(pairAt(words, place))];
      const isBound = together === countOf(text) && together === countOf(before);
      const longer = (phrases.at(-1) ?? '') + text;
      // A Chinese name and its translation after it are two phrases.
      const fits = longer.length < PHRASE_LENGTH && (gap === '' || !HAN.test(longer));
      const joins = gap !== null && isBound && fits && ![before, text].some((word) => FILLERS.has(word.toLowerCase()));
      phrases.push(joins ? `${phrases.pop() ?? ''}${gap}${text}` : text);
    }
    return { texts: phrases.filter(isTelling), records };
  });
  const all = descriptions.reduce((sum, { records }) => sum + records, 0);
  const found = [...tally(phrased).values()].sort((a, b) => b.records - a.records || (a.word < b.word ? -1 : 1));
  const telling = found.filter(({ records }) => records < all);
  return (telling.length > 0 ? telling : found).slice(0, SUGGESTED);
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

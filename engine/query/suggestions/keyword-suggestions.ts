import type { SuggestedKeyword } from '../../../contract/analysis/goods/index.ts';
import { MAX_KEYWORD_LENGTH, type Filter } from '../../../contract/trade/query.ts';
import { sql } from '../../sql/index.ts';
import { KEYWORD_TEXT } from '../fields/keyword-pattern.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords } from '../sources/held-records.ts';
import { HAN, isFiller, wordsOf, type Word } from './description-words.ts';

const DESCRIPTIONS_READ = 3000;
const CHARACTERS_READ = 300;
const SUGGESTED = 40;
const PHRASE_LENGTH = 24;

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
      sql`SELECT left(whole, ${CHARACTERS_READ}) AS text, records FROM (
         SELECT ${KEYWORD_TEXT} AS whole, count(*)::DOUBLE AS records FROM ${heldRecords(reader, filter)} GROUP BY whole)
       WHERE whole IS NOT NULL ORDER BY records DESC, hash(whole) LIMIT ${DESCRIPTIONS_READ}`,
    ),
  );
}

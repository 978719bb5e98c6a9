import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Locale } from '../../../contract/core/messages.ts';
import { plainText, type Marked, type NewsCard } from '../../../contract/content/news/index.ts';
import { articlesWithWords, inBatches, type Db } from '../../db/index.ts';
import { contentOf, type ArticleRow, type Articles, type Audience } from './reading.ts';
import { excerpt, highlight, searchable, termsOf } from './words.ts';

const PHRASE_WEIGHT = 2;
/** Ranking reads the texts, so it takes only the first matches, the start of each, and a few at a time. */
const RANKED = { matches: 200, characters: 10_000, atOnce: 20 };

/** As in BM25, each further match in a field counts for less, so that mere length does not win. */
function scoreOf(term: string, fields: [weight: number, text: string][]): number {
  return fields.reduce((sum, [weight, text]) => sum + weight * (1 - 1 / text.split(term).length), 0);
}

async function ranked(db: Db, ids: number[], keyword: string, { levels }: Audience): Promise<number[]> {
  const [terms, phrase] = [termsOf(keyword), searchable(keyword).replace(/^ (?=\p{Script=Han})/u, '')];
  const start = sql<string>`substr(search_body, 1, ${sql.lit(RANKED.characters)})`;
  const texts = db.selectFrom('articles').select(['id', 'level', 'search_title', 'search_summary', start.as('body')]);
  const scores = new Map<number, number>();
  for (const batch of inBatches(ids, RANKED.atOnce)) {
    await nextTurn();
    for (const { id, level, search_title, search_summary, body } of await texts.where('id', 'in', batch).execute()) {
      const fields: [number, string][] = [
        [6, search_title],
        [2, search_summary],
        [1, levels.includes(level) ? body : ''],
      ];
      scores.set(
        id,
        terms.reduce((sum, term) => sum + scoreOf(term, fields), PHRASE_WEIGHT * scoreOf(phrase, fields)),
      );
    }
  }
  return ids.toSorted((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
}

/**
 * The ids of the articles with every term, the best first. A locked text is not searched, since its matches would give it
 * away. SQLite answers on the request thread, so other calls get a turn between the steps.
 */
export async function matching(db: Db, articles: Articles, keyword: string, audience: Audience): Promise<number[]> {
  const terms = termsOf(keyword).map((term) => term.trim());
  if (terms.length === 0) return [];
  const inWhole = await articlesWithWords(db, 'words_whole', terms);
  if (inWhole.size === 0) return [];
  await nextTurn();
  const inHead = await articlesWithWords(db, 'words_head', terms);
  await nextTurn();
  const newest = await articles.select(['id', 'level']).orderBy('release_time', 'desc').orderBy('id', 'desc').execute();
  const ids = [
    ...newest.filter(({ id }) => inHead.has(id)),
    ...newest.filter(({ id, level }) => !inHead.has(id) && inWhole.has(id) && audience.levels.includes(level)),
  ].map(({ id }) => id);
  return [...(await ranked(db, ids.slice(0, RANKED.matches), keyword, audience)), ...ids.slice(RANKED.matches)];
}

export function highlightsOf(
  row: ArticleRow,
  { title, summary, locked }: NewsCard,
  keyword: string,
): NewsCard['highlights'] {
  const terms = termsOf(keyword);
  const content = locked ? undefined : contentOf(row);
  const passageIn = (locale: Locale): Marked | undefined =>
    excerpt(summary[locale], terms) ?? (content && excerpt(plainText(content[locale]), terms));
  const [en, zh] = [passageIn('en'), passageIn('zh')];
  return {
    title: { en: highlight(title.en, terms), zh: highlight(title.zh, terms) },
    excerpt: { en: en ?? zh ?? highlight(summary.en, terms), zh: zh ?? en ?? highlight(summary.zh, terms) },
  };
}

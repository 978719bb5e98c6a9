import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Locale } from '../../../contract/core/messages.ts';
import { plainText, type Marked, type NewsCard } from '../../../contract/news/index.ts';
import { articlesWithWords, inBatches, type Db } from '../../db/index.ts';
import { contentOf, type ArticleRow, type Articles, type Audience } from './reading.ts';
import { excerpt, highlight, searchable, termsOf } from './words.ts';

const PHRASE_WEIGHT = 2;
/** Ranking reads the texts, so it takes only the first matches, the start of each, and a few at a time. */
const RANKED = { matches: 200, characters: 10_000, atOnce: 20 };

function scoreOf(keyword: string, { levels }: Audience) {
  const body = sql`substr(search_body, 1, ${sql.lit(RANKED.characters)})`;
  const fields = [
    { weight: 6, text: sql.ref('search_title') },
    { weight: 2, text: sql.ref('search_summary') },
    { weight: 1, text: sql`(case when level in (${sql.join(levels)}) then ${body} else '' end)` },
  ];
  // As in BM25, each further match in a field counts for less, so that mere length does not win.
  const ofTerm = (term: string) => {
    const scores = fields.map(({ weight, text }) => {
      const count = sql`(length(${text}) - length(replace(${text}, ${term}, ''))) / ${sql.lit(Array.from(term).length)}`;
      return sql`${sql.lit(weight)} * (1 - 1.0 / (1 + ${count}))`;
    });
    return sql`(${sql.join(scores, sql` + `)})`;
  };
  const phrase = searchable(keyword).replace(/^ (?=\p{Script=Han})/u, '');
  const parts = [...termsOf(keyword).map(ofTerm), sql`${sql.lit(PHRASE_WEIGHT)} * ${ofTerm(phrase)}`];
  return sql<number>`(${sql.join(parts, sql` + `)})`;
}

async function ranked(db: Db, ids: number[], keyword: string, audience: Audience): Promise<number[]> {
  const scored = db.selectFrom('articles').select(['id', scoreOf(keyword, audience).as('score')]);
  const scores = new Map<number, number>();
  for (const batch of inBatches(ids, RANKED.atOnce)) {
    await nextTurn();
    for (const { id, score } of await scored.where('id', 'in', batch).execute()) scores.set(id, score);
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

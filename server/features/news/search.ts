import { sql } from 'kysely';
import type { Locale } from '../../../contract/core/messages.ts';
import { plainText, type Marked, type NewsCard } from '../../../contract/news/index.ts';
import { contentOf, type ArticleRow, type Articles, type Audience } from './reading.ts';
import { excerpt, highlight, searchable, termsOf } from './words.ts';

const PHRASE_WEIGHT = 2;

/** Articles with every term, the best first. A locked text is not searched, since its matches would give it away. */
export function matching(articles: Articles, keyword: string, { levels }: Audience): Articles {
  const terms = termsOf(keyword);
  if (terms.length === 0) return articles.where(sql<boolean>`1 = 0`);
  const fields = [
    { weight: 6, text: sql.ref('search_title') },
    { weight: 2, text: sql.ref('search_summary') },
    { weight: 1, text: sql`(case when level in (${sql.join(levels)}) then search_body else '' end)` },
  ];
  // As in BM25, each further match in a field counts for less, so that mere length does not win.
  const scoreOf = (term: string) => {
    const scores = fields.map(({ weight, text }) => {
      const count = sql`(length(${text}) - length(replace(${text}, ${term}, ''))) / ${sql.lit(Array.from(term).length)}`;
      return sql`${sql.lit(weight)} * (1 - 1.0 / (1 + ${count}))`;
    });
    return sql`(${sql.join(scores, sql` + `)})`;
  };
  const phrase = searchable(keyword).replace(/^ (?=\p{Script=Han})/u, '');
  const score = sql.join([...terms.map(scoreOf), sql`${sql.lit(PHRASE_WEIGHT)} * ${scoreOf(phrase)}`], sql` + `);
  return terms
    .reduce(
      // A term holds only letters and digits, so it needs no escaping.
      (found, term) =>
        found.where((row) => row.or(fields.map(({ text }) => sql<boolean>`${text} like ${`%${term}%`}`))),
      articles,
    )
    .orderBy(sql`(${score})`, 'desc')
    .orderBy('release_time', 'desc')
    .orderBy('id', 'desc');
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

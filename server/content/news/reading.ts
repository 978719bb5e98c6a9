import type { Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { permits } from '../../../contract/core/call.ts';
import type { Translated } from '../../../contract/core/messages.ts';
import type { PageQuery } from '../../../contract/core/paging.ts';
import { both, permissionOf, pictureUrl } from '../../../contract/platform/kit/index.ts';
import {
  isBlank,
  newsResource,
  richTextSchema,
  type NewsCard,
  type NewsLevel,
  type RichText,
} from '../../../contract/content/news/index.ts';
import { fromJson, nameOf, readPage, type Db, type Tables } from '../../db/index.ts';
import type { Caller } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { memberInfoOf } from '../../accounts/enterprises/index.ts';

export type ArticleRow = Selectable<Tables['articles']>;

export interface Audience {
  userId: number | undefined;
  /** Those whose text it may read. */
  levels: NewsLevel[];
}

export async function audienceOf({ db, clock }: Workspace, caller: Caller | undefined): Promise<Audience> {
  if (!caller) return { userId: undefined, levels: ['public'] };
  const { userId, permissions } = caller;
  const readsAll =
    permits(permissions, permissionOf(newsResource, 'query')) || (await memberInfoOf(db, userId, clock.now())) !== null;
  return { userId, levels: readsAll ? ['public', 'user', 'member'] : ['public', 'user'] };
}

/** Every reader's query starts here, so that no draft and no timed article shows early. */
export const released = ({ db, clock }: Workspace) =>
  db.selectFrom('articles').where('status', '=', 'published').where('release_time', '<=', clock.now());
export type Articles = ReturnType<typeof released>;

export const articleOf = (workspace: Workspace, id: number): Promise<ArticleRow> =>
  released(workspace)
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => new AppError('notFound'));

export const inOrder = (articles: Articles): Articles =>
  articles
    .orderBy('position', (item) => item.asc().nullsLast())
    .orderBy('release_time', 'desc')
    .orderBy('id', 'desc');

/** A language that was left empty shows the other. */
export const either = (en: string, zh: string): Translated => both(en || zh, zh || en);

export function contentOf(row: ArticleRow): Record<'en' | 'zh', RichText> {
  const [en, zh] = [fromJson(richTextSchema, row.content_en), fromJson(richTextSchema, row.content_zh)];
  return { en: isBlank(en) ? zh : en, zh: isBlank(zh) ? en : zh };
}

async function namesIn(db: Db, table: 'news_labels' | 'news_topics' | 'industries') {
  const rows = await db.selectFrom(table).select(['id', 'name_en', 'name_zh']).execute();
  const names = new Map<number | null, NewsCard['label']>(
    rows.map((row) => [row.id, { id: row.id, name: nameOf(row) }]),
  );
  return (id: number | null) => names.get(id) ?? null;
}

/** Gives the maker of cards for these articles. */
export async function cardMaker(
  db: Db,
  { userId, levels }: Audience,
  rows: ArticleRow[],
): Promise<(row: ArticleRow) => NewsCard> {
  const marks = db
    .selectFrom('article_marks')
    .select(['article_id', 'mark'])
    .where('article_id', 'in', [0, ...rows.map(({ id }) => id)]);
  const counts = await marks
    .select((row) => row.fn.countAll<number>().as('count'))
    .groupBy(['article_id', 'mark'])
    .execute();
  const own = userId === undefined ? [] : await marks.where('user_id', '=', userId).execute();
  const label = await namesIn(db, 'news_labels');
  const topic = await namesIn(db, 'news_topics');
  const industry = await namesIn(db, 'industries');
  return (row) => {
    const is = (mark: string) => (one: { article_id: number; mark: string }) =>
      one.article_id === row.id && one.mark === mark;
    return {
      newsId: row.id,
      kind: row.kind,
      title: either(row.title_en, row.title_zh),
      summary: either(row.summary_en, row.summary_zh),
      picture: pictureUrl(row.picture_id),
      level: row.level,
      locked: !levels.includes(row.level),
      label: label(row.label_id),
      topic: topic(row.topic_id),
      industry: industry(row.industry_id),
      releaseTime: row.release_time ?? 0,
      readCount: row.read_count,
      likes: counts.find(is('like'))?.count ?? 0,
      favorites: counts.find(is('favourite'))?.count ?? 0,
      liked: own.some(is('like')),
      favorited: own.some(is('favourite')),
    };
  };
}

export async function pageOfCards(
  workspace: Workspace,
  articles: Articles,
  page: PageQuery,
  caller: Caller | undefined,
) {
  const { total, rows } = await readPage(workspace.db, articles.selectAll('articles'), page);
  return { total, rows: rows.map(await cardMaker(workspace.db, await audienceOf(workspace, caller), rows)) };
}

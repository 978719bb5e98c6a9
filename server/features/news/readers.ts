import { AppError } from '../../../contract/catalogue.ts';
import type { PageQuery } from '../../../contract/core/paging.ts';
import type { newsCalls } from '../../../contract/news/index.ts';
import { DAY } from '../../config.ts';
import { nameOf, readPage, type Tables } from '../../db/index.ts';
import type { Caller, Feature } from '../../http/index.ts';
import { tryToSpend, type Limit } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { runningLines } from '../purchases/index.ts';
import {
  audienceOf,
  cardMaker,
  contentOf,
  either,
  inOrder,
  released,
  type ArticleRow,
  type Articles,
} from './reading.ts';
import { highlightsOf, matching } from './search.ts';

type Mark = Tables['article_marks']['mark'];

const READS: Limit = { name: 'article-read', count: 1, windowMs: DAY };

function narrowed(articles: Articles, { topicId, industryId }: { topicId?: number; industryId?: number }): Articles {
  const ofTopic = topicId ? articles.where('topic_id', '=', topicId) : articles;
  return industryId ? ofTopic.where('industry_id', '=', industryId) : ofTopic;
}

export function readerHandlers(workspace: Workspace): Feature<typeof newsCalls>['handlers'] {
  const { db, clock, events } = workspace;
  const section = (kind: ArticleRow['kind']): Articles => released(workspace).where('kind', '=', kind);
  const articleOf = (id: number): Promise<ArticleRow> =>
    released(workspace)
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirstOrThrow(() => new AppError('notFound'));

  async function cards(articles: Articles, page: PageQuery, caller: Caller | undefined) {
    const { total, rows } = await readPage(db, articles.selectAll('articles'), page);
    return { total, rows: rows.map(await cardMaker(db, await audienceOf(workspace, caller), rows)) };
  }

  async function mark(userId: number, kind: Mark, newsId: number): Promise<null> {
    const { id } = await articleOf(newsId);
    await db
      .insertInto('article_marks')
      .values({ article_id: id, user_id: userId, mark: kind, created_at: clock.now() })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await events.publish('content', { userId });
    return null;
  }

  async function unmark(userId: number, kind: Mark, ids: number[]): Promise<null> {
    await db
      .deleteFrom('article_marks')
      .where('user_id', '=', userId)
      .where('mark', '=', kind)
      .where('article_id', 'in', ids)
      .execute();
    await events.publish('content', { userId });
    return null;
  }

  async function inUse(table: 'news_topics' | 'industries', column: 'topic_id' | 'industry_id') {
    const rows = await db
      .selectFrom(table)
      .select(['id', 'name_en', 'name_zh'])
      .where('id', 'in', section('trade').select(column).$castTo<{ id: number }>())
      .orderBy('position', (item) => item.asc().nullsLast())
      .orderBy('id')
      .execute();
    return rows.map((row) => ({ id: row.id, name: nameOf(row) }));
  }

  return {
    newsUnits: async () => ({
      topics: await inUse('news_topics', 'topic_id'),
      industries: await inUse('industries', 'industry_id'),
    }),
    topNews: async ({ count }, { visitor }) =>
      (await cards(inOrder(section('trade')), { pageNum: 1, pageSize: count }, visitor)).rows,
    newsByTopic: (query, { visitor }) => cards(inOrder(narrowed(section('trade'), query)), query, visitor),
    companyNews: (page, { visitor }) => cards(inOrder(section('company')), page, visitor),
    async myNews(page, { caller }) {
      const held = new Set(
        (await runningLines(db, caller.userId, clock.now())).flatMap(({ item }) => item?.productId ?? []),
      );
      if (held.size === 0) return { total: 0, rows: [] };
      const ids = db
        .selectFrom('article_products')
        .select('article_id')
        .where('product_id', 'in', [...held]);
      return cards(inOrder(released(workspace).where('id', 'in', ids)), page, caller);
    },
    async searchNews(query, { visitor }) {
      const audience = await audienceOf(workspace, visitor);
      const found = matching(narrowed(released(workspace), query), query.keyword, audience);
      const { total, rows } = await readPage(db, found.selectAll(), query);
      const cardOf = await cardMaker(db, audience, rows);
      return {
        total,
        rows: rows.map((row) => ({ ...cardOf(row), highlights: highlightsOf(row, cardOf(row), query.keyword) })),
      };
    },
    async newsDetails({ newsId }, { visitor }) {
      const row = await articleOf(newsId);
      const card = (await cardMaker(db, await audienceOf(workspace, visitor), [row]))(row);
      const products = await db
        .selectFrom('products')
        .innerJoin('article_products', 'product_id', 'products.id')
        .select(['id', 'name_en', 'name_zh'])
        .where('article_id', '=', newsId)
        .where('status', '=', 'onSale')
        .orderBy('id')
        .execute();
      return {
        ...card,
        source: either(row.source_en, row.source_zh),
        content: card.locked ? null : contentOf(row),
        products: products.map((product) => ({ id: product.id, name: nameOf(product) })),
      };
    },
    async countRead({ newsId }, { visitor, request }) {
      const { level } = await articleOf(newsId);
      const mayRead = (await audienceOf(workspace, visitor)).levels.includes(level);
      if (mayRead && (await tryToSpend(workspace, READS, `${newsId} ${visitor?.userId ?? request.ip}`)) === 0)
        await db
          .updateTable('articles')
          .set((row) => ({ read_count: row('read_count', '+', 1) }))
          .where('id', '=', newsId)
          .execute();
      return null;
    },
    likeNews: ({ newsId, liked }, { caller: { userId } }) =>
      liked ? mark(userId, 'like', newsId) : unmark(userId, 'like', [newsId]),
    saveFavorite: ({ targetId }, { caller }) => mark(caller.userId, 'favourite', targetId),
    cancelFavorites: ({ targetIds }, { caller }) => unmark(caller.userId, 'favourite', targetIds),
    myFavorites(page, { caller }) {
      const kept = db.selectFrom('article_marks').where('user_id', '=', caller.userId).where('mark', '=', 'favourite');
      const articles = released(workspace)
        .where('id', 'in', kept.select('article_id'))
        .orderBy((row) => kept.select('created_at').where('article_id', '=', row.ref('articles.id')), 'desc')
        .orderBy('id', 'desc');
      return cards(articles, page, caller);
    },
  };
}

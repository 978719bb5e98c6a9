import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PageQuery } from '../../../contract/core/paging.ts';
import type { NewsCard, newsCalls } from '../../../contract/content/news/index.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { nameOf } from '../../db/index.ts';
import type { Caller, Feature } from '../../http/index.ts';
import { tryToSpend, type Limit } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { runningLines } from '../../shop/purchases/index.ts';
import { articleMarks } from './marks.ts';
import {
  articleOf,
  audienceOf,
  cardMaker,
  contentOf,
  either,
  inOrder,
  pageOfCards,
  released,
  type ArticleRow,
  type Articles,
} from './reading.ts';
import { highlightsOf, matching } from './search.ts';

const READS: Limit = { name: 'article-read', count: 1, windowMs: DAY };

function narrowed(articles: Articles, { topicId, industryId }: { topicId?: number; industryId?: number }): Articles {
  const ofTopic = topicId ? articles.where('topic_id', '=', topicId) : articles;
  return industryId ? ofTopic.where('industry_id', '=', industryId) : ofTopic;
}

export function readerHandlers(workspace: Workspace): Feature<typeof newsCalls>['handlers'] {
  const { db, clock, events } = workspace;
  const section = (kind: ArticleRow['kind']): Articles => released(workspace).where('kind', '=', kind);
  const cards = (articles: Articles, page: PageQuery, caller: Caller | undefined) =>
    pageOfCards(workspace, articles, page, caller);
  const likes = articleMarks(workspace, 'like');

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
      const { keyword, pageNum, pageSize } = query;
      const found = await matching(db, narrowed(released(workspace), query), keyword, audience);
      const stored: ArticleRow[] = [];
      for (const id of found.slice((pageNum - 1) * pageSize, pageNum * pageSize)) {
        await nextTurn();
        stored.push(...(await released(workspace).selectAll().where('id', '=', id).execute()));
      }
      const cardOf = await cardMaker(db, audience, stored);
      const rows: NewsCard[] = [];
      for (const row of stored) {
        // Marking reads the whole text, so other calls get a turn between two.
        await nextTurn();
        rows.push({ ...cardOf(row), highlights: highlightsOf(row, cardOf(row), keyword) });
      }
      return { total: found.length, rows };
    },
    async newsDetails({ newsId }, { visitor }) {
      const row = await articleOf(workspace, newsId);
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
      const { level } = await articleOf(workspace, newsId);
      const mayRead = (await audienceOf(workspace, visitor)).levels.includes(level);
      if (mayRead && (await tryToSpend(workspace, READS, `${newsId} ${visitor?.userId ?? request.ip}`)) === 0)
        await db
          .updateTable('articles')
          .set((row) => ({ read_count: row('read_count', '+', 1) }))
          .where('id', '=', newsId)
          .execute();
      return null;
    },
    async likeNews({ newsId, liked }, { caller: { userId } }) {
      await (liked ? likes.add(userId, newsId) : likes.remove(userId, [newsId]));
      await events.publish('content', { userId });
      return null;
    },
  };
}

import { AppError } from '../../../contract/catalogue.ts';
import {
  isBlank,
  plainText,
  richTextSchema,
  writingSchema,
  type Writing,
} from '../../../contract/content/news/index.ts';
import { fromJson, indexedWords, type Db } from '../../db/index.ts';
import type { ArticleRow } from './reading.ts';
import { searchable } from './words.ts';

export function columnsOf(writing: Writing, now: number) {
  const search_title = searchable(writing.titleEn, writing.titleZh);
  const search_summary = searchable(writing.summaryEn, writing.summaryZh);
  const search_body = searchable(plainText(writing.contentEn), plainText(writing.contentZh));
  return {
    title_en: writing.titleEn,
    title_zh: writing.titleZh,
    summary_en: writing.summaryEn,
    summary_zh: writing.summaryZh,
    source_en: writing.sourceEn,
    source_zh: writing.sourceZh,
    content_en: JSON.stringify(writing.contentEn),
    content_zh: JSON.stringify(writing.contentZh),
    search_title,
    search_summary,
    search_body,
    words_head: indexedWords(search_title, search_summary),
    words_whole: indexedWords(search_title, search_summary, search_body),
    kind: writing.kind,
    level: writing.level,
    topic_id: writing.topicId,
    industry_id: writing.industryId,
    label_id: writing.labelId,
    picture_id: writing.pictureId,
    release_time: writing.releaseTime,
    update_time: now,
  };
}

export async function linkProducts(db: Db, article_id: number, productIds: number[]): Promise<void> {
  await db.deleteFrom('article_products').where('article_id', '=', article_id).execute();
  const rows = [...new Set(productIds)].map((product_id) => ({ article_id, product_id }));
  if (rows.length > 0) await db.insertInto('article_products').values(rows).execute();
}

export async function productIdsOf(db: Db, newsId: number): Promise<number[]> {
  const rows = await db
    .selectFrom('article_products')
    .select('product_id')
    .where('article_id', '=', newsId)
    .orderBy('product_id')
    .execute();
  return rows.map(({ product_id }) => product_id);
}

export const readArticle = (db: Db, newsId: number): Promise<ArticleRow> =>
  db
    .selectFrom('articles')
    .selectAll()
    .where('id', '=', newsId)
    .executeTakeFirstOrThrow(() => new AppError('notFound'));

/** No foreign key looks after a change that waits. */
async function withoutDeleted(db: Db, writing: Writing): Promise<Writing> {
  async function existing(table: 'news_topics' | 'industries' | 'news_labels' | 'products', ids: (number | null)[]) {
    const rows = await db
      .selectFrom(table)
      .select('id')
      .where('id', 'in', [0, ...ids.filter((id) => id !== null)])
      .orderBy('id')
      .execute();
    return rows.map(({ id }) => id);
  }
  return {
    ...writing,
    topicId: (await existing('news_topics', [writing.topicId]))[0] ?? null,
    industryId: (await existing('industries', [writing.industryId]))[0] ?? null,
    labelId: (await existing('news_labels', [writing.labelId]))[0] ?? null,
    productIds: await existing('products', writing.productIds),
  };
}

/** The version that staff work on: the change that waits, if there is one. */
export async function writingOf(db: Db, row: ArticleRow): Promise<Writing> {
  if (row.next_writing !== null) return withoutDeleted(db, fromJson(writingSchema, row.next_writing));
  return {
    titleEn: row.title_en,
    titleZh: row.title_zh,
    summaryEn: row.summary_en,
    summaryZh: row.summary_zh,
    sourceEn: row.source_en,
    sourceZh: row.source_zh,
    contentEn: fromJson(richTextSchema, row.content_en),
    contentZh: fromJson(richTextSchema, row.content_zh),
    kind: row.kind,
    level: row.level,
    topicId: row.topic_id,
    industryId: row.industry_id,
    labelId: row.label_id,
    productIds: await productIdsOf(db, row.id),
    pictureId: row.picture_id,
    releaseTime: row.release_time,
  };
}

export function refuseIncomplete({ titleEn, titleZh, contentEn, contentZh }: Writing): void {
  if ((!titleEn || isBlank(contentEn)) && (!titleZh || isBlank(contentZh))) throw new AppError('articleIncomplete');
}

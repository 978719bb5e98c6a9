import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import { newsKindSchema, newsLevelSchema } from './office.ts';
import type { RichText } from './rich-text.ts';

export * from './office.ts';
export * from './rich-text.ts';

export const TOP_NEWS = 4;

/** A text in pieces, of which some are what was searched for. */
const markedSchema = z.array(z.object({ text: z.string(), hit: z.boolean() }));
export type Marked = z.infer<typeof markedSchema>;
const markedInBoth = z.object({ en: markedSchema, zh: markedSchema });
const named = z.object({ id: z.number(), name: translatedSchema });

export const newsCardSchema = z.object({
  newsId: z.number(),
  kind: newsKindSchema,
  title: translatedSchema,
  summary: translatedSchema,
  /** An address, or empty. */
  picture: z.string(),
  level: newsLevelSchema,
  /** The caller may see the title and the summary, but not the text. */
  locked: z.boolean(),
  label: named.nullable(),
  topic: named.nullable(),
  industry: named.nullable(),
  releaseTime: z.number(),
  readCount: z.number(),
  likes: z.number(),
  favorites: z.number(),
  liked: z.boolean(),
  favorited: z.boolean(),
  highlights: z.object({ title: markedInBoth, excerpt: markedInBoth }).optional(),
});
export type NewsCard = z.infer<typeof newsCardSchema>;

export const articlePath = ({ kind, newsId }: Pick<NewsCard, 'kind' | 'newsId'>): string =>
  kind === 'company' ? `/company-news/company-news-details/${newsId}` : `/news/news-detail/${newsId}`;

const articleSchema = newsCardSchema.extend({
  source: translatedSchema,
  content: z.object({ en: z.custom<RichText>(), zh: z.custom<RichText>() }).nullable(),
  products: z.array(named),
});
export type Article = z.infer<typeof articleSchema>;

const browse = { method: 'GET', access: 'public', reads: ['content', 'session'] } as const;
const paged = { output: pageOf(newsCardSchema), transport: 'spread' } as const;
const mark = { method: 'POST', access: 'user', output: z.null(), changes: ['content'] } as const;
const narrowing = { ...pageFields, topicId: idSchema.optional(), industryId: idSchema.optional() };
const ofArticle = z.object({ newsId: idSchema });

export const newsCalls = {
  newsUnits: defineCall({
    ...browse,
    path: '/business/news/units',
    summary: 'The topics and industries that have trade news',
    input: z.object({}),
    output: z.object({ topics: z.array(named), industries: z.array(named) }),
  }),
  topNews: defineCall({
    ...browse,
    path: '/business/news/top',
    summary: 'The first of the trade news',
    input: z.object({ count: z.coerce.number<number>().int().min(1).max(24).default(TOP_NEWS) }),
    output: z.array(newsCardSchema),
  }),
  newsByTopic: defineCall({
    ...browse,
    ...paged,
    path: '/business/news/byTopic',
    summary: 'Trade news, of one topic and industry if they are given',
    input: z.object(narrowing),
  }),
  companyNews: defineCall({
    ...browse,
    ...paged,
    path: '/business/companyNews/list',
    summary: "The operator's own news",
    input: z.object(pageFields),
  }),
  myNews: defineCall({
    ...browse,
    ...paged,
    path: '/business/news/mine',
    summary: 'News of the products that the caller holds',
    access: 'user',
    reads: ['content', 'session', 'trade'],
    input: z.object(pageFields),
  }),
  searchNews: defineCall({
    ...browse,
    ...paged,
    method: 'POST',
    path: '/business/news/searchNewsFromEs',
    summary: 'Articles that hold every word in either language, the best first',
    input: z.object({ ...narrowing, keyword: z.string().max(200, 'valueTooLong') }),
  }),
  newsDetails: defineCall({
    ...browse,
    path: '/business/news/details/:newsId',
    summary: 'An article, with its text if the caller has its level',
    input: ofArticle,
    output: articleSchema,
  }),
  countRead: defineCall({
    ...mark,
    path: '/business/news/totalUp',
    summary: 'Counts a read, once a day for each reader',
    access: 'public',
    input: ofArticle,
  }),
  likeNews: defineCall({
    ...mark,
    path: '/business/news/like',
    summary: 'Likes an article, or takes that back',
    input: ofArticle.extend({ liked: z.boolean().default(true) }),
  }),
};

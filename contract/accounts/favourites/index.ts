import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { MAX_PAGE_SIZE, pageFields, pageOf } from '../../core/paging.ts';

/** The specification knows a favourite's kind by a number, and 1 is the default. */
export const FAVOURITE_TYPES = { news: 1, product: 2, company: 3 } as const;
export type FavouriteKind = keyof typeof FAVOURITE_TYPES;

const type = z.coerce.number<number>().int().min(1).max(3).default(FAVOURITE_TYPES.news);
/** The id of an article or a product, or a company's name. */
const targetId = z.union([
  z.int().min(1),
  z
    .string()
    .trim()
    .min(1)
    .max(500)
    .refine((name) => !name.includes('\0')),
]);
export type TargetId = z.infer<typeof targetId>;

const favouriteSchema = z.object({
  targetId,
  title: translatedSchema,
  summary: translatedSchema,
  /** An address, or empty. */
  picture: z.string(),
  /** Its page, without a locale prefix. */
  link: z.string(),
});
export type Favourite = z.infer<typeof favouriteSchema>;

const change = { method: 'POST', access: 'user', output: z.null(), changes: ['content'] } as const;
const read = { method: 'GET', access: 'user', reads: ['content', 'session', 'shop'] } as const;

/** `article` is what a favourite article has besides. */
export const favouriteCallsWith = <Article extends z.ZodRawShape>(article: Article) => ({
  saveFavorite: defineCall({
    ...change,
    path: '/business/favorites/save',
    summary: 'Keeps an article (type 1), a product (2) or a company (3) among the favourites',
    input: z.object({ targetId, type }),
  }),
  cancelFavorites: defineCall({
    ...change,
    path: '/business/favorites/batchCancel',
    summary: 'Takes several of one type out of the favourites',
    input: z.object({ targetIds: z.array(targetId).min(1).max(MAX_PAGE_SIZE), type }),
  }),
  myFavorites: defineCall({
    ...read,
    path: '/business/favorites/list',
    summary: "The caller's favourites of one type, the last kept first",
    input: z.object({ ...pageFields, type }),
    output: pageOf(z.union([z.object({ ...article, ...favouriteSchema.shape }), favouriteSchema])),
    transport: 'spread',
  }),
  isFavorite: defineCall({
    ...read,
    path: '/business/favorites/has',
    summary: "Whether something is among the caller's favourites",
    input: z.object({ targetId, type }),
    output: z.boolean(),
  }),
});

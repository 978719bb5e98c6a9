import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import { memberKindSchema } from '../../accounts/enterprises/index.ts';
import { currencySchema } from '../../core/money.ts';
import { FREQUENCIES, marketSchema } from '../orders/items.ts';
import { FLOWS } from '../../trade/fields.ts';
import { tierSchema } from './office.ts';

export * from './office.ts';

export const PRODUCT_SORTS = ['popular', 'name', 'price', 'newest'] as const;

const maybe = z.number().nullable();
const currencyCode = currencySchema.default('CNY');
const named = { id: z.number(), name: translatedSchema };

export const productCardSchema = z.object({
  productId: z.number(),
  name: translatedSchema,
  hs: z.array(z.string()),
  cas: z.string().nullable(),
  /** An address, or empty. */
  picture: z.string(),
  category: translatedSchema.nullable(),
  hot: z.boolean(),
  /** The least that the caller can pay for some of it. */
  fromPrice: maybe,
  currencyCode: currencySchema,
  records: z.number(),
  countries: z.array(z.string()),
  /** The largest of its markets that a search named, if it named any. */
  market: marketSchema.nullable(),
  firstPeriod: z.string().nullable(),
  lastPeriod: z.string().nullable(),
  /** Records by period, oldest first. */
  trend: z.array(z.number()),
  rating: maybe,
  reviews: z.number(),
});
export type ProductCard = z.infer<typeof productCardSchema>;

/** Records by month, or by year for yearly ones. */
export const marketStockSchema = marketSchema.extend({ counts: z.record(z.string(), z.number()) });
export type MarketStock = z.infer<typeof marketStockSchema>;

export const productDetailsSchema = productCardSchema.extend({
  description: translatedSchema,
  attributes: z.array(z.object({ name: translatedSchema, value: translatedSchema })),
  markets: z.array(marketStockSchema),
  mayReview: z.boolean(),
});
export type ProductDetails = z.infer<typeof productDetailsSchema>;

export const priceDetailsSchema = z.object({
  currencyCode: currencySchema,
  /** The caller's, for one seat. */
  tier: tierSchema,
  /** How many seats the caller can buy. */
  maxCopies: z.number(),
  prices: z.array(
    z.object({ year: z.number(), freqType: z.enum(FREQUENCIES), byTier: z.record(tierSchema, z.number()) }),
  ),
  validMonths: z.number(),
  downloads: z.number(),
  trialDays: z.number(),
});
export type PriceDetails = z.infer<typeof priceDetailsSchema>;

export const PREVIEW_LEVELS = 5;

/** It holds no name and no amount, so no sum or difference of previews can give a record or a price. */
export const previewSchema = z.object({
  /** `level` is the month's trade beside the largest month's, from 1 to 5. A month of few records has none. */
  months: z.array(z.object({ period: z.string(), records: z.number(), level: maybe })),
  rows: z.array(
    z.object({
      period: z.string(),
      partner: z.string().nullable(),
      hs: z.string().nullable(),
      transport: z.string().nullable(),
    }),
  ),
  /** The shares are in steps of 5%. A market of few traders has none. */
  traders: z.object({ count: z.number(), topShares: z.array(z.number()) }),
  /** The fields that the records state, with the share of the records that do. */
  fields: z.array(z.object({ field: z.string(), share: z.number() })),
});
export type Preview = z.infer<typeof previewSchema>;

const browse = { method: 'GET', access: 'public', reads: ['shop', 'session'] } as const;
const ofProduct = z.object({ productId: idSchema });
const cards = z.array(productCardSchema);
const some = (count: number) => z.coerce.number<number>().int().min(1).max(24).default(count);

export const productCalls = {
  shopOptions: defineCall({
    ...browse,
    path: '/business/product/options',
    summary: 'The categories, directories and currencies that the shop has',
    input: z.object({}),
    output: z.object({
      categories: z.array(z.object({ ...named, parentId: maybe, products: z.number() })),
      directories: z.array(z.object({ ...named, products: z.number() })),
      currencies: z.array(currencySchema),
      /** Set where the caller's account can pay best in one of them. */
      ownCurrency: currencySchema.nullable(),
    }),
  }),
  searchProducts: defineCall({
    ...browse,
    path: '/business/product/page',
    summary: 'Products on sale, by name in either language, HS code, CAS number, reporting country or flow',
    input: z.object({
      ...pageFields,
      pageSize: some(12),
      keyword: z.string().max(200).default(''),
      categoryId: idSchema.optional(),
      directoryId: idSchema.optional(),
      sort: z.enum(PRODUCT_SORTS).default('popular'),
      currencyCode,
    }),
    output: pageOf(productCardSchema),
    transport: 'spread',
  }),
  trendingProducts: defineCall({
    ...browse,
    path: '/business/product/trending',
    summary: 'Hot products first, then those bought most',
    input: z.object({ count: some(8), currencyCode }),
    output: cards,
  }),
  recommendedProducts: defineCall({
    ...browse,
    path: '/business/product/recommend',
    summary: 'Products close to the given one, or else to those that the caller bought',
    input: z.object({ productId: idSchema.optional(), count: some(4), currencyCode: currencySchema.default('USD') }),
    output: cards,
  }),
  productDetails: defineCall({
    ...browse,
    path: '/business/product/details',
    summary: 'A product, with how many records each market and month holds',
    input: ofProduct.extend({ currencyCode }),
    output: productDetailsSchema,
    reads: ['shop', 'session', 'orders'],
  }),
  priceDetails: defineCall({
    ...browse,
    path: '/business/product/priceDetails',
    summary: "A product's prices by year, period and tier. They are the same for every country",
    input: ofProduct.extend({ currencyCode }),
    output: priceDetailsSchema,
  }),
  productPreview: defineCall({
    ...browse,
    path: '/business/fd/product/preview',
    summary: 'The rough trend of one market, and a few of its rows without companies or amounts',
    input: ofProduct.extend({ regionId: z.string().max(200).optional(), ieType: z.enum(FLOWS) }),
    output: previewSchema,
  }),
  productReviews: defineCall({
    ...browse,
    path: '/business/product/reviews',
    summary: 'Reviews by buyers, newest first',
    input: ofProduct.extend(pageFields),
    output: pageOf(z.object({ author: z.string(), rating: z.number(), content: z.string(), createTime: z.number() })),
    transport: 'spread',
  }),
  reviewProduct: defineCall({
    method: 'POST',
    path: '/business/product/reviews',
    summary: "Adds or replaces the caller's review of a product that they bought",
    access: 'user',
    input: ofProduct.extend({
      rating: z.int().min(1).max(5),
      content: z.string('valueRequired').trim().min(1, 'valueRequired').max(1000, 'valueTooLong'),
    }),
    output: z.null(),
    changes: ['shop'],
  }),
  memberOffers: defineCall({
    ...browse,
    path: '/business/member/type-prices',
    summary: 'The memberships on sale with their benefits, and the price of an extra download',
    input: z.object({ currencyCode }),
    output: z.object({
      currencyCode: currencySchema,
      types: z.array(
        z.object({
          memberTypeId: z.number(),
          name: translatedSchema,
          kind: memberKindSchema,
          months: z.number(),
          price: z.number(),
          downloads: z.number(),
          benefits: translatedSchema,
        }),
      ),
      downloadPrice: z.number(),
    }),
  }),
  carousel: defineCall({
    ...browse,
    path: '/business/carousel/list',
    summary: 'The slides of a page',
    input: z.object({ module: z.string().max(200).default('home') }),
    output: z.array(
      z.object({ title: translatedSchema, text: translatedSchema, link: z.string(), picture: z.string() }),
    ),
  }),
};

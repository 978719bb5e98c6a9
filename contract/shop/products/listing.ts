import { z } from 'zod';
import { both, choice, integer, money, optional, picture } from '../../platform/kit/index.ts';
import { currencySchema } from '../../core/money.ts';

// What data packs, webinars and forecasts share: each is one thing, listed at one price.

export const LISTING_STATES = ['draft', 'onSale', 'delisted'] as const;
export type ListingState = (typeof LISTING_STATES)[number];

export const listingSchema = z.object({
  /** An address, or empty. */
  picture: z.string(),
  status: z.enum(LISTING_STATES),
  currencyCode: currencySchema,
  listPrice: z.number(),
  /** The caller's. */
  price: z.number(),
});
export type Listed = z.infer<typeof listingSchema>;

export const listingFields = {
  price: money(both('Price', '价格')),
  memberPrice: optional(money(both('Member price', '会员价'), { atMost: 'price' })),
  position: optional(integer(both('Order', '排序'))),
  pictureId: optional(picture(both('Cover', '封面'), { detail: true })),
};

export const listingStatus = choice(
  both('Status', '销售状态'),
  { draft: both('Draft', '草稿'), onSale: both('On sale', '在售'), delisted: both('Delisted', '已下架') },
  { filter: true },
);

export const delisting = {
  label: both('Delist', '下架'),
  explanation: both('Ends its sale. Those who bought it keep it.', '停止销售，已购买的用户不受影响。'),
  fields: {},
  when: ({ status }: Record<string, unknown>) => status === 'onSale',
};

/** The query of a public list of them. */
export const listingQuery = {
  pageSize: z.coerce.number<number>().int().min(1).max(24).default(12),
  keyword: z.string().max(200).default(''),
  currencyCode: currencySchema.default('CNY'),
};

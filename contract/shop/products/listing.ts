import { z } from 'zod';
import { choice, integer, money, optional, picture } from '../../platform/kit/index.ts';
import { currencySchema } from '../../core/money.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.products.listing;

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
  price: money(texts.price),
  memberPrice: optional(money(texts.memberPrice, { atMost: 'price' })),
  position: optional(integer(texts.position)),
  pictureId: optional(picture(texts.pictureId, { detail: true })),
};

export const listingStatus = choice(texts.listingStatus, texts.choices.listingStatus, { filter: true });

export const delisting = {
  ...texts.actions.delisting,
  fields: {},
  when: ({ status }: Record<string, unknown>) => status === 'onSale',
};

/** The query of a public list of them. */
export const listingQuery = {
  pageSize: z.coerce.number<number>().int().min(1).max(24).default(12),
  keyword: z.string().max(200).default(''),
  currencyCode: currencySchema.default('CNY'),
};

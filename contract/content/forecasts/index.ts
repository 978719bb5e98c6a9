import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import type { Resource } from '../../platform/kit/index.ts';
import { marketSchema } from '../../shop/orders/items.ts';
import { listingQuery, listingSchema } from '../../shop/products/listing.ts';
import { forecastFigureResource, forecastResource } from './office.ts';
import { accuracySchema, forecastSchema } from '../../analysis/forecasting/index.ts';

export * from './office.ts';
export const forecastResources: Resource[] = [forecastResource, forecastFigureResource];

/** What anyone may know of a forecast. It holds no price of the goods. */
const cardSchema = listingSchema.extend({
  forecastId: z.number(),
  name: translatedSchema,
  description: translatedSchema,
  productId: z.number(),
  ...marketSchema.shape,
  publishTime: z.number(),
  from: z.string(),
  to: z.string(),
  accuracy: accuracySchema,
  /** The end of the caller's term, while it runs. */
  heldUntil: z.number().nullable(),
});
export type ForecastCard = z.infer<typeof cardSchema>;

const { history, points } = forecastSchema.shape;

const detailsSchema = z.object({
  card: cardSchema,
  /** In USD/kg. */
  forecast: forecastSchema,
  commentary: translatedSchema,
  /** What staff themselves expect. */
  staffFigures: history,
  /** The prices as the records give them today. */
  actual: history,
  /** Every publication, the newest first. */
  issues: z.array(z.object({ publishTime: z.number(), points })),
});
export type ForecastDetails = z.infer<typeof detailsSchema>;

const browse = { method: 'GET', reads: ['content', 'shop', 'session', 'trade'] } as const;
const { currencyCode } = listingQuery;

export const forecastCalls = {
  forecasts: defineCall({
    ...browse,
    path: '/business/pricePrediction/list',
    summary: 'The price forecasts on sale, without their figures',
    access: 'public',
    input: z.object({ ...pageFields, ...listingQuery }),
    output: pageOf(cardSchema),
    transport: 'spread',
  }),
  myForecasts: defineCall({
    ...browse,
    path: '/business/pricePrediction/mine',
    summary: 'The forecasts that the caller holds, delisted ones too',
    access: 'user',
    input: z.object({ currencyCode }),
    output: z.array(cardSchema),
  }),
  forecastDetails: defineCall({
    ...browse,
    path: '/business/pricePrediction/details/:forecastId',
    summary: 'A forecast that the caller holds, with its back-test and track record',
    access: 'user',
    input: z.object({ forecastId: idSchema, currencyCode }),
    output: detailsSchema,
  }),
};

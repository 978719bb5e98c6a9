import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { messageSchema } from '../../core/messages.ts';
import { IMPORT_PERMISSION } from '../../data/imports/index.ts';
import { jobSchema } from '../../platform/jobs/index.ts';
import { filterSchema } from '../../trade/query.ts';
import { marketsSchema, MARKET_SIDES } from './facts.ts';

export * from './facts.ts';
export * from './ranking.ts';

export const MAX_TARIFF_COUNTRIES = 60;

const countrySchema = z.string().regex(/^[A-Z]{2}$/, 'Expected a country code such as DE');

export const marketQuestionSchema = z.object({
  /** Only its goods, datasets, last month, and origins or destinations count. */
  filter: filterSchema.default({}),
  home: countrySchema.optional(),
  side: z.enum(MARKET_SIDES).default('sell'),
});
export type MarketQuestion = z.output<typeof marketQuestionSchema>;

export const tariffOutcomeSchema = z.object({
  found: z.number(),
  unpublished: z.array(z.string()),
  failed: z.array(z.object({ country: z.string(), reason: messageSchema })),
});
export type TariffOutcome = z.infer<typeof tariffOutcomeSchema>;

export const marketCalls = {
  markets: defineCall({
    method: 'POST',
    path: '/business/statistics/markets',
    summary: 'What the statistics say of each country that imports, or exports, a product',
    access: 'user',
    input: marketQuestionSchema,
    output: marketsSchema,
    reads: ['trade'],
  }),
  fetchTariffs: defineCall({
    method: 'POST',
    path: '/business/source/tariffs',
    summary: "Starts downloading these countries' most-favoured-nation tariffs on the filter's HS codes from WITS",
    access: IMPORT_PERMISSION,
    input: z.object({ filter: filterSchema, countries: z.array(countrySchema).min(1).max(MAX_TARIFF_COUNTRIES) }),
    output: jobSchema,
    changes: ['jobs'],
  }),
};

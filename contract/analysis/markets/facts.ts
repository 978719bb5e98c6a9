import { z } from 'zod';
import { messageSchema } from '../../core/messages.ts';
import type { Filter } from '../../trade/query.ts';
import { onlyFields } from '../indicators/reach.ts';

/** A seller ranks the countries that import, and a buyer those that export. */
export const MARKET_SIDES = ['sell', 'buy'] as const;
export type MarketSide = (typeof MARKET_SIDES)[number];

/** The field of the ranked countries, and that of their partners. */
export const ENDS_OF_SIDE = { sell: ['destination', 'origin'], buy: ['origin', 'destination'] } as const;

export const GROWTH_YEARS = 5;

/** The most-favoured-nation rate, in percent. Preferences, surcharges and quotas make the duty payable differ from it. */
export const tariffSchema = z.object({
  year: z.number(),
  /** The simple average of the subheadings' averages. Null where no line has a rate in percent. */
  average: z.number().nullable(),
  min: z.number().nullable(),
  max: z.number().nullable(),
  /** Some tariff lines, such as those with a duty per kilogram, are not in the average. */
  isPartial: z.boolean(),
});
export type Tariff = z.infer<typeof tariffSchema>;

const known = z.number().nullable();

/** All figures are of the twelve months `from` to `to`. Null is unknown, and never a zero. */
export const marketSchema = z.object({
  country: z.string(),
  from: z.string(),
  to: z.string(),
  /** How many years older they are than the answer's. */
  age: z.number(),
  /** Its own statistics, those of many partners, or those of a few, which show only a part of its trade. */
  basis: z.enum(['own', 'partners', 'fewPartners', 'none']),
  valueUsd: known,
  /** Per year, over the `growthYears` before. */
  growth: known,
  growthYears: z.number(),
  priceUsdPerKg: known,
  /** The Herfindahl index of its partners, up to 10,000. */
  concentration: known,
  /** The home country's part of its trade, and the change of that over the `growthYears`. */
  share: known,
  shareChange: known,
  /** Its largest partners. */
  leaders: z.array(z.object({ country: z.string(), share: z.number() })),
  tariff: tariffSchema.nullable(),
});
export type Market = z.infer<typeof marketSchema>;

export const marketsSchema = z.object({
  /** Why there are no rows. */
  unavailable: messageSchema.nullable(),
  /** The latest twelve months that most of the reporting countries have whole. */
  period: z.object({ from: z.string(), to: z.string() }).nullable(),
  rows: z.array(marketSchema),
  /** On the buyer's side: the home country's, which is the same for every origin. */
  homeTariff: tariffSchema.nullable(),
});
export type Markets = z.infer<typeof marketsSchema>;

const CODE_FIELDS = ['hsExact', 'hs6', 'hs4', 'hs2', 'hs'] as const;

/** The HS codes that a filter names, cut to the six digits that all countries share. */
export function codesIn({ include = {} }: Filter): string[] {
  const typed = CODE_FIELDS.map((field) => include[field] ?? []).find(({ length }) => length > 0) ?? [];
  const codes = typed.map((code) => code?.replace(/[.\s]/g, '').slice(0, 6) ?? '');
  return codes.every((code) => /^\d{2,}$/.test(code)) ? [...new Set(codes)].sort() : [];
}

/** The trade of all countries in a filter's goods. */
export const goodsOf = (filter: Filter): Filter => onlyFields(filter, [...CODE_FIELDS, 'product', 'dataset']);

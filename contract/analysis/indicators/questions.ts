import { z } from 'zod';
import { groupingSchema } from '../../trade/field-refs.ts';
import { dimensionSchema } from '../../trade/fields.ts';
import { DEFAULT_LIKE_GOODS, likeGoodsSchema } from '../../trade/like-goods.ts';
import { MAX_GROUPS, querySchema } from '../../trade/query.ts';

export const ROLES = ['importer', 'exporter', 'manufacturer'] as const;
export const roleSchema = z.enum(ROLES);
export type Role = z.infer<typeof roleSchema>;

/** Whom a company in this role trades with. */
export const otherSide = (role: Role): 'importer' | 'exporter' => (role === 'importer' ? 'exporter' : 'importer');

export const companyNameSchema = z.string().trim().min(1).max(800);

/** The records and units that every indicator starts from. */
export const scopeSchema = querySchema.pick({ filter: true, priceBasis: true, currency: true });
export type Scope = z.output<typeof scopeSchema>;

const question = scopeSchema.extend({
  company: companyNameSchema.optional(),
  /** The company's role. Without it, the first of buyer, seller and manufacturer that the records give it. */
  as: roleSchema.optional(),
  /** Of the rows listed. The figures above them always rest on all. */
  limit: z.int().min(1).max(MAX_GROUPS).default(200),
});

const yearSchema = z.int().min(1000).max(9999).optional();
const like = likeGoodsSchema.default(DEFAULT_LIKE_GOODS);

export const MONTH_RULES = ['same', 'all'] as const;

/** Without years, the last twelve months against those before. `base` alone is compared with the year after it. */
const twoPeriods = question.extend({
  base: yearSchema,
  year: yearSchema,
  /** Only the months that the data covers in both years, or all that each has. */
  months: z.enum(MONTH_RULES).optional(),
});
export type TwoPeriods = z.output<typeof twoPeriods>;

export const SERIES_MEASURES = ['valueUsd', 'weightKg', 'quantity', 'records', 'price'] as const;
export type SeriesMeasure = (typeof SERIES_MEASURES)[number];

export const CRITERIA = ['volume', 'price', 'regularity', 'partners', 'recency'] as const;
export type Criterion = (typeof CRITERIA)[number];
export type Weights = Record<Criterion, number>;

export const MAX_WEIGHT = 5;
export const DEFAULT_WEIGHTS: Weights = { volume: 3, price: 2, regularity: 2, partners: 1, recency: 2 };
export const MAX_NAMED_CANDIDATES = 200;

const weightsSchema = z
  .record(z.enum(CRITERIA), z.number().min(0).max(MAX_WEIGHT))
  .refine((weights) => Object.values(weights).some(Boolean), 'At least one weight must be above zero');

export const QUESTIONS = {
  benchmark: question.extend({ company: companyNameSchema, like }),
  change: twoPeriods,
  concentration: question.extend({ by: groupingSchema.optional() }),
  turnover: twoPeriods.extend({ by: dimensionSchema.optional() }),
  cagr: question.extend({ base: yearSchema, year: yearSchema }),
  seasonality: question.extend({ measure: z.enum(SERIES_MEASURES).optional() }),
  activeContent: question.extend({ by: dimensionSchema.default('description') }),
  mirror: question,
  balance: question.extend({ by: dimensionSchema.default('year') }),
  candidates: question.extend({
    by: roleSchema.default('exporter'),
    like,
    weights: weightsSchema.default(DEFAULT_WEIGHTS),
    /** Lists only these, still ranked among all. Each comes back with its note. */
    only: z
      .array(z.object({ name: companyNameSchema, note: z.string().max(2000).optional() }))
      .min(1)
      .max(MAX_NAMED_CANDIDATES)
      .optional(),
  }),
};

export type IndicatorName = keyof typeof QUESTIONS;
export const INDICATOR_NAMES = Object.keys(QUESTIONS) as [IndicatorName, ...IndicatorName[]];

type Questions = { [Name in IndicatorName]: z.output<(typeof QUESTIONS)[Name]> };
export type Question<Name extends IndicatorName = IndicatorName> = Questions[Name];
export type QuestionInput<Name extends IndicatorName> = z.input<(typeof QUESTIONS)[Name]>;

export function parseQuestion<Name extends IndicatorName>(name: Name, input: unknown): Question<Name> {
  return QUESTIONS[name].parse(input) as Question<Name>;
}

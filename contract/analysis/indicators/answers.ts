import { z } from 'zod';
import { messageSchema } from '../../core/messages.ts';
import { groupingSchema } from '../../trade/field-refs.ts';
import { dimensionSchema } from '../../trade/fields.ts';
import { figuresSchema, filterSchema } from '../../trade/query.ts';
import { CRITERIA, roleSchema, SERIES_MEASURES, type IndicatorName } from './questions.ts';

// Unrounded, and `null` where nothing is known. With a `currency`, the amounts named after dollars are in it.
const maybe = z.number().nullable();
const key = z.string().nullable();

const answer = z.object({
  /** Selects the records that the answer is about. */
  filter: filterSchema,
  /** Why there is no figure. */
  unavailable: messageSchema.nullable(),
  notes: z.array(messageSchema),
});

const listing = <Row extends z.ZodRawShape>(row: Row) => ({ rows: z.array(z.object(row)), rowCount: z.number() });

const periodSchema = z.object({ label: z.string(), filter: filterSchema });
export type Period = z.infer<typeof periodSchema>;
const measuredPeriod = periodSchema.extend({ figures: figuresSchema }).nullable();

export const PARTY_STATES = ['new', 'returned', 'lost', 'kept'] as const;

const balance = { exportsUsd: maybe, importsUsd: maybe, balanceUsd: maybe };
const mirrored = { importsUsd: maybe, exportsUsd: maybe, gapUsd: maybe, gap: maybe, weightGap: maybe };

export const ANSWERS = {
  benchmark: answer.extend({
    as: roleSchema,
    /** Positive is above the market: a buyer overpaid, a seller charged more. */
    overpaidUsd: maybe,
    /** `overpaidUsd` as a part of what the same goods cost everyone else. */
    priceGap: maybe,
    comparedValueUsd: maybe,
    /** The compared records' share of the company's value. */
    comparedShare: maybe,
    months: z.array(z.object({ month: z.string(), overpaidUsd: z.number() })),
    ...listing({
      month: z.string(),
      reporter: key,
      goods: key,
      amount: z.number(),
      price: z.number(),
      othersAmount: z.number(),
      othersPrice: z.number(),
      overpaidUsd: z.number(),
      filter: filterSchema,
    }),
  }),
  change: answer.extend({
    base: measuredPeriod,
    current: measuredPeriod,
    changeUsd: maybe,
    volumeEffectUsd: maybe,
    priceEffectUsd: maybe,
    unpricedEffectUsd: maybe,
  }),
  concentration: answer.extend({
    by: groupingSchema,
    /** From 0 to 10,000. */
    hhi: maybe,
    amount: z.enum(['valueUsd', 'weightKg', 'quantity', 'records']),
    unnamedShare: maybe,
    /** `share` is of the named parties' amount. */
    ...listing({ key: z.string(), amount: z.number(), share: z.number() }),
  }),
  turnover: answer.extend({
    by: dimensionSchema,
    base: periodSchema.nullable(),
    current: periodSchema.nullable(),
    counts: z.record(z.enum(PARTY_STATES), z.number()),
    /** Up to `limit` of each state. */
    ...listing({
      key: z.string(),
      state: z.enum(PARTY_STATES),
      baseValueUsd: maybe,
      valueUsd: maybe,
      firstSeen: z.string(),
      lastSeen: z.string(),
    }),
  }),
  cagr: answer.extend({
    base: maybe,
    year: maybe,
    /** Of the value, else of the amount that the selection is ranked by. */
    cagr: maybe,
    rows: z.array(z.object({ measure: z.enum(SERIES_MEASURES), first: maybe, last: maybe, cagr: maybe })),
  }),
  seasonality: answer.extend({
    measure: z.enum(SERIES_MEASURES),
    /** January to December. `years` counts the ratios behind an index. */
    rows: z.array(z.object({ month: z.number(), index: maybe, years: z.number(), filter: filterSchema })),
  }),
  activeContent: answer.extend({
    by: dimensionSchema,
    activePrice: maybe,
    /** The share of the value that `activePrice` rests on. */
    coverage: maybe,
    ...listing({
      key,
      valueUsd: z.number(),
      content: z.number(),
      price: z.number(),
      activePrice: z.number(),
      coverage: z.number(),
    }),
  }),
  mirror: answer.extend({
    ...mirrored,
    ...listing({
      importer: z.string(),
      exporter: z.string(),
      year: z.number(),
      months: z.number(),
      ...mirrored,
      imports: filterSchema,
      exports: filterSchema,
    }),
  }),
  balance: answer.extend({ by: dimensionSchema, ...balance, ...listing({ key, ...balance }) }),
  candidates: answer.extend({
    by: roleSchema,
    amount: z.enum(['valueUsd', 'weightKg', 'quantity', 'records']),
    /** How many steps regularity is counted in: months, or years where any records are yearly. */
    periods: z.number(),
    step: z.enum(['month', 'year']),
    ...listing({
      rank: z.number(),
      name: z.string(),
      /** The name that `only` asked for it by. */
      asked: key,
      note: key,
      /** From 0 to 100. */
      score: z.number(),
      /** Each from 0 to 1. */
      scores: z.record(z.enum(CRITERIA), z.number()),
      records: z.number(),
      valueUsd: maybe,
      weightKg: maybe,
      share: maybe,
      price: maybe,
      priceCoverage: maybe,
      priceGap: maybe,
      comparedShare: maybe,
      activePeriods: z.number(),
      partners: z.number(),
      firstSeen: z.string(),
      lastSeen: z.string(),
    }),
  }),
} satisfies Record<IndicatorName, z.ZodType>;

type Answers = { [Name in IndicatorName]: z.infer<(typeof ANSWERS)[Name]> };
export type Finding<Name extends IndicatorName = IndicatorName> = Answers[Name];
export type Candidate = Finding<'candidates'>['rows'][number];

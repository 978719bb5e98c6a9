import { z } from 'zod';
import { messageSchema } from '../core/messages.ts';
import { creditSchema } from './credits.ts';
import { dimensionSchema, NUMBER_FIELDS } from './fields.ts';
import { likeGoodsSchema } from './like-goods.ts';
import { recordColumnSchema } from './record.ts';
import { priceBasisSchema, unitsSchema } from './units.ts';
import { fieldRefSchema, filterSubjectSchema, groupingSchema } from './field-refs.ts';
import { sidesSchema } from './sides.ts';
import { RELATIVE_PERIODS } from './relative-periods.ts';

export const MAX_GROUPS = 50_000;
export const MAX_RECORDS_PER_PAGE = 1000;

export const monthSchema = z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/, 'Expected a month as YYYY-MM');

/** `null` is "Not stated". */
const keySchema = z.string().max(32_767).nullable();
const valuesByField = z.partialRecord(filterSubjectSchema, z.array(keySchema).max(5000));
const wordsSchema = z.string().max(500).optional();

export type PriceBasis = z.infer<typeof priceBasisSchema>;

/** How prices are judged. Unless told otherwise: per kilogram, among goods of the same HS code. */
export const outlierRuleSchema = z.strictObject({
  like: likeGoodsSchema.optional(),
  priceBasis: priceBasisSchema.optional(),
});
export type OutlierRule = z.infer<typeof outlierRuleSchema>;
export const OUTLIER_CHOICES = ['only', 'exclude'] as const;

/** A price, the median of like goods in its year, and the limits that it is beyond. */
export const outlierSchema = z.object({
  price: z.number(),
  currency: z.string(),
  low: z.number(),
  median: z.number(),
  high: z.number(),
});
export type Outlier = z.infer<typeof outlierSchema>;

export const MAX_KEYWORDS = 50;
export const MAX_KEYWORD_LENGTH = 100;
export const keywordsSchema = z.array(z.string().trim().min(1).max(MAX_KEYWORD_LENGTH)).max(MAX_KEYWORDS);

/** All parts must hold. The values of one field are alternatives, and `hs` matches by prefix. */
export const filterSchema = z.strictObject({
  include: valuesByField.optional(),
  exclude: valuesByField.optional(),
  /** A record counts only if the range holds its whole period. */
  from: monthSchema.optional(),
  to: monthSchema.optional(),
  /** Counted back from the latest whole month of what the rest selects. The server turns it into `from` and `to`. */
  period: z.enum(RELATIVE_PERIODS).optional(),
  /** The month, from 1 to 12, in which fiscal years begin. */
  fiscalStart: z.int().min(1).max(12).optional(),
  ranges: z
    .partialRecord(
      z.union([z.enum(NUMBER_FIELDS), fieldRefSchema]),
      z.strictObject({ min: z.number().optional(), max: z.number().optional() }),
    )
    .optional(),
  /** Looked for, ignoring case, anywhere in product, description and company names. Words are split at spaces. */
  words: z.strictObject({ all: wordsSchema, any: wordsSchema, none: wordsSchema, phrase: wordsSchema }).optional(),
  /** Each must stand as a whole word in the description, or in the product name of a record that has none. */
  keywords: keywordsSchema.optional(),
  /** Prices are judged against all the records that the caller holds, whatever else the filter says. */
  outliers: outlierRuleSchema.extend({ keep: z.enum(OUTLIER_CHOICES) }).optional(),
  /** Keeps subsidiaries under their own names instead of their parents'. */
  subsidiaries: z.literal('apart').optional(),
});
export type Filter = z.infer<typeof filterSchema>;

/** Costlier figures, computed on request. */
export const MEASURES = ['priceSpread', 'label', 'partners', 'companies'] as const;
export type Measure = (typeof MEASURES)[number];

/** `difference` is the change on the year before, and `effect` its size whatever its sign. Both need `ranked`. */
export const GROUP_SORTS = [
  'amount',
  'key',
  'records',
  'valueUsd',
  'weightKg',
  'quantity',
  'price',
  'priceCoverage',
  'firstSeen',
  'lastSeen',
  'difference',
  'effect',
] as const;
export type GroupSort = (typeof GROUP_SORTS)[number];

const directionSchema = z.enum(['asc', 'desc']);

export const querySchema = z.strictObject({
  filter: filterSchema.default({}),
  by: z.array(groupingSchema).max(6).default([]),
  /**
   * Groups `description` by these words instead of its whole text. A record counts under each word that it has, so rows
   * may add up to more than the total, and `others` holds the records that have none.
   */
  keywords: keywordsSchema.optional(),
  /** A field among them gives its figure, or its sum, in `figures.measures`. */
  measures: z
    .array(z.union([z.enum(MEASURES), fieldRefSchema]))
    .max(24)
    .default([]),
  ...unitsSchema.shape,
  /**
   * `samePeriod` sets the whole selection against the same months a year earlier. `previousYear` does so with its last
   * twelve months that can be compared.
   */
  compare: z.enum(['previousYear', 'samePeriod']).optional(),
  /** With `samePeriod`: also lists the groups that had records only a year earlier, and ranks all in both years. */
  ranked: z.boolean().optional(),
  /** With `samePeriod`: also gives the figures of the same months so many years earlier. */
  yearsBack: z.int().min(2).max(30).optional(),
  /** `amount` is value, then weight, then quantity, so that data without values still ranks. */
  sort: z
    .strictObject({ by: z.union([z.enum(GROUP_SORTS), fieldRefSchema]), direction: directionSchema })
    .default({ by: 'amount', direction: 'desc' }),
  top: z.int().min(1).optional(),
  page: z.strictObject({ offset: z.int().min(0), limit: z.int().min(1) }).optional(),
});
export type Query = z.output<typeof querySchema>;
export type QueryInput = z.input<typeof querySchema>;

const amount = z.number().nullable();

/** Unrounded. `null` means that nothing is known, and is never the same as 0. */
export const figuresSchema = z.object({
  records: z.number(),
  valueUsd: amount,
  weightKg: amount,
  /** `pricedValueUsd / pricedAmount`, per the query's price basis. */
  price: amount,
  /** The priced records' share of the value, from 0 to 1. */
  priceCoverage: amount,
  /** The same of the records that have a weight, and of those that have a quantity. */
  weightCoverage: amount,
  quantityCoverage: amount,
  pricedValueUsd: amount,
  pricedAmount: amount,
  /** By unit. */
  quantity: z.record(z.string(), z.number()),
  /** By currency: amounts that `valueUsd` leaves out for want of a rate. */
  unconverted: z.record(z.string(), z.number()),
  firstSeen: z.string().nullable(),
  lastSeen: z.string().nullable(),
  /**
   * For each field among the query's `measures`. `coverage` is the share of the value in the records that count in it.
   * There is no `value` where it would add `mixed` currencies or units.
   */
  measures: z
    .record(fieldRefSchema, z.object({ value: amount, coverage: amount, mixed: z.boolean().optional() }))
    .optional(),
});
export type Figures = z.infer<typeof figuresSchema>;

/** The compared periods of one row, and the same periods a year before. Read it with `growth()`. */
export const changeSchema = z.object({
  periods: z.array(z.string()),
  current: figuresSchema,
  previous: figuresSchema,
  /** The data of one side stops early or lacks a part that the other has, so no growth follows from the two. */
  isUnlike: z.boolean().optional(),
  /** With `yearsBack`, where the data has those months whole. */
  earlier: figuresSchema.optional(),
  /** With `ranked`: by amount, among single parties. `null` without records. */
  ranks: z.object({ current: z.number().nullable(), previous: z.number().nullable() }).optional(),
});
export type Change = z.infer<typeof changeSchema>;

export const priceSpreadSchema = z.object({
  min: z.number(),
  q1: z.number(),
  median: z.number(),
  q3: z.number(),
  max: z.number(),
});

export const groupSchema = z.object({
  /** One for each of the query's `by`. */
  keys: z.array(z.string().nullable()),
  figures: figuresSchema,
  /** Absent when no period is fully covered in both years. */
  change: changeSchema.optional(),
  /** Of single records' prices. */
  priceSpread: priceSpreadSchema.nullable().optional(),
  /** The most frequent product name, else description: a name for an HS code. */
  label: z.string().nullable().optional(),
  /** Distinct partner countries. */
  partners: z.number().optional(),
  /** Distinct companies on the other side of the grouped one; distinct traders in any other grouping. */
  companies: z.number().optional(),
  /** Where the query uses origin or destination, and the selection has statistics. */
  sides: sidesSchema.optional(),
});
export type Group = z.infer<typeof groupSchema>;

export const queryResultSchema = z.object({
  rows: z.array(groupSchema),
  /** Every group that `top` or `page` left out, so that rows and others sum to the total. */
  others: figuresSchema.nullable(),
  total: figuresSchema,
  /**
   * With `compare`. By month, quarter or year each row compares its own periods. Other rows, and this total, compare
   * the selection's last twelve months, or its last year where the data is yearly.
   */
  totalChange: changeSchema.optional(),
  othersChange: changeSchema.optional(),
  totalSides: sidesSchema.optional(),
  groupCount: z.number(),
  /** How many of the groups are, by their first key, the rest of a total, and so no single country or product. */
  restCount: z.number().optional(),
});
export type QueryResult = z.infer<typeof queryResultSchema>;

export const recordSortSchema = z
  .array(z.strictObject({ by: z.union([recordColumnSchema, fieldRefSchema]), direction: directionSchema }))
  .max(4);
export type RecordSort = z.infer<typeof recordSortSchema>;

/** What a view must know about a selection before it draws. */
export const selectionSchema = z.object({
  total: figuresSchema,
  /** How many of the selected records state each field. `World` does not count as a partner. */
  stated: z.partialRecord(dimensionSchema, z.number()),
  /**
   * The months and longer periods in range that the data covers, oldest first. One of them without records
   * is a zero. Any other period is not published, and is a gap.
   */
  covered: z.array(z.string()),
  /** The filter's first and last month, with a relative period worked out. */
  dates: z.object({ from: z.string().optional(), to: z.string().optional() }),
  /** Covered months that stop early, or that only some of the selected files reach. */
  partial: z.array(z.string()),
  /** Currencies that values were declared in, other than US dollars. */
  currencies: z.array(z.string()),
  /** Those that the selected records have, for a title. */
  reporters: z.array(z.string().nullable()),
  flows: z.array(z.string()),
  /** Caveats to show with the figures. */
  notes: z.array(messageSchema),
  /** The official sources of the selected records, which a chart must name. */
  credits: z.array(creditSchema).default([]),
  /** The datasets of all other records, which a chart names in their place. */
  uncredited: z.array(z.string()),
});
export type Selection = z.infer<typeof selectionSchema>;

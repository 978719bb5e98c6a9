import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { localeSchema, translatedSchema } from '../../core/messages.ts';
import { MERGED_FIELDS } from '../../trade/merges.ts';
import {
  changeSchema,
  figuresSchema,
  filterSchema,
  MAX_RECORDS_PER_PAGE,
  outlierRuleSchema,
  outlierSchema,
  queryResultSchema,
  querySchema,
  recordSortSchema,
  selectionSchema,
} from '../../trade/query.ts';
import { recordSourceSchema, tradeRecordSchema } from '../../trade/record.ts';
import { unitsSchema } from '../../trade/units.ts';
import { fieldRefSchema, filterSubjectSchema } from '../../trade/field-refs.ts';
import { dimensionSchema } from '../../trade/fields.ts';

export const holdingsSchema = z.object({
  records: z.number(),
  firstSeen: z.string().nullable(),
  lastSeen: z.string().nullable(),
  /** The one imported into last comes first. */
  datasets: z.array(z.object({ name: z.string(), records: z.number() })),
});
export type Holdings = z.infer<typeof holdingsSchema>;

export const suggestionSchema = z.object({
  field: filterSubjectSchema,
  key: z.string(),
  /** For an HS code, a name from the data. */
  label: z.string().nullable(),
  records: z.number(),
  /** With `byName`: what people read for an HS code's goods. */
  name: translatedSchema.optional(),
  /** With `byName`: the text is one of the code's own names, or is found in one. */
  named: z.enum(['whole', 'part']).optional(),
});
export type Suggestion = z.infer<typeof suggestionSchema>;

/** An HS heading or, for records without a code, a product name. */
export const heldProductSchema = z.object({
  hs4: z.string().nullable(),
  name: z.string().nullable(),
  /** Selects the product's records when joined with the request's filter. */
  filter: filterSchema,
  figures: figuresSchema,
  change: changeSchema.optional(),
  reporters: z.array(z.string()),
  flows: z.array(z.string()),
  /** By month, or by year for yearly data; oldest first. */
  trend: z.array(z.object({ period: z.string(), amount: z.number().nullable() })),
});
export type HeldProduct = z.infer<typeof heldProductSchema>;

export const outlierListSchema = z.object({
  outliers: z.number(),
  /** The selected records that have a price, and enough like goods in their year to judge it by. */
  judged: z.number(),
  rows: z.array(tradeRecordSchema.extend({ outlier: outlierSchema })),
});
export type OutlierList = z.infer<typeof outlierListSchema>;

export const recordMarksSchema = z.object({
  id: z.number(),
  outlier: outlierSchema.optional(),
  /** The names that merges count the record under, where they are not its own. */
  countedAs: z.partialRecord(z.enum(MERGED_FIELDS), z.string()).optional(),
});
export type RecordMarks = z.infer<typeof recordMarksSchema>;

const filtered = z.object({ filter: filterSchema.default({}) });

// Any signed-in user may ask. What the answer holds is bounded by the caller's entitlement.
export const viewCalls = {
  holdings: defineCall({
    method: 'GET',
    path: '/business/statistics/holdings',
    summary: 'Record count, dates and datasets of all that the caller may see',
    access: 'user',
    input: z.object({}),
    output: holdingsSchema,
    reads: ['trade'],
  }),
  query: defineCall({
    method: 'POST',
    path: '/business/statistics/query',
    summary: 'Totals, grouped and compared',
    access: 'user',
    input: querySchema,
    output: queryResultSchema,
    reads: ['trade'],
  }),
  selection: defineCall({
    method: 'POST',
    path: '/business/statistics/selection',
    summary: 'The fields, periods and caveats of a selection',
    access: 'user',
    /** `by` is for figures that will be grouped by origin or destination, which changes what counts. */
    input: filtered.extend({ by: z.array(dimensionSchema).max(6).optional() }),
    output: selectionSchema,
    reads: ['trade'],
  }),
  records: defineCall({
    method: 'POST',
    path: '/business/statistics/tradeData',
    summary: 'A page of records, newest first unless sorted',
    access: 'user',
    input: filtered.extend({
      sort: recordSortSchema.default([]),
      /** Each record gets their values, in `fields`. */
      fields: z.array(fieldRefSchema).max(100).default([]),
      /** A sort by price goes by these. */
      ...unitsSchema.shape,
      /** Countries sort by their names in this language. */
      locale: localeSchema.default('en'),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(MAX_RECORDS_PER_PAGE).default(100),
    }),
    output: z.object({
      total: z.number(),
      /** With a trial: how many more records the selection has, which count in its figures and are not listed. */
      withheld: z.number().optional(),
      rows: z.array(tradeRecordSchema),
    }),
    transport: 'spread',
    reads: ['trade'],
  }),
  outliers: defineCall({
    method: 'POST',
    path: '/business/statistics/outliers',
    summary: 'Counts and lists the selected records whose price is far from that of like goods',
    access: 'user',
    input: filtered.extend({
      ...outlierRuleSchema.shape,
      limit: z.int().min(0).max(MAX_RECORDS_PER_PAGE).default(100),
    }),
    output: outlierListSchema,
    reads: ['trade'],
  }),
  recordMarks: defineCall({
    method: 'POST',
    path: '/business/statistics/tradeData/marks',
    summary: 'Which of these records have an outlying price, or count under a merged name',
    access: 'user',
    input: filtered.extend({ ...outlierRuleSchema.shape, ids: z.array(z.int()).min(1).max(MAX_RECORDS_PER_PAGE) }),
    output: z.array(recordMarksSchema),
    reads: ['trade'],
  }),
  recordSource: defineCall({
    method: 'GET',
    path: '/business/statistics/tradeData/:id/source',
    summary: 'The file, line and other columns that a record came from',
    access: 'trade:source:read',
    input: z.object({ id: z.coerce.number<number>().int() }),
    output: recordSourceSchema,
    reads: ['trade'],
  }),
  suggest: defineCall({
    method: 'POST',
    path: '/business/statistics/suggest',
    summary: 'Filter values that match what was typed, best first. Countries match in both languages',
    access: 'user',
    input: filtered.extend({
      text: z.string().max(200),
      fields: z.array(filterSubjectSchema).min(1).max(16),
      limitPerField: z.int().min(1).max(300).default(8),
      /** Also finds HS codes by their own names: those that the selection has, or any. */
      byName: z.enum(['held', 'all']).optional(),
    }),
    output: z.array(suggestionSchema),
    reads: ['trade'],
  }),
  products: defineCall({
    method: 'POST',
    path: '/business/statistics/myProducts',
    summary: 'The products held, largest first',
    access: 'user',
    input: filtered.extend({
      currency: querySchema.shape.currency,
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(200).default(48),
    }),
    output: z.object({ total: z.number(), rows: z.array(heldProductSchema) }),
    transport: 'spread',
    reads: ['trade'],
  }),
  placeholders: defineCall({
    method: 'GET',
    path: '/business/statistics/placeholders',
    summary: 'Company names that count as "Not stated"',
    access: 'trade:names:edit',
    input: z.object({}),
    output: z.object({ builtIn: z.array(z.string()), added: z.array(z.string()) }),
    reads: ['trade'],
  }),
  savePlaceholders: defineCall({
    method: 'PUT',
    path: '/business/statistics/placeholders',
    summary: "Replaces the workspace's own placeholder names",
    access: 'trade:names:edit',
    input: z.object({ added: z.array(z.string().trim().min(1).max(200)).max(1000) }),
    output: z.null(),
    changes: ['trade'],
  }),
};

import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { fieldRefSchema } from '../../trade/field-refs.ts';
import { keywordsSchema, queryResultSchema, querySchema } from '../../trade/query.ts';
import { revisionBreakSchema } from '../../trade/revisions.ts';

const comparing = querySchema.pick({ compare: true, ranked: true, yearsBack: true }).shape;
const scoped = z.object({
  ...querySchema.pick({ filter: true, priceBasis: true, currency: true }).shape,
  /** Fields whose figures each row gets as well. */
  measures: z.array(fieldRefSchema).max(20).default([]),
});

const suggestedKeywordSchema = z.object({ word: z.string(), records: z.number() });
export type SuggestedKeyword = z.infer<typeof suggestedKeywordSchema>;

/** Chapter, heading, subheading and tariff line. */
export const HS_LEVELS = ['hs2', 'hs4', 'hs6', 'hs'] as const;
export type HsLevel = (typeof HS_LEVELS)[number];

export const MAX_OWN_PRODUCTS = 200;
export const MAX_OWN_CODES = 200;

const ownProductFields = {
  name: z.string().trim().min(1, 'productNameMissing').max(80, 'productNameTooLong'),
  /** HS codes, each of which also takes the longer ones below it. */
  codes: z
    .array(z.string().regex(/^\d{2,14}$/, 'notAnHsCode'))
    .min(1, 'productCodesMissing')
    .max(MAX_OWN_CODES, 'tooManyCodes'),
};
const ownProductSchema = z.object({ id: z.number(), ...ownProductFields });
export type OwnProduct = z.infer<typeof ownProductSchema>;

export const goodsCalls = {
  keywordStat: defineCall({
    method: 'POST',
    path: '/business/statistics/keywordStat',
    summary: 'Totals by words in the description. A record counts under each word that it has',
    access: 'user',
    input: scoped.extend({
      ...comparing,
      /** Without any, the first of the suggested ones. */
      keywords: keywordsSchema.default([]),
    }),
    output: queryResultSchema.extend({ keywords: z.array(z.string()), suggested: z.array(suggestedKeywordSchema) }),
    reads: ['trade'],
  }),
  hsCodes: defineCall({
    method: 'POST',
    path: '/business/statistics/hsCodes',
    summary: 'The codes of one level with their names and totals, and those that an HS revision began or ended',
    access: 'user',
    input: scoped.extend({
      ...comparing,
      level: z.enum(HS_LEVELS),
    }),
    output: queryResultSchema.extend({ breaks: z.array(revisionBreakSchema.extend({ code: z.string() })) }),
    reads: ['trade'],
  }),
  ownProducts: defineCall({
    method: 'GET',
    path: '/business/ownProduct/list',
    summary: "The caller's own groups of HS codes",
    access: 'user',
    input: z.object({}),
    output: z.array(ownProductSchema),
    reads: ['trade'],
  }),
  saveOwnProduct: defineCall({
    method: 'PUT',
    path: '/business/ownProduct',
    summary: "Creates one of the caller's groups of HS codes or, with an id, changes it",
    access: 'user',
    input: z.object({ id: z.int().optional(), ...ownProductFields }),
    output: ownProductSchema,
    changes: ['trade'],
  }),
  deleteOwnProduct: defineCall({
    method: 'DELETE',
    path: '/business/ownProduct/:id',
    summary: "Deletes one of the caller's groups of HS codes",
    access: 'user',
    input: z.object({ id: z.coerce.number<number>().int() }),
    output: z.null(),
    changes: ['trade'],
  }),
};

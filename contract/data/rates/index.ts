import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { messageSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import { currencySchema, fileOptionsSchema, IMPORT_PERMISSION } from '../imports/index.ts';
import { monthSchema } from '../../trade/query.ts';

export const RATES_PERMISSION = 'trade:rates:edit';

export const rateSchema = z.object({
  currency: currencySchema.refine((code) => code !== 'USD', 'The US dollar needs no rate'),
  month: monthSchema,
  unitsPerUsd: z.number().positive(),
});
export type MonthlyRate = z.infer<typeof rateSchema>;

const RATE_FORMAT = new Intl.NumberFormat('en', { maximumSignificantDigits: 6 });
export const formatRate = (rate: number | null): string => (rate === null ? '–' : RATE_FORMAT.format(rate));

const maybe = z.number().nullable();

export const currencyChangeSchema = z.object({
  currency: z.string(),
  from: z.string(),
  to: z.string(),
  added: z.number(),
  replaced: z.number(),
  deleted: z.number(),
  /** The month whose rate moves most, or else the last. */
  largest: z.object({ month: z.string(), before: maybe, after: maybe }),
});
export type CurrencyChange = z.infer<typeof currencyChangeSchema>;

/** A file's rates, typed ones or a deletion. */
const rateLoadSchema = z.object({
  id: z.number(),
  file: z.string().nullable(),
  changes: z.array(currencyChangeSchema),
  createdAt: z.number(),
  undoneAt: maybe,
});
export type RateLoad = z.infer<typeof rateLoadSchema>;

const rateReviewSchema = z.object({
  changes: z.array(currencyChangeSchema),
  /** The caller's records that convert by a changed rate, and their value in US dollars. */
  effect: z.object({ records: z.number(), beforeUsd: maybe, afterUsd: maybe }),
  /** Why a currency's rates look wrong. */
  doubts: z.array(z.object({ currency: z.string(), isInverted: z.boolean(), message: messageSchema })),
});
export type RateReview = z.infer<typeof rateReviewSchema>;

export const IMPLAUSIBLE_CHOICES = ['invert', 'keep'] as const;
export type ImplausibleChoice = (typeof IMPLAUSIBLE_CHOICES)[number];

const decisionSchema = z.object({
  /** Only says what would change. */
  dryRun: z.boolean().optional(),
  /** Without it, rates that look wrong are refused. `invert` turns round the currencies that look inverted. */
  implausible: z.enum(IMPLAUSIBLE_CHOICES).optional(),
});
export type RateDecision = z.infer<typeof decisionSchema>;

export const rateTableSchema = z.object({
  currencies: z.array(z.object({ currency: z.string(), months: z.number(), from: z.string(), to: z.string() })),
  /** Of the currency asked for, else of all. Newest first. */
  rates: z.array(rateSchema),
  /** Where stored records wait for a rate. A yearly record's `period` is its year, and needs all twelve months. */
  missing: z.array(z.object({ currency: z.string(), period: z.string(), records: z.number() })),
  /** The latest changes, newest first. */
  loads: z.array(rateLoadSchema),
});
export type RateTable = z.infer<typeof rateTableSchema>;

const storedRatesSchema = rateReviewSchema.extend({
  /** To undo it by. `null` where nothing was changed. */
  loadId: maybe,
  rates: z.number(),
  currencies: z.array(z.string()),
});
export type StoredRates = z.infer<typeof storedRatesSchema>;

export const loadedRatesSchema = storedRatesSchema.extend({ warnings: z.array(messageSchema) });
export type LoadedRates = z.infer<typeof loadedRatesSchema>;

export const rateCalls = {
  rates: defineCall({
    method: 'GET',
    path: '/business/rate/list',
    summary: "The workspace's monthly exchange rates, in units per US dollar",
    access: RATES_PERMISSION,
    input: z.object({ currency: currencySchema.optional() }),
    output: rateTableSchema,
    reads: ['trade'],
  }),
  saveRates: defineCall({
    method: 'PUT',
    path: '/business/rate',
    summary: 'Adds or replaces rates. Records that are already in convert at once',
    access: RATES_PERMISSION,
    input: decisionSchema.extend({ rates: z.array(rateSchema).min(1).max(5000) }),
    output: storedRatesSchema,
    changes: ['trade'],
  }),
  deleteRates: defineCall({
    method: 'DELETE',
    path: '/business/rate',
    summary: "Deletes one month's rate of a currency, or without a month all of them",
    access: RATES_PERMISSION,
    input: z.object({ currency: currencySchema, month: monthSchema.optional() }),
    output: z.null(),
    changes: ['trade'],
  }),
  undoRates: defineCall({
    method: 'POST',
    path: '/business/rate/undo',
    summary: 'Takes a load, a typed entry or a deletion back. Rates that were changed again since stay',
    access: RATES_PERMISSION,
    input: z.object({ id: idSchema }),
    output: z.null(),
    changes: ['trade'],
  }),
  recogniseRates: defineCall({
    method: 'GET',
    path: '/business/rate/recognise',
    summary: 'Whether an uploaded file is a table of exchange rates, and so no trade file',
    access: IMPORT_PERMISSION,
    input: z.object({ upload: z.uuid() }),
    output: z.object({ holdsRates: z.boolean() }),
  }),
  loadRates: defineCall({
    method: 'POST',
    path: '/business/rate/load',
    summary: 'Adds or replaces the rates of a file sent with `beginUpload` and `uploadSlice`',
    access: RATES_PERMISSION,
    input: fileOptionsSchema
      .pick({ dateOrder: true, decimal: true })
      .extend({ upload: z.uuid(), ...decisionSchema.shape }),
    output: loadedRatesSchema,
    changes: ['trade'],
  }),
};

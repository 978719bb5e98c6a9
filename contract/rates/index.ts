import { z } from 'zod';
import { defineCall } from '../core/call.ts';
import { messageSchema } from '../core/messages.ts';
import { currencySchema, fileOptionsSchema, IMPORT_PERMISSION } from '../imports/index.ts';
import { monthSchema } from '../trade/query.ts';

export const RATES_PERMISSION = 'trade:rates:edit';

export const rateSchema = z.object({
  currency: currencySchema.refine((code) => code !== 'USD', 'The US dollar needs no rate'),
  month: monthSchema,
  unitsPerUsd: z.number().positive(),
});
export type MonthlyRate = z.infer<typeof rateSchema>;

export const rateTableSchema = z.object({
  currencies: z.array(z.object({ currency: z.string(), months: z.number(), from: z.string(), to: z.string() })),
  /** Of the currency asked for, else of all. Newest first. */
  rates: z.array(rateSchema),
  /** Where stored records wait for a rate. A yearly record's `period` is its year, and needs all twelve months. */
  missing: z.array(z.object({ currency: z.string(), period: z.string(), records: z.number() })),
});
export type RateTable = z.infer<typeof rateTableSchema>;

export const loadedRatesSchema = z.object({
  rates: z.number(),
  currencies: z.array(z.string()),
  warnings: z.array(messageSchema),
});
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
    input: z.object({ rates: z.array(rateSchema).min(1).max(5000) }),
    output: z.null(),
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
    input: fileOptionsSchema.pick({ dateOrder: true, decimal: true }).extend({ upload: z.uuid() }),
    output: loadedRatesSchema,
    changes: ['trade'],
  }),
};

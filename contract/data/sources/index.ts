import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { messageSchema, translatedSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import { jobSchema } from '../../platform/jobs/index.ts';
import { IMPORT_PERMISSION } from '../imports/index.ts';
import { sourceFactsSchema, sourceSchema, tradeSourceSchema } from './catalogue.ts';
import { fetchedSelectionSchema, fetchPlanSchema, fetchSelectionSchema, scheduleSchema } from './selection.ts';

export * from './catalogue.ts';
export * from './selection.ts';

export const LICENCE_PERMISSION = 'trade:licence:edit';

export const sourceInfoSchema = sourceFactsSchema.extend({
  id: sourceSchema,
  name: translatedSchema,
  /** What it covers, in a sentence. */
  about: translatedSchema,
  terms: translatedSchema,
  /** The sample's sources are simulators. */
  isFictional: z.boolean(),
  /** Where its key is, if it has one. `session` is for a computer with no keychain, and lasts until the app closes. */
  keyIn: z.enum(['keychain', 'session', 'settings']).nullable(),
  /** A server takes keys only from its settings, under the name `keySetting`. */
  canSetKey: z.boolean(),
  keySetting: z.string(),
  /** Where its records are, once it has any. */
  dataset: z.string().nullable(),
  licence: z.object({ statement: z.string(), statedAt: z.number() }).nullable(),
  /** It has records here that buyers do not get until a licence is stated. */
  isWithheld: z.boolean(),
});
export type SourceInfo = z.infer<typeof sourceInfoSchema>;

export const suggestionSchema = z.object({
  /** Ready for `planFetch` and `startFetch`, once it has a code. */
  selection: fetchSelectionSchema,
  reason: messageSchema,
  /** It cannot be fetched until a key is set. */
  needsKey: z.boolean(),
});
export type SourceSuggestion = z.infer<typeof suggestionSchema>;

const common = { access: IMPORT_PERMISSION } as const;

/** Only `startFetch` and `refreshFetched` contact a source. */
export const sourceCalls = {
  sources: defineCall({
    ...common,
    method: 'GET',
    path: '/business/source/list',
    summary: 'The official sources, with what each covers, its terms, and whether it has a key',
    input: z.object({}),
    output: z.array(sourceInfoSchema),
    reads: ['sources', 'trade'],
  }),
  suggestSources: defineCall({
    ...common,
    method: 'POST',
    path: '/business/source/suggest',
    summary: 'A selection for each source that has these countries, the best first',
    input: fetchSelectionSchema
      .pick({ reporters: true, hs: true, flows: true, from: true, to: true })
      .partial({ from: true }),
    output: z.array(suggestionSchema),
    reads: ['sources'],
  }),
  planFetch: defineCall({
    ...common,
    method: 'POST',
    path: '/business/source/plan',
    summary: 'How large a fetch would be, or why it cannot be made',
    input: fetchSelectionSchema,
    output: fetchPlanSchema,
    reads: ['sources'],
  }),
  startFetch: defineCall({
    ...common,
    method: 'POST',
    path: '/business/source/fetch',
    summary: 'Starts a download and its import. The result names the gaps. The job fails only if nothing could be had',
    input: fetchSelectionSchema.extend({ schedule: scheduleSchema.optional(), jobId: z.uuid().optional() }),
    output: jobSchema,
    changes: ['jobs'],
  }),
  fetchedSelections: defineCall({
    ...common,
    method: 'GET',
    path: '/business/source/fetched',
    summary: 'What was fetched, newest first, with its gaps and schedule',
    input: z.object({}),
    output: z.array(fetchedSelectionSchema),
    reads: ['sources', 'trade'],
  }),
  refreshFetched: defineCall({
    ...common,
    method: 'POST',
    path: '/business/source/refresh',
    summary: 'Starts bringing these fetched selections up to date. The result has the outcome of each',
    input: z.object({ ids: z.array(idSchema).min(1).max(1000), jobId: z.uuid().optional() }),
    output: jobSchema,
    changes: ['jobs'],
  }),
  scheduleFetched: defineCall({
    ...common,
    method: 'PUT',
    path: '/business/source/fetched/:id',
    summary: 'Sets how often a selection is refreshed while the app or the server runs',
    input: z.object({ id: idSchema, schedule: scheduleSchema }),
    output: z.null(),
    changes: ['sources'],
  }),
  forgetFetched: defineCall({
    ...common,
    method: 'DELETE',
    path: '/business/source/fetched/:id',
    summary: 'Stops keeping a selection up to date. Its records stay until their imports are undone',
    input: z.object({ id: idSchema }),
    output: z.null(),
    changes: ['sources'],
  }),
  setSourceKey: defineCall({
    ...common,
    method: 'PUT',
    path: '/business/source/:source/key',
    summary: "Keeps a source's key in the desktop's keychain, or with `null` removes it. No call gives it back",
    input: z.object({
      source: tradeSourceSchema,
      secret: z
        .string()
        .trim()
        .regex(/^[!-~]{1,200}$/, 'Expected a key with no spaces')
        .nullable(),
    }),
    output: z.null(),
    changes: ['sources'],
  }),
  stateLicence: defineCall({
    method: 'PUT',
    path: '/business/source/:source/licence',
    summary: "States the licence under which the vendor may sell a source's records, or with `null` withdraws it",
    access: LICENCE_PERMISSION,
    input: z.object({ source: tradeSourceSchema, statement: z.string().trim().min(1).max(1000).nullable() }),
    output: z.null(),
    changes: ['sources', 'trade'],
  }),
};

import { z } from 'zod';
import { messageSchema } from '../../core/messages.ts';
import { monthSchema } from '../../trade/query.ts';
import { importCountsSchema } from '../imports/index.ts';
import { sourceSchema } from './catalogue.ts';

export const FETCH_LIMITS = { codes: 100, reporters: 300, figures: 200_000 } as const;

export const FETCH_FLOWS = ['import', 'export'] as const;
export type FetchFlow = (typeof FETCH_FLOWS)[number];

const countrySchema = z.string().regex(/^[A-Z]{2}$/, 'Expected a country code such as DE');
const codeSchema = z.string().regex(/^(\d\d){1,5}$/, 'Expected an HS code of 2, 4, 6, 8 or 10 digits');

/** What to fetch. For `ecb`, only `from` and `to` count. */
export const fetchSelectionSchema = z.object({
  source: sourceSchema,
  /** None means every country that the source has. */
  reporters: z.array(countrySchema).max(FETCH_LIMITS.reporters).default([]),
  /** A code that is longer than the source's own is cut. */
  hs: z.array(codeSchema).max(FETCH_LIMITS.codes).default([]),
  flows: z
    .array(z.enum(FETCH_FLOWS))
    .min(1)
    .default([...FETCH_FLOWS]),
  from: monthSchema,
  /** Without it, up to the latest period, and each refresh adds the new ones. */
  to: monthSchema.optional(),
  /** Every year that `from` and `to` touch, whole. */
  yearly: z.boolean().default(false),
  /** Also gets the ECB's exchange rates, if the source's values are not in US dollars. */
  withRates: z.boolean().default(false),
});
export type FetchSelection = z.output<typeof fetchSelectionSchema>;
export type FetchSelectionInput = z.input<typeof fetchSelectionSchema>;

export const fetchPlanSchema = z.object({
  /** As it would be fetched. */
  selection: fetchSelectionSchema,
  periods: z.number(),
  reporters: z.number(),
  /** Estimates. Periods that are unpublished or here already take none, and an answer that fills a cap takes more. */
  requests: z.number(),
  seconds: z.number(),
  /** Whether to ask the user before starting. */
  isLong: z.boolean(),
  notes: z.array(messageSchema),
});
export type FetchPlan = z.infer<typeof fetchPlanSchema>;

/** Periods that are absent for the same countries and reason. They are never zeros. */
export const gapSchema = z.object({
  kind: z.enum(['unpublished', 'failed']),
  /** `YYYY-MM` or `YYYY`. */
  periods: z.array(z.string()),
  reporters: z.array(z.string()),
  reason: messageSchema,
});
export type Gap = z.infer<typeof gapSchema>;

/** The result of fetching or refreshing one selection. Whatever arrived whole is stored, even if a gap has failed. */
export const fetchOutcomeSchema = z.object({
  selectionId: z.number(),
  source: sourceSchema,
  /** `null` where nothing was new. */
  importId: z.number().nullable(),
  /** Where the source's records are, once it has any. */
  dataset: z.string().nullable(),
  /** Newly stored. */
  records: z.number(),
  counts: importCountsSchema,
  /** Exchange rates that were added or changed. */
  rates: z.number(),
  requests: z.number(),
  /** The last period that the workspace has of the selection. */
  latest: z.string().nullable(),
  gaps: z.array(gapSchema),
  notes: z.array(messageSchema),
});
export type FetchOutcome = z.infer<typeof fetchOutcomeSchema>;

export const refreshOutcomeSchema = z.object({ outcomes: z.array(fetchOutcomeSchema) });

export const SCHEDULES = ['never', 'daily', 'weekly', 'monthly'] as const;
export const scheduleSchema = z.enum(SCHEDULES);
export type Schedule = z.infer<typeof scheduleSchema>;

export const fetchedSelectionSchema = fetchOutcomeSchema.pick({ dataset: true, latest: true, gaps: true }).extend({
  id: z.number(),
  selection: fetchSelectionSchema,
  schedule: scheduleSchema,
  /** `null` until a run has ended. */
  checkedAt: z.number().nullable(),
  /** The next run: by the schedule, or once a spent quota is back. */
  dueAt: z.number().nullable(),
});
export type FetchedSelection = z.infer<typeof fetchedSelectionSchema>;

/** A job's `stage`, in order. `waiting` is for a queued answer, or a source that asks for a pause. */
export const FETCH_STAGES = ['asking', 'downloading', 'waiting', 'importing'] as const;
export type FetchStage = (typeof FETCH_STAGES)[number];

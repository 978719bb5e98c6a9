import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import type { Translated } from '../../core/messages.ts';
import { jobSchema } from '../../platform/jobs/index.ts';
import { mergeSchema, nameKindSchema, RELATIONS } from '../../trade/merges.ts';
import { TEXTS } from '../../texts/index.ts';

export const NAMES_PERMISSION = 'trade:names:edit';
export const MAX_MERGES_AT_ONCE = 200;
export const MAX_NAMES_MERGED = 500;

/** How the spellings of a suggestion differ. */
export const REASONS = [
  'legalForm',
  'accents',
  'wording',
  'abbreviation',
  'script',
  'qualifier',
  'slip',
  'otherForms',
] as const;
export type Reason = (typeof REASONS)[number];

export const REASON_LABELS: Record<Reason, Translated> = TEXTS.names.likenesses;

/** A suggestion with one of these reasons is for the user to check, and is never accepted in bulk. */
const DOUBTS: readonly Reason[] = ['slip', 'otherForms'];
export const isSure = (reasons: readonly Reason[]): boolean => !reasons.some((reason) => DOUBTS.includes(reason));

const memberSchema = z.object({
  /** Its most frequent spelling. For a country, its key. */
  name: z.string(),
  /** As imported. They differ only in case, spacing and punctuation, and already count as one. */
  spellings: z.array(z.string()),
  records: z.number(),
});

/** What the records say of a name. */
const traceSchema = z.object({
  records: z.number(),
  countries: z.array(z.string()),
  goods: z.array(z.string()),
  firstSeen: z.string().nullable(),
  lastSeen: z.string().nullable(),
});
export type Trace = z.infer<typeof traceSchema>;

export const nameSuggestionSchema = z.object({
  id: z.string(),
  /** The name to keep comes first. */
  members: z.array(memberSchema),
  reasons: z.array(z.enum(REASONS)),
});
export type NameSuggestion = z.infer<typeof nameSuggestionSchema>;

const tracedSuggestionSchema = nameSuggestionSchema.extend({
  members: z.array(memberSchema.extend(traceSchema.shape)),
});
export type TracedSuggestion = z.infer<typeof tracedSuggestionSchema>;

const name = z.string().trim().min(1, 'nameMissing').max(2000);
export const newMergeSchema = z.object({
  relation: z.enum(RELATIONS).default('same'),
  target: name,
  names: z.array(name).min(1, 'nothingToMerge').max(MAX_NAMES_MERGED),
});
export type NewMerge = z.output<typeof newMergeSchema>;

const ofKind = z.object({ kind: nameKindSchema });
const listed = ofKind.extend({
  text: z.string().max(200).default(''),
  offset: z.int().min(0).default(0),
  limit: z.int().min(1).max(100).default(25),
});
const stepSchema = z.object({ step: z.number(), merges: z.number() });

export const nameCalls = {
  findNames: defineCall({
    method: 'POST',
    path: '/business/names/search',
    summary: 'Starts a job that looks for names to merge, or gives the one that is running',
    access: NAMES_PERMISSION,
    input: ofKind.extend({ title: z.string().min(1).max(100).optional() }),
    output: jobSchema,
    changes: ['jobs'],
  }),
  nameSuggestions: defineCall({
    method: 'POST',
    path: '/business/names/suggestions',
    summary: 'The names that the last search found alike and that are still apart, largest first',
    access: NAMES_PERMISSION,
    input: listed.extend({ dismissed: z.boolean().default(false) }),
    output: z.object({
      /** False until a search has read the records as they are now. */
      isCurrent: z.boolean(),
      total: z.number(),
      /** Those that `acceptSureNames` would take, whatever the text. */
      sure: z.number(),
      rows: z.array(tracedSuggestionSchema),
    }),
    reads: ['trade'],
  }),
  dismissNames: defineCall({
    method: 'PUT',
    path: '/business/names/dismissed',
    summary: 'Sets suggestions aside, or brings them back',
    access: NAMES_PERMISSION,
    input: z.object({ ids: z.array(z.string().max(64)).min(1).max(MAX_MERGES_AT_ONCE), dismissed: z.boolean() }),
    output: z.null(),
    changes: ['trade'],
  }),
  knownNames: defineCall({
    method: 'POST',
    path: '/business/names/known',
    summary: 'The names that can be merged and contain the text. Of countries, only the unknown ones',
    access: NAMES_PERMISSION,
    input: listed.omit({ offset: true }),
    output: z.array(memberSchema.omit({ spellings: true })),
    reads: ['trade'],
  }),
  mergeNames: defineCall({
    method: 'POST',
    path: '/business/names/merges',
    summary: 'Counts names under another, in one step',
    access: NAMES_PERMISSION,
    input: ofKind.extend({ merges: z.array(newMergeSchema).min(1).max(MAX_MERGES_AT_ONCE) }),
    output: stepSchema,
    changes: ['trade'],
  }),
  acceptSureNames: defineCall({
    method: 'POST',
    path: '/business/names/merges/sure',
    summary: 'Accepts every suggestion that needs no check, in one step',
    access: NAMES_PERMISSION,
    input: ofKind,
    output: stepSchema,
    changes: ['trade'],
  }),
  nameMerges: defineCall({
    method: 'POST',
    path: '/business/names/merges/list',
    summary: 'The merges in force, newest first',
    access: NAMES_PERMISSION,
    input: listed,
    output: z.object({ total: z.number(), rows: z.array(mergeSchema.extend({ inStep: z.number() })) }),
    reads: ['trade'],
  }),
  undoMerges: defineCall({
    method: 'POST',
    path: '/business/names/merges/undo',
    summary: 'Takes back one merge, or all of one step',
    access: NAMES_PERMISSION,
    input: z.union([z.strictObject({ id: z.int() }), z.strictObject({ step: z.int() })]),
    output: z.object({ merges: z.number() }),
    changes: ['trade'],
  }),
};

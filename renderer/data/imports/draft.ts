import { z } from 'zod';
import { messageSchema } from '../../../contract/core/messages.ts';
import { fileOptionsSchema, importSettingsSchema, uploadSchema } from '../../../contract/data/imports/index.ts';
import { stored, type Stored } from '../../client/storage.ts';

const givenAnswerSchema = z.object({
  question: messageSchema,
  /** A listed answer's label, or what the user typed. */
  label: z.union([messageSchema, z.string()]),
  options: fileOptionsSchema,
  /** The keys of the overrides that took the options. */
  keys: z.array(z.string()),
});
export type GivenAnswer = z.infer<typeof givenAnswerSchema>;

const jobSchema = z.object({ id: z.uuid(), step: z.enum(['previewing', 'importing']) });
export type WizardJob = z.infer<typeof jobSchema>;

const draftSchema = z.object({
  uploads: z.array(uploadSchema),
  /** The names of chosen files that have not arrived: they are on their way, or a reload or a failure cut them off. */
  unsent: z.array(z.string()),
  settings: importSettingsSchema,
  answers: z.array(givenAnswerSchema),
  /** By upload, once the server has looked: whether to offer it to Exchange rates. */
  holdsRates: z.record(z.string(), z.boolean()),
  /** Noted before it is asked for, and until its end is known. */
  job: jobSchema.optional(),
});
/** What outlives a reload. */
export type Draft = z.infer<typeof draftSchema>;

export const EMPTY_DRAFT: Draft = {
  uploads: [],
  unsent: [],
  settings: { options: {}, overrides: {} },
  answers: [],
  holdsRates: {},
};

/** Each tab or window has its own, for each `owner`: a user of a workspace. */
export function keptDraft(owner: string): Stored<Draft> {
  return stored(`import.${owner}`, draftSchema, EMPTY_DRAFT, 'sessionStorage');
}

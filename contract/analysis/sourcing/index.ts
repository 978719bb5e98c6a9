import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { companyNameSchema, MAX_NAMED_CANDIDATES, roleSchema } from '../indicators/index.ts';
import { filterSchema } from '../../trade/query.ts';

export const MAX_SHORTLISTS = 100;
export const MAX_SHORTLISTED = MAX_NAMED_CANDIDATES;
export const MAX_COMPARED = 5;

export const shortlistNameSchema = z.string().trim().min(1, 'shortlistNameLength').max(80, 'shortlistNameLength');
export const shortlistNoteSchema = z.string().max(2000, 'shortlistNoteLength');

/** Companies in one role, kept with the market that they were found in. */
export const shortlistSchema = z.object({
  id: z.number(),
  name: z.string(),
  role: roleSchema,
  filter: filterSchema,
  /** In the order in which they were added. */
  companies: z.array(z.object({ name: z.string(), note: z.string() })),
});
export type Shortlist = z.infer<typeof shortlistSchema>;

const byId = z.object({ id: z.coerce.number<number>().int() });
const companies = z.array(companyNameSchema).max(MAX_SHORTLISTED);
const own = { access: 'user', changes: ['shortlists'] } as const;

export const sourcingCalls = {
  shortlists: defineCall({
    method: 'GET',
    path: '/business/shortlists',
    summary: "The caller's shortlists, newest first",
    access: 'user',
    input: z.object({}),
    output: z.array(shortlistSchema),
    reads: ['shortlists'],
  }),
  createShortlist: defineCall({
    ...own,
    method: 'POST',
    path: '/business/shortlists',
    summary: 'Starts a shortlist',
    input: z.object({
      name: shortlistNameSchema,
      role: roleSchema,
      filter: filterSchema.default({}),
      companies: companies.default([]),
    }),
    output: z.object({ id: z.number() }),
  }),
  renameShortlist: defineCall({
    ...own,
    method: 'PUT',
    path: '/business/shortlists/:id',
    summary: 'Renames a shortlist',
    input: byId.extend({ name: shortlistNameSchema }),
    output: z.null(),
  }),
  deleteShortlist: defineCall({
    ...own,
    method: 'DELETE',
    path: '/business/shortlists/:id',
    summary: 'Deletes a shortlist with its notes',
    input: byId,
    output: z.null(),
  }),
  addToShortlist: defineCall({
    ...own,
    method: 'POST',
    path: '/business/shortlists/:id/companies',
    summary: 'Adds companies to a shortlist. One that is on it keeps its note',
    input: byId.extend({ companies }),
    output: z.null(),
  }),
  saveShortlistNote: defineCall({
    ...own,
    method: 'PUT',
    path: '/business/shortlists/:id/companies',
    summary: 'Replaces the note on a shortlisted company',
    input: byId.extend({ company: companyNameSchema, note: shortlistNoteSchema }),
    output: z.null(),
  }),
  removeFromShortlist: defineCall({
    ...own,
    method: 'DELETE',
    path: '/business/shortlists/:id/companies',
    summary: 'Takes a company and its note off a shortlist',
    input: byId.extend({ company: companyNameSchema }),
    output: z.null(),
  }),
};

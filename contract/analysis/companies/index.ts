import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { companyNameSchema } from '../indicators/index.ts';

export const MAX_NOTE = 10_000;

const valuesSchema = z.array(z.object({ value: z.string(), records: z.number(), lastSeen: z.string().nullable() }));

export const companyFactsSchema = z.object({
  /** The side of the trade that it stands on: the reporter for a company at home, else the partner. Most records first. */
  countries: valuesSchema,
  /** The files' other columns that speak of it, such as its address or tax number, each with its most frequent values. */
  columns: z.array(z.object({ name: z.string(), values: valuesSchema })),
});
export type CompanyFacts = z.infer<typeof companyFactsSchema>;

const named = z.object({ name: companyNameSchema });

export const companyCalls = {
  companyFacts: defineCall({
    method: 'POST',
    path: '/business/company/facts',
    summary: "A company's country, and what the files say of it, from all of the caller's records",
    access: 'user',
    input: named,
    output: companyFactsSchema,
    reads: ['trade'],
  }),
  companyNotes: defineCall({
    method: 'GET',
    path: '/business/company/notes',
    summary: "The caller's note on a company, and those on the names that are merged with it",
    access: 'user',
    input: named,
    output: z.object({ note: z.string(), onMerged: z.array(z.object({ name: z.string(), note: z.string() })) }),
    reads: ['shortlists', 'trade'],
  }),
  saveCompanyNote: defineCall({
    method: 'PUT',
    path: '/business/company/notes',
    summary: "Replaces the caller's note on a company. An empty one removes it",
    access: 'user',
    input: named.extend({ note: z.string().max(MAX_NOTE, 'companyNoteLength') }),
    output: z.null(),
    changes: ['shortlists'],
  }),
};

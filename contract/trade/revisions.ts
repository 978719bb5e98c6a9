import { z } from 'zod';

/** The years in which the Harmonized System was renumbered. */
export const HS_REVISIONS = [2012, 2017, 2022] as const;

/** A code's first record is in a revision's year, or its last is in the year before, though the data goes on. */
export const revisionBreakSchema = z.object({ change: z.enum(['appears', 'vanishes']), revision: z.number() });
export type RevisionBreak = z.infer<typeof revisionBreakSchema>;

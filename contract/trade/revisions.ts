import { z } from 'zod';
import type { Message } from '../core/messages.ts';
import type { Filter } from './query.ts';

/** The years in which the Harmonized System was renumbered. */
export const HS_REVISIONS = [2012, 2017, 2022] as const;

/** A code's first record is in a revision's year, or its last is in the year before, though the data goes on. */
export const revisionBreakSchema = z.object({ change: z.enum(['appears', 'vanishes']), revision: z.number() });
export type RevisionBreak = z.infer<typeof revisionBreakSchema>;

/** A row of the UN's correlation table: in `revision`, some goods moved from one subheading to another. */
export interface CodeLink {
  revision: number;
  older: string;
  newer: string;
}

export const SUBHEADING_DIGITS = 6;

/** The filter, with these codes in place of its own. */
export function withCodeGroup(filter: Filter, codes: string[]): Filter {
  const { hs2, hs4, hs6, hsExact, ...include } = filter.include ?? {};
  return { ...filter, include: { ...include, hs: codes } };
}

/** The filter over the group of codes that keeps its series whole, if one of its notes offers such a group. */
export function acrossRevisions(filter: Filter, notes: Message[]): Filter | undefined {
  const group = notes.find(({ code }) => code === 'codesRegrouped')?.params.group;
  return typeof group === 'string' ? withCodeGroup(filter, group.split(',')) : undefined;
}

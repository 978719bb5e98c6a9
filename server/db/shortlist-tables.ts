import type { Treatments } from './treatments.ts';

export interface ShortlistTables {}

export const SHORTLIST_DATA: Treatments<ShortlistTables> = {};

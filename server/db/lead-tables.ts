import type { Treatments } from './treatments.ts';

export interface LeadTables {}

export const LEAD_DATA: Treatments<LeadTables> = {};

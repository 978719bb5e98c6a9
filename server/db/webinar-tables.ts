import type { Treatments } from './treatments.ts';

export interface WebinarTables {}

export const WEBINAR_DATA: Treatments<WebinarTables> = {};

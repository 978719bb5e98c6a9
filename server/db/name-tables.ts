import type { Treatments } from './treatments.ts';

export interface NameTables {}

export const NAME_DATA: Treatments<NameTables> = {};

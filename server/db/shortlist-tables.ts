import type { Generated } from 'kysely';
import type { Role } from '../../contract/analysis/indicators/index.ts';
import type { Treatments } from './treatments.ts';

export interface ShortlistTables {
  shortlists: { id: Generated<number>; user_id: number; name: string; role: Role; filter: string };
  shortlisted_companies: {
    id: Generated<number>;
    user_id: number;
    shortlist_id: number;
    company: string;
    note: string;
  };
}

export const SHORTLIST_DATA: Treatments<ShortlistTables> = {
  shortlists: { copied: ['id', 'name', 'role', 'filter'] },
  shortlisted_companies: { copied: ['shortlist_id', 'company', 'note'] },
};

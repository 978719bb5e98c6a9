import type { Generated } from 'kysely';
import type { Treatments } from './treatments.ts';

export interface NameTables {
  own_products: { id: Generated<number>; user_id: number; name: string; codes: string };
}

export const NAME_DATA: Treatments<NameTables> = { own_products: { copied: ['name', 'codes'] } };

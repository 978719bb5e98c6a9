import type { Generated } from 'kysely';
import type { NameKind, Relation } from '../../contract/trade/merges.ts';
import type { Treatments } from './treatments.ts';

export interface NameTables {
  name_merges: {
    id: Generated<number>;
    kind: NameKind;
    relation: Relation;
    target: string;
    /** A JSON array of text. */
    names: string;
    /** The version of the manifest that it made, which the merges accepted with it share. */
    step: number;
    created_at: number;
  };
  /** The last search's groups as JSON, and a hash of the segments that it read. */
  name_suggestions: { kind: NameKind; basis: string; found: string };
  name_dismissals: { suggestion: string };
  own_products: { id: Generated<number>; user_id: number; name: string; codes: string };
}

export const NAME_DATA: Treatments<NameTables> = { own_products: { copied: ['name', 'codes'] } };

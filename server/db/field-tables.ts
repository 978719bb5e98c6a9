import type { Generated } from 'kysely';
import type { Json } from '../../engine/db/index.ts';
import type { Treatments } from './treatments.ts';

export interface FieldTables {
  own_fields: {
    id: Generated<number>;
    user_id: number;
    name: string;
    former_names: Json;
    definition: Json;
    /** Of a look-up: its rows, which are read only when a query needs them, and their SHA-256. */
    rows: Json | null;
    checksum: string | null;
  };
  /** The headers of the files' other columns that buyers get, in lower case. */
  shared_columns: { name: string };
}

export const FIELD_DATA: Treatments<FieldTables> = { own_fields: { copied: ['name', 'definition', 'rows'] } };

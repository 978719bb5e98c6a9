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
  saved_statements: { user_id: number; name: string; text: string };
  /** `company_key` is the name's key, as text. */
  company_notes: { user_id: number; company_key: string; company: string; note: string };
}

export const FIELD_DATA: Treatments<FieldTables> = {
  own_fields: { copied: ['name', 'definition', 'rows'] },
  saved_statements: { copied: ['name', 'text'] },
  company_notes: { copied: ['company', 'note'] },
};

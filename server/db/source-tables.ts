import type { Generated } from 'kysely';
import type { Schedule } from '../../contract/data/sources/index.ts';
import type { Json } from '../../engine/db/index.ts';

export interface SourceTables {
  fetched_selections: {
    id: Generated<number>;
    selection: Json;
    fingerprint: string;
    schedule: Schedule;
    gaps: Json;
    latest: string | null;
    /** Undoing it ends the selection, so that no refresh brings its records back. */
    first_import: number | null;
    checked_at: number | null;
    due_at: number | null;
  };
}

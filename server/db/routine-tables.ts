import type { Generated } from 'kysely';
import type { RunStatus } from '../../contract/analysis/routines/index.ts';
import type { FileState } from '../../contract/data/folders/index.ts';
import type { OverlapChoice } from '../../contract/data/imports/index.ts';
import type { Json } from '../../engine/db/index.ts';
import type { Treatments } from './treatments.ts';

interface Worked {
  id: Generated<number>;
  user_id: number;
  /** Its latest job, or the next. */
  job_id: string;
  created_at: number;
}

export interface RoutineTables {
  /** The files that were imported in any way, even if that was undone. One with no import was written by a routine. */
  known_contents: { sha256: string; import_id: number | null };
  followed_folders: Worked & { path: string; overlap: OverlapChoice | null; fault: Json | null };
  followed_files: {
    id: Generated<number>;
    folder_id: number;
    name: string;
    /** Its size and times. While they stay the same, it is not read again. */
    stamp: string;
    sha256: string;
    state: FileState;
    reason: Json | null;
    /** Of its latest content that was imported. */
    import_id: number | null;
    tried_version: number;
    tried_at: number;
  };
  /** The imports of a folder's files, which may since have left it. */
  followed_imports: { folder_id: number; import_id: number };
  routines: Worked & {
    name: string;
    plan: Json;
    /** These three say what its last delivery was of. */
    last_import: number;
    last_slot: string | null;
    holdings: string | null;
    is_asked: Generated<number>;
    /** Why it has not delivered since, as its user was last told. */
    obstacle: Json | null;
    retry_at: number | null;
  };
  routine_runs: {
    id: Generated<number>;
    routine_id: number;
    status: RunStatus;
    files: Json;
    destination: string;
    reason: Json | null;
    created_at: number;
  };
}

export const ROUTINE_DATA: Treatments<RoutineTables> = {
  followed_folders: { copied: ['path', 'created_at'] },
  routines: { copied: ['name', 'plan', 'created_at'] },
};

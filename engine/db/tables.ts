import type { Generated, Kysely } from 'kysely';
import type { NameKind, Relation } from '../../contract/trade/merges.ts';

/** Times are milliseconds since the epoch, flags are 0 or 1, and `Json` is text: both databases agree on these. */
export type Json = string;

/** What the engine keeps in the workspace's database. The server adds its own tables, and migrates them all. */
export interface Tables {
  counters: { name: 'event' | 'import' | 'manifest'; value: number };

  trade_imports: {
    id: number;
    user_id: number | null;
    report: Json;
    /** The user's correction of the months that the import covers. */
    covers_from: string | null;
    covers_to: string | null;
    created_at: number;
    undone_at: number | null;
    /** Null for an import with no file of rows set aside. */
    set_aside_sha256: string | null;
    /** What the cells of its files' other columns look like. Null until they are first asked for. */
    cell_profiles: Json | null;
  };
  trade_import_dependencies: { import_id: number; depends_on: number };
  trade_files: {
    import_id: number;
    file_no: number;
    name: string;
    sheet: string | null;
    layout: string | null;
    other_columns: Json;
    sole_reporter: string | null;
    sole_flow: string | null;
    goods: Json;
    doubts: Json;
    /** Of a fetched file: the HS code that it answers for. */
    asked_code: string | null;
  };
  /** `dataset` and `credit` are null until the first fetch. */
  trade_sources: {
    source: string;
    dataset: string | null;
    credit: Json | null;
    is_detailed: Generated<number>;
    licence: string | null;
    licensed_at: number | null;
  };
  /** What a source has answered for. `stamp` is its mark of the revision, or empty. */
  trade_parts: {
    id: Generated<number>;
    import_id: number;
    source: string;
    reporter: string;
    flow: string;
    period: string;
    hs: string;
    stamp: string;
    checked_at: number;
    needs_licence: number;
    replaced_by: number | null;
  };
  trade_segments: {
    id: string;
    import_id: number;
    records: number;
    bytes: number;
    sha256: string;
    names_sha256: string | null;
    wide_amounts: number;
    has_local_values: number;
    coverage: Json;
    /** Null for a segment that has no roll-ups. */
    roll_ups_sha256: string | null;
    /** Both are null for a segment that has no index of words. */
    words_sha256: string | null;
    common_words: Json | null;
    /** The import that replaced these rows. Undoing it brings them back. */
    retired_by: number | null;
    /** The compaction that made this segment out of others. `import_id` is then only the last of their imports. */
    compaction: number | null;
    /** The compaction whose copy of these rows queries read instead. */
    compacted_in: number | null;
    dropped_version: number | null;
    dropped_at: number | null;
  };
  trade_holds: { id: string; version: number; expires_at: number };
  code_tables: {
    kind: 'names' | 'links';
    revision: number;
    pairs: Json;
    entries: number;
    origin: string;
    loaded_at: number;
  };
  trade_placeholders: { name: string };
  trade_rates: { currency: string; month: string; units_per_usd: number };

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
}

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>;

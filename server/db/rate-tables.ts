import type { Generated } from 'kysely';

export interface RateTables {
  /** Each load, typed entry or deletion of rates. `summary` is JSON. */
  rate_loads: {
    id: Generated<number>;
    file: string | null;
    summary: string;
    created_at: number;
    undone_at: number | null;
  };
  /** What undoing a load brings back. `null` is no rate. */
  replaced_rates: { load_id: number; currency: string; month: string; previous: number | null };
}

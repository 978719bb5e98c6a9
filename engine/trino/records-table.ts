import { hash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { AppError } from '../../contract/catalogue.ts';
import { AMOUNT_COLUMNS, SEGMENT_COLUMNS, segmentFile, type Segment, type Snapshot } from '../store/index.ts';
import { TrinoError, type TrinoClient, type TrinoConfig } from './client.ts';
import { text } from './functions.ts';
import type { Relation } from './select.ts';

const TRIES = 3;
const countsSchema = z.array(z.tuple([z.string(), z.number()]));

/** The types that DuckDB would read from the same files. */
export function columnsOf({ segments }: Snapshot): [name: string, type: string][] {
  const narrow: readonly string[] = segments.some(({ wideAmounts }) => wideAmounts) ? [] : AMOUNT_COLUMNS;
  return Object.entries(SEGMENT_COLUMNS).map(([name, type]) => [name, narrow.includes(name) ? 'DECIMAL(18, 6)' : type]);
}

const among = (segments: Segment[]): string =>
  segments.length > 0 ? `segment IN (${segments.map(({ id }) => text(id)).join(', ')})` : 'false';

/** Trino takes a missing or empty file for no records. */
async function refuseLost(file: string): Promise<void> {
  if (!(await stat(file).catch(() => undefined))?.size) throw new AppError('segmentUnreadable', { detail: file });
}

/** The folder of segments as an external table of Trino's, with a partition for each. A filter on them is a snapshot. */
export class RecordsTable {
  readonly #client: TrinoClient;
  readonly #config: TrinoConfig;
  /** The segments of which Trino has shown that it sees every record. */
  readonly #seen = new Set<string>();
  #registering: Promise<unknown> = Promise.resolve();

  constructor(client: TrinoClient, config: TrinoConfig) {
    this.#client = client;
    this.#config = config;
  }

  async relation(snapshot: Snapshot): Promise<Relation> {
    await Promise.all(snapshot.segments.map(({ id }) => refuseLost(segmentFile(snapshot.dir, id, 'records'))));
    if (this.#unseen(snapshot).length > 0) {
      // One failure answers all who wait, so that they do not time out in turn.
      await this.#registering;
      const registering = this.#register(snapshot);
      this.#registering = registering;
      await registering.finally(() => (this.#registering = Promise.resolve()));
    }
    const columns = columnsOf(snapshot);
    const selected = columns.map(([name, type], place) => `CAST("${name}" AS ${type}) AS c${place}`);
    return {
      sql: `SELECT ${selected.join(', ')} FROM ${this.#place(snapshot).table} WHERE ${among(snapshot.segments)}`,
      columns: columns.map(([name]) => ({ name, isStored: true })),
    };
  }

  /** For when Trino has lost the table. */
  forget(): void {
    this.#seen.clear();
  }

  #unseen({ segments }: Snapshot): Segment[] {
    return segments.filter(({ id }) => !this.#seen.has(id));
  }

  /** Named after its folder and columns, so that a moved or upgraded workspace gets a new table. */
  #place({ dir }: Snapshot): { table: string; location: string } {
    const location = this.#config.location ?? `file://${dirname(dirname(segmentFile(dir, '', 'records')))}`;
    return { location, table: `records_${hash('sha256', JSON.stringify([location, SEGMENT_COLUMNS])).slice(0, 16)}` };
  }

  async #register(snapshot: Snapshot): Promise<void> {
    const { table, location } = this.#place(snapshot);
    const { schema } = this.#config;
    const columns = Object.entries(SEGMENT_COLUMNS).map(([name, type]) => `"${name}" ${type}`);
    const steps = [
      `CREATE SCHEMA IF NOT EXISTS "${schema}"`,
      `CREATE TABLE IF NOT EXISTS ${table} (${columns.join(', ')}, segment VARCHAR)
       WITH (format = 'PARQUET', partitioned_by = ARRAY['segment'], external_location = ${text(location)})`,
      `CALL system.sync_partition_metadata('${schema}', '${table}', 'ADD')`,
    ];
    for (let tries = 1; this.#unseen(snapshot).length > 0; tries += 1) {
      try {
        for (const step of steps) await this.#client.rows(step);
        await this.#count(table, this.#unseen(snapshot));
      } catch (error) {
        // Another node may be making the same table or partition.
        if (!(error instanceof TrinoError) || tries === TRIES) throw error;
      }
    }
  }

  async #count(table: string, segments: Segment[]): Promise<void> {
    const rows = await this.#client.rows(`SELECT segment, count(*) FROM ${table} WHERE ${among(segments)} GROUP BY 1`);
    const counts = new Map(countsSchema.parse(rows));
    for (const { id, records } of segments) {
      const seen = counts.get(id) ?? 0;
      if (seen !== records) throw new AppError('engineMissesRecords', { segment: id, seen, records });
      this.#seen.add(id);
    }
  }
}

import type { DuckDBValue } from '@duckdb/node-api';
import type { Filter } from '../../../contract/trade/query.ts';
import type { DuckDBConnection } from '../duckdb/index.ts';
import { nameKey, recordsSql, type Snapshot } from '../store/index.ts';
import { allOf, entitlementCondition, filterCondition } from './conditions.ts';
import { YEARLY } from './dimensions.ts';
import { lookupTable, type Engine } from './engine.ts';
import type { Entitlement } from './entitlement.ts';
import type { LookupTable } from './lookup-tables.ts';
import { Parameters } from './parameters.ts';

const COMPANY_KEYS = ['importer_key', 'exporter_key', 'manufacturer_key'];

/**
 * One caller's view of one snapshot. `records` is the only way that a query reaches the segments, and it always
 * applies the entitlement.
 */
export class Reader {
  readonly snapshot: Snapshot;
  readonly entitlement: Entitlement;
  readonly parameters = new Parameters();
  readonly engine: Engine;
  readonly signal: AbortSignal | undefined;

  constructor(engine: Engine, snapshot: Snapshot, entitlement: Entitlement, signal?: AbortSignal) {
    this.engine = engine;
    this.snapshot = snapshot;
    this.entitlement = entitlement;
    this.signal = signal;
  }

  /** A FROM item: the held records that pass every filter, with a segment's columns and `usd`. */
  records(...filters: Filter[]): string {
    const conditions = [
      entitlementCondition(this.entitlement, this.parameters),
      ...filters.map((filter) => filterCondition(filter, this.parameters)),
    ];
    return `(SELECT * FROM (${this.#converted()}) WHERE ${allOf(conditions)})`;
  }

  /** True for the rows of `records` that pass the filter. */
  condition(filter: Filter): string {
    return filterCondition(filter, this.parameters);
  }

  lookup(name: LookupTable): string {
    return lookupTable(name, this.snapshot);
  }

  /** Rows with JavaScript's own types. BIGINT arrives as `bigint`, and DECIMAL as a number. */
  async rows<Row>(statement: string): Promise<Row[]> {
    const result = await this.execute(statement, (connection, values) => connection.runAndReadAll(statement, values));
    return result.getRowObjectsJS() as Row[];
  }

  execute<T>(
    statement: string,
    work: (connection: DuckDBConnection, values: Record<string, DuckDBValue>) => Promise<T>,
  ): Promise<T> {
    const values = this.parameters.usedBy(statement);
    return this.engine.execute(this.snapshot, statement, this.signal, (connection) => work(connection, values));
  }

  /** The stored records with the snapshot's rates and placeholders applied. */
  #converted(): string {
    const { segments, placeholders } = this.snapshot;
    const unnamed = placeholders.map(nameKey).filter((key) => key !== null);
    const blanked = COMPANY_KEYS.map(
      (key) => `CASE WHEN ${key} NOT IN (${unnamed.join(', ')}) THEN ${key} END AS ${key}`,
    );
    const columns = unnamed.length > 0 ? `stored.* REPLACE (${blanked.join(', ')})` : 'stored.*';
    const stored = `${recordsSql(this.snapshot)} AS stored`;
    if (!segments.some(({ hasLocalValues }) => hasLocalValues))
      return `SELECT ${columns}, value_usd AS usd FROM ${stored}`;
    return `SELECT ${columns}, coalesce(value_usd::DECIMAL(38, 6), CASE WHEN currency = 'USD' THEN value END,
        try_cast(value::DOUBLE / coalesce(import_rate, rate) AS DECIMAL(38, 6))) AS usd
      FROM ${stored} LEFT JOIN ${this.lookup('rates')}
        ON rate_currency = currency AND rate_start = date_trunc('month', date)::DATE AND rate_is_yearly = ${YEARLY}`;
  }
}

import { hash } from 'node:crypto';
import type { DuckDBResultReader, DuckDBValue } from '@duckdb/node-api';
import { DEFAULT_LIKE_GOODS } from '../../../contract/trade/like-goods.ts';
import type { Merge } from '../../../contract/trade/merges.ts';
import type { Filter, OutlierRule } from '../../../contract/trade/query.ts';
import type { DuckDBConnection } from '../duckdb/index.ts';
import { mergedNames, nameKey, recordsSql, type MergedNames, type Snapshot } from '../store/index.ts';
import { TRINO_RECORDS } from '../trino/index.ts';
import { allOf, entitlementCondition, filterCondition, type Scope } from './conditions.ts';
import { YEARLY } from './dimensions.ts';
import { lookupTable, type Engine } from './engine.ts';
import type { Entitlement } from './entitlement.ts';
import type { LookupTable } from './lookup-tables.ts';
import { mergedColumns, withMergedKeys, type MergeLevel } from './merged-records.ts';
import { fencesSql, outliersSql, withJudgedPrice } from './outlier-rule.ts';
import { Parameters } from './parameters.ts';

const COMPANY_KEYS = ['importer_key', 'exporter_key', 'manufacturer_key'];
const NO_MERGES: Merge[] = [];

const levelOf = (filters: Filter[]): MergeLevel => (filters.some(({ subsidiaries }) => subsidiaries) ? 'own' : 'top');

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
  readonly #derived = new Map<string, () => Promise<unknown>>();
  #merges: Merge[];

  constructor(engine: Engine, snapshot: Snapshot, entitlement: Entitlement, signal?: AbortSignal) {
    this.engine = engine;
    this.snapshot = snapshot;
    this.entitlement = entitlement;
    this.signal = signal;
    this.#merges = snapshot.merges;
  }

  /** A FROM item: the held records that pass every filter, with a segment's columns and `usd`. Its keys are merged. */
  records(...filters: Filter[]): string {
    const { parameters } = this;
    const level = levelOf(filters);
    const held = `(SELECT * FROM (${this.#converted()}) WHERE ${entitlementCondition(this.entitlement, parameters)})`;
    const merged = withMergedKeys(held, { merged: this.#merged, level, table: this.lookup('merges'), parameters });
    const conditions = filters.map((filter) => filterCondition(filter, this.#scope(level)));
    return `(SELECT * FROM ${merged} WHERE ${allOf(conditions)})`;
  }

  /** The same records, with their keys and countries as they were imported. */
  declared(...filters: Filter[]): string {
    const restored = this.mergedColumns.map((column) => `declared_${column} AS ${column}`);
    const records = this.records(...filters);
    return restored.length > 0 ? `(SELECT * REPLACE (${restored.join(', ')}) FROM ${records})` : records;
  }

  /** The columns of `records` that merges change. Each has a twin, `declared_<column>`. */
  get mergedColumns(): string[] {
    return mergedColumns(this.#merged);
  }

  /** A reader that applies no merges, and so selects what a holding with the same filter would. */
  unmerged(): Reader {
    const reader = new Reader(this.engine, this.snapshot, this.entitlement, this.signal);
    reader.#merges = NO_MERGES;
    return reader;
  }

  /** True for the rows of `records` that pass the filter. */
  condition(filter: Filter): string {
    return filterCondition(filter, this.#scope(levelOf([filter])));
  }

  /** A table of the limits within which the held prices of like goods are usual. */
  fences(rule: OutlierRule): string {
    return this.#derive('fences', rule, (own) => fencesSql(withJudgedPrice(own.records(), rule, own.parameters)));
  }

  /** A table of the held records whose price is beyond those limits. */
  outliers(rule: OutlierRule): string {
    return this.#derive('outliers', rule, (own) =>
      outliersSql(withJudgedPrice(own.records(), rule, own.parameters), own.fences(rule)),
    );
  }

  lookup(name: LookupTable): string {
    return lookupTable(name, this.snapshot);
  }

  /** Rows with JavaScript's own types. BIGINT arrives as `bigint`, and DECIMAL as a number. */
  async rows<Row>(statement: string): Promise<Row[]> {
    return (await this.read(statement)).getRowObjectsJS() as Row[];
  }

  /** Runs a SELECT. `around` makes another statement of it, such as a COPY. */
  read(select: string, around = (same: string): string => same): Promise<DuckDBResultReader> {
    return this.execute(around(select), async (connection, values) => {
      const whole = { select, values };
      const rest = (await this.engine.trino?.serve(connection, this.snapshot, whole, this.signal)) ?? whole;
      return connection.runAndReadAll(around(rest.select), rest.values);
    });
  }

  /** For statements that read no records, which are not always within the connection's reach. */
  execute<T>(
    statement: string,
    work: (connection: DuckDBConnection, values: Record<string, DuckDBValue>) => Promise<T>,
  ): Promise<T> {
    const values = this.parameters.usedBy(statement);
    return this.engine.execute(
      this.snapshot,
      statement,
      this.signal,
      (connection) => work(connection, values),
      this.#derived,
    );
  }

  get #merged(): MergedNames {
    return mergedNames({ merges: this.#merges });
  }

  #scope(level: MergeLevel): Scope {
    return {
      parameters: this.parameters,
      mergedKey: (kind, key) => this.#merged[kind][level](key),
      outliers: (rule) => this.outliers(rule),
    };
  }

  /** Names a table that is made once for all callers who hold the same records. */
  #derive(name: string, rule: OutlierRule, select: (own: Reader) => string): string {
    const { like = DEFAULT_LIKE_GOODS, priceBasis = 'kg' } = rule;
    const question = JSON.stringify([this.snapshot.version, this.entitlement, this.#merges.length, like, priceBasis]);
    const table = `derived_${name}_${hash('sha256', question)}`;
    this.#derived.set(table, () => {
      // Others may come to wait for it, so this caller's signal must not stop it.
      const own = new Reader(this.engine, this.snapshot, this.entitlement);
      own.#merges = this.#merges;
      return own.read(select(own), (rows) => `CREATE OR REPLACE TABLE ${table} AS ${rows}`);
    });
    return table;
  }

  /** The stored records with the snapshot's rates and placeholders applied. */
  #converted(): string {
    const { segments, placeholders } = this.snapshot;
    const unnamed = placeholders.map(nameKey).filter((key) => key !== null);
    const blanked = COMPANY_KEYS.map(
      (key) => `CASE WHEN ${key} NOT IN (${unnamed.join(', ')}) THEN ${key} END AS ${key}`,
    );
    const columns = unnamed.length > 0 ? `stored.* REPLACE (${blanked.join(', ')})` : 'stored.*';
    const stored = `${this.engine.trino ? TRINO_RECORDS : recordsSql(this.snapshot)} AS stored`;
    if (!segments.some(({ hasLocalValues }) => hasLocalValues))
      return `SELECT ${columns}, value_usd AS usd FROM ${stored}`;
    return `SELECT ${columns}, coalesce(value_usd::DECIMAL(38, 6), CASE WHEN currency = 'USD' THEN value END,
        try_cast(value::DOUBLE / coalesce(import_rate, rate) AS DECIMAL(38, 6))) AS usd
      FROM ${stored} LEFT JOIN ${this.lookup('rates')}
        ON rate_currency = currency AND rate_start = date_trunc('month', date)::DATE AND rate_is_yearly = ${YEARLY}`;
  }
}

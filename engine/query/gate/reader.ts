import { hash } from 'node:crypto';
import type { DuckDBResultReader, DuckDBValue } from '@duckdb/node-api';
import { COUNTRY_FIELDS, type FilterField } from '../../../contract/trade/fields.ts';
import { DEFAULT_LIKE_GOODS } from '../../../contract/trade/like-goods.ts';
import type { Filter, OutlierRule } from '../../../contract/trade/query.ts';
import type { DuckDBConnection } from '../../duckdb/index.ts';
import {
  mergedNames,
  MONTHS,
  nameKey,
  NEEDS_RATE,
  recordsSql,
  type MergedNames,
  type NameLink,
  type Segment,
  type Snapshot,
} from '../../store/index.ts';
import { TRINO_RECORDS } from '../../trino/index.ts';
import { Answers } from './answers.ts';
import { allOf, filterCondition, filterConditionAfterCodes, type Scope } from '../fields/conditions.ts';
import { lookupTable, type Engine } from './engine.ts';
import { keyOfEntitlement, type Entitlement } from './entitlement.ts';
import { heldCondition } from './held.ts';
import type { LookupTable } from '../sources/lookup-tables.ts';
import { mergedColumns, withMergedKeys, type MergeLevel } from '../sources/merged-records.ts';
import { fencesSql, outliersSql, withJudgedPrice } from '../fields/outlier-rule.ts';
import { Parameters, withPlainValuesWritten } from '../fields/parameters.ts';
import { codePrefixes, liesWithin, mayHold, mayOverlap } from '../fields/pruning.ts';
import { chooseRollUp, needsOf, type Choice, type Need } from '../sources/roll-up-choice.ts';
import { dictionarySql, movedKeysSql, spellingsSql } from '../sources/spellings.ts';
import { asSummed, likeRolledUp, rolledUpSql } from '../sources/summed-rows.ts';
import { withoutTime } from '../fields/time-filter.ts';
import { byIndex } from '../sources/word-search.ts';

const COMPANY_KEYS = ['importer_key', 'exporter_key', 'manufacturer_key'];
const NO_MERGES: NameLink[] = [];

const ruleKey = ({ like = DEFAULT_LIKE_GOODS, priceBasis = 'kg' }: OutlierRule): string => `${like} ${priceBasis}`;

const levelOf = (filters: Filter[]): MergeLevel => (filters.some(({ subsidiaries }) => subsidiaries) ? 'own' : 'top');

/** The numbers of some rows in the file of the snapshot's segment at this index. */
export type Places = Map<number, number[]>;

/**
 * One caller's view of one snapshot. A query reaches the segments only through its FROM items, and each of them
 * applies the entitlement. Merges hold names from any records, so a caller who lacks some gets theirs by `openReader`.
 */
export class Reader {
  readonly snapshot: Snapshot;
  readonly entitlement: Entitlement;
  readonly parameters = new Parameters();
  readonly engine: Engine;
  readonly signal: AbortSignal | undefined;
  readonly #derived = new Map<string, () => Promise<unknown>>();
  readonly #answers = new Answers();
  #merges: NameLink[];
  /** A table to read instead of the segments. */
  #copy: string | undefined;

  constructor(engine: Engine, snapshot: Snapshot, entitlement: Entitlement, signal?: AbortSignal) {
    this.engine = engine;
    this.snapshot = snapshot;
    this.entitlement = entitlement;
    this.signal = signal;
    this.#merges = entitlement.all ? snapshot.merges : NO_MERGES;
  }

  /** Records are reached by ordinary SQL alone: no roll-ups, and no places in files. */
  get plain(): boolean {
    return this.engine.plain || this.#copy !== undefined;
  }

  /** A FROM item: the held records that pass every filter, with a segment's columns and `usd`. Its keys are merged. */
  records(...filters: Filter[]): string {
    return this.recordsIn(this.segmentsFor(filters), filters);
  }

  /** The same, of these segments only. A plain reader may read more. */
  recordsIn(segments: Segment[], filters: Filter[]): string {
    return this.#selected(this.#converted(segments), filters, { segments });
  }

  /** The same records, with their keys and countries as they were imported. */
  declared(...filters: Filter[]): string {
    return this.restored(this.records(...filters));
  }

  /** Takes the merges out of a FROM item of this reader. `columns` are those that it has, if not all. */
  restored(rows: string, columns = this.mergedColumns): string {
    const restored = this.mergedColumns.flatMap((name) =>
      columns.includes(name) ? `declared_${name} AS ${name}` : [],
    );
    return restored.length > 0 ? `(SELECT * REPLACE (${restored.join(', ')}) FROM ${rows})` : rows;
  }

  /**
   * The same selection as rows to add up (see `asSummed`), taken from roll-ups where one has all that is needed.
   * A row may stand for many records, and has only the columns behind `needs`.
   */
  summed(needs: Need[], ...filters: Filter[]): string {
    const choice = this.#choose(needs, filters);
    if (!choice) return asSummed(this.records(...filters));

    const unrolled = this.segmentsFor(filters).filter((segment) => !choice.segments.includes(segment));
    const withLocal = choice.segments.filter(({ hasLocalValues }) => hasLocalValues);
    const rolled = rolledUpSql(this.snapshot.dir, choice);
    const single = [
      ...(unrolled.length > 0 ? [this.recordsIn(unrolled, filters)] : []),
      ...(withLocal.length > 0 ? [`(SELECT * FROM ${this.recordsIn(withLocal, filters)} WHERE ${NEEDS_RATE})`] : []),
    ];
    const twins = this.mergedColumns.flatMap((name) => (choice.columns.includes(name) ? `declared_${name}` : []));
    const parts = [
      this.#selected(rolled, choice.hasDates ? filters : filters.map(withoutTime), { present: choice.columns }),
      ...single.map((records) => likeRolledUp(records, [...choice.columns, ...twins])),
    ];
    return `(${parts.map((part) => `SELECT * FROM ${part}`).join(' UNION ALL BY NAME ')})`;
  }

  /** Whether `summed` would read a roll-up. */
  rollsUp(needs: Need[], ...filters: Filter[]): boolean {
    return this.#choose(needs, filters) !== undefined;
  }

  /** The segments that may have held records which pass every filter. */
  segmentsFor(filters: Filter[]): Segment[] {
    const held = this.holdingsFor(filters);
    return this.snapshot.segments.filter((segment) => mayHold(segment, filters, held));
  }

  /** Those of which every record is held, and passes. */
  wholeSegmentsFor(filter: Filter): Segment[] {
    if (this.plain || !this.entitlement.all || needsOf(withoutTime(filter)).some((need) => need !== 'dataset'))
      return [];
    return this.snapshot.segments.filter((segment) => liesWithin(segment, [filter]));
  }

  /** The holdings that may have records which pass every filter. Undefined for a caller who holds everything. */
  holdingsFor(filters: Filter[]): Filter[] | undefined {
    if (this.entitlement.all) return undefined;
    // A filter names countries as merged, and a holding as declared.
    const fields: FilterField[] = ['dataset', 'flow', ...(this.#merged.country.isEmpty ? COUNTRY_FIELDS : [])];
    return this.entitlement.held.filter((held) => filters.every((filter) => mayOverlap(filter, held, fields)));
  }

  /** `declared`, with each record's `segment_index` and `row_number`, by which `at` finds it again. Never for a plain reader. */
  placed(filter: Filter): string {
    const segments = this.segmentsFor([filter]);
    const indexes = segments.map((segment) => this.snapshot.segments.indexOf(segment));
    const place =
      segments.length > 0
        ? `, [${indexes.join(', ')}][file_index::INTEGER + 1] AS segment_index, file_row_number AS row_number`
        : ', 0 AS segment_index, 0 AS row_number';
    return this.restored(this.#selected(this.#converted(segments, place), [filter], { segments }));
  }

  /** The records at these places of `placed(filter)`, as declared. Only the pages that hold them are read. */
  at(places: Places, filter: Filter): string {
    const parts = [...places].map(([index, rows]) => {
      const records = this.#converted(
        this.snapshot.segments.slice(index, index + 1),
        ', file_row_number AS row_number',
      );
      return `SELECT * FROM ${records} WHERE row_number IN (${rows.join(', ')})`;
    });
    const holdings = this.holdingsFor([filter]);
    // Out of the scans' reach, where it would be tried on whole row groups.
    const isHeld = holdings ? heldCondition(holdings, this) : 'true';
    return `(WITH paged AS MATERIALIZED (${parts.join(' UNION ALL ')}) SELECT * FROM ${this.#named('paged')} WHERE ${isHeld})`;
  }

  /** The columns of `records` that merges change. Each has a twin, `declared_<column>`. */
  get mergedColumns(): string[] {
    return mergedColumns(this.#merged);
  }

  /** A reader that applies no merges, and so selects what a holding with the same filter would. */
  unmerged(): Reader {
    return this.withMerges(NO_MERGES);
  }

  withMerges(merges: NameLink[]): Reader {
    return this.#like({ merges });
  }

  /** The merges that it applies. */
  get merges(): readonly NameLink[] {
    return this.#merges;
  }

  /** The same view, by another engine. */
  on(engine: Engine): Reader {
    return this.#like({ engine });
  }

  /** A reader of the same caller that has only the records of this table, which has a segment's columns. */
  ofCopy(table: string): Reader {
    return this.#like({ copy: table });
  }

  /** True for the rows of `records` that pass the filter. */
  condition(filter: Filter): string {
    return filterCondition(filter, this.#scope(levelOf([filter])));
  }

  /** A table of the limits within which the held prices of like goods are usual. */
  fences(rule: OutlierRule): string {
    return this.#derive('fences', ruleKey(rule), (own) =>
      fencesSql(withJudgedPrice(own.records(), rule, own.parameters)),
    );
  }

  /** A table of the held records whose price is beyond those limits. */
  outliers(rule: OutlierRule): string {
    return this.#derive('outliers', ruleKey(rule), (own) =>
      outliersSql(withJudgedPrice(own.records(), rule, own.parameters), own.fences(rule)),
    );
  }

  /** A table of the names in the held records, with how often each spelling occurs. */
  spellings(): string {
    return this.#derive('spellings', '', (own) => spellingsSql(own.declared()));
  }

  /** The tables of names are the caller's own, so that no spelling comes from a record that they do not hold. */
  lookup(name: LookupTable): string {
    if (this.entitlement.all || (name !== 'names' && name !== 'merges')) return lookupTable(name, this.snapshot);
    return this.#derive(name, '', (own) =>
      name === 'merges'
        ? movedKeysSql(own.#merged, own.parameters)
        : dictionarySql(own.spellings(), own.#merged, own.parameters),
    );
  }

  /** Rows with JavaScript's own types. BIGINT arrives as `bigint`, and DECIMAL as a number. */
  async rows<Row>(statement: string): Promise<Row[]> {
    return (await this.read(statement)).getRowObjectsJS() as Row[];
  }

  /** Runs a SELECT. `around` makes another statement of it, such as a COPY. */
  read(select: string, around?: (select: string) => string): Promise<DuckDBResultReader> {
    return around ? this.#run(select, around) : this.#answers.once(select, () => this.#run(select));
  }

  /** For work that reads no records. Any other goes through `read`, since Trino may have to fetch them. */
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

  #like(changes: { merges?: NameLink[]; copy?: string; engine?: Engine }): Reader {
    const { merges = this.#merges, copy = this.#copy, engine = this.engine } = changes;
    const reader = new Reader(engine, this.snapshot, this.entitlement, this.signal);
    reader.#merges = merges;
    reader.#copy = copy;
    return reader;
  }

  #run(select: string, around = (same: string): string => same): Promise<DuckDBResultReader> {
    return this.execute(around(select), async (connection, values) => {
      const whole = { select, values };
      const rest = (await this.engine.trino?.serve(connection, this.snapshot, whole, this.signal)) ?? whole;
      return connection.runAndReadAll(...withPlainValuesWritten(around(rest.select), rest.values));
    });
  }

  get #merged(): MergedNames {
    return mergedNames({ merges: this.#merges });
  }

  #choose(needs: Need[], filters: Filter[]): Choice | undefined {
    if (this.plain) return undefined;
    return chooseRollUp(this.segmentsFor(filters), needs, filters, this.holdingsFor(filters) ?? []);
  }

  /** Takes the keys of the user's placeholders away. `present` are the rows' columns, if not all. */
  #named(rows: string, present?: string[]): string {
    const unnamed = this.snapshot.placeholders.map(nameKey).filter((key) => key !== null);
    const blanked = COMPANY_KEYS.filter((key) => unnamed.length > 0 && (present?.includes(key) ?? true)).map(
      (key) => `CASE WHEN ${key} NOT IN (${unnamed.join(', ')}) THEN ${key} END AS ${key}`,
    );
    return blanked.length > 0 ? `(SELECT * REPLACE (${blanked.join(', ')}) FROM ${rows})` : rows;
  }

  /**
   * Applies placeholders, the entitlement, merges and then the filters. The rows are the records of `segments`, or those of
   * a roll-up with the columns `present`.
   */
  #selected(
    rows: string,
    filters: Filter[],
    { segments, present }: { segments?: Segment[]; present?: string[] },
  ): string {
    const { parameters } = this;
    const named = this.#named(rows, present);
    const holdings = this.holdingsFor(filters);
    const held = holdings ? `(SELECT * FROM ${named} WHERE ${heldCondition(holdings, this)})` : named;
    const level = levelOf(filters);
    const table = this.lookup('merges');
    const merged = withMergedKeys(held, { merged: this.#merged, level, table, parameters, present });
    const isByCode = !this.plain && !present && (filters.some(codePrefixes) || holdings?.every(codePrefixes));
    const conditionOf = isByCode ? filterConditionAfterCodes : filterCondition;
    // Codes leave so few row groups that searching those is quicker than any look-up.
    const looksUp = segments && !isByCode && !this.plain && !this.engine.frugal;
    const hasText = looksUp ? byIndex(this.snapshot, segments, filters, parameters) : undefined;
    const conditions = filters.map((filter) => conditionOf(filter, { ...this.#scope(level), hasText }));
    return `(SELECT * FROM ${merged} WHERE ${allOf(conditions)})`;
  }

  #scope(level: MergeLevel): Scope {
    return {
      parameters: this.parameters,
      mergedKey: (kind, key) => this.#merged[kind][level](key),
      outliers: (rule) => this.outliers(rule),
    };
  }

  /** Names a table that is made once for all callers who hold the same records. */
  #derive(name: string, variant: string, select: (own: Reader) => string): string {
    const question = [this.snapshot.version, keyOfEntitlement(this.entitlement), this.#merges.length, variant].join();
    const table = `derived_${name}_${hash('sha256', question)}`;
    this.#derived.set(table, () => {
      // Others may come to wait for it, so this caller's signal must not stop it.
      const own = new Reader(this.engine, this.snapshot, this.entitlement);
      own.#merges = this.#merges;
      return own.read(select(own), (rows) => `CREATE OR REPLACE TABLE ${table} AS ${rows}`);
    });
    return table;
  }

  /** The stored records with the snapshot's rates applied. */
  #converted(segments: Segment[], moreColumns = ''): string {
    const stored = `${this.#copy ?? (this.engine.trino ? TRINO_RECORDS : recordsSql(this.snapshot, segments))} AS stored`;
    // What the manifest knows of every record need not be read, nor grouped by.
    const isDaily = !this.plain && segments.every(({ coverage }) => coverage.every(({ lastDay }) => lastDay !== null));
    const columns = `stored.* ${isDaily ? `REPLACE ('day' AS date_precision)` : ''}${moreColumns}`;
    if (!segments.some(({ hasLocalValues }) => hasLocalValues))
      return `(SELECT ${columns}, value_usd AS usd FROM ${stored})`;
    return `(SELECT ${columns}, coalesce(value_usd::DECIMAL(38, 6), CASE WHEN currency = 'USD' THEN value END,
        try_cast(value::DOUBLE / coalesce(import_rate, rate) AS DECIMAL(38, 6))) AS usd
      FROM ${stored} LEFT JOIN ${this.lookup('rates')}
        ON rate_currency = currency AND rate_start = date_trunc('month', date)::DATE AND rate_months = ${MONTHS})`;
  }
}

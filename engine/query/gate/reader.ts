import { hash } from 'node:crypto';
import type { DuckDBMaterializedResult, DuckDBResultReader } from '@duckdb/node-api';
import { COUNTRY_COLUMNS, type FilterField } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { sql, type Sql, type Table } from '../../sql/index.ts';
import { mergedNames, withheldDatasets, type MergedNames, type NameLink, type Snapshot } from '../../store/index.ts';
import { mayOverlap } from '../fields/pruning.ts';
import { Answers } from './answers.ts';
import type { Around, Engine } from './engine.ts';
import { keyOfEntitlement, type Entitlement } from './entitlement.ts';
import { heldCondition, withoutPlaceholders } from './held.ts';
import type { AddedFields } from '../fields/added.ts';
import type { CountryGroups } from '../../../contract/trade/country-groups.ts';

const NO_MERGES: NameLink[] = [];

/** How a request counts a trade of which there are several reports. It only ever takes records away. */
export interface Counting {
  /** Whether the importer's and the exporter's reports of a trade count as one. */
  byEnds: boolean;
  /** A table of the reports that give way to others, where there are any. */
  displaced?: Sql;
  /** True for the records that count, unless all do. */
  counts?: Sql;
}

type View = Pick<Reader, 'merges' | 'fields' | 'groups' | 'counting'>;

/** No purchase or trial takes in what a source's terms forbid selling, whenever it was fetched. */
function withoutWithheld(holdings: Filter[], snapshot: Snapshot): Filter[] {
  const withheld = withheldDatasets(snapshot);
  if (withheld.length === 0) return holdings;
  return holdings.map((held) => ({
    ...held,
    exclude: { ...held.exclude, dataset: [...(held.exclude?.dataset ?? []), ...withheld] },
  }));
}

/**
 * The gate: one caller's view of one snapshot. Every fragment over stored rows needs the gate, `held` takes it through,
 * and `read` refuses a statement with one that was not. So whichever source a query chooses, it gets held rows only.
 */
export class Reader {
  readonly engine: Engine;
  readonly snapshot: Snapshot;
  readonly entitlement: Entitlement;
  readonly signal: AbortSignal | undefined;
  /** They hold names from any records, so a caller who lacks some gets theirs by `openReader`. */
  readonly merges: NameLink[];
  /** Those that the request names by reference. */
  readonly fields: AddedFields;
  /** The caller's own groups of countries. */
  readonly groups: CountryGroups | undefined;
  readonly counting: Counting | undefined;
  readonly #answers = new Answers();
  #holdings: Filter[] | undefined;

  constructor(
    engine: Engine,
    snapshot: Snapshot,
    entitlement: Entitlement,
    signal?: AbortSignal,
    {
      merges = entitlement.all ? snapshot.merges : NO_MERGES,
      fields = new Map(),
      groups,
      counting,
    }: Partial<View> = {},
  ) {
    this.engine = engine;
    this.snapshot = snapshot;
    this.entitlement = entitlement;
    this.signal = signal;
    this.merges = merges;
    this.fields = fields;
    this.groups = groups;
    this.counting = counting;
  }

  /** A FROM item: the held ones of these stored rows, for a query with these filters. `present` are their columns, if not all. */
  held(rows: Sql, filters: Filter[], present?: string[]): Sql {
    const named = withoutPlaceholders(rows, this.snapshot, present);
    const holdings = this.holdingsFor(filters);
    return (holdings ? sql`(SELECT * FROM ${named} WHERE ${heldCondition(holdings, this)})` : named).past('gate');
  }

  /** The holdings that may have records which pass every filter. Undefined for a caller who holds everything. */
  holdingsFor(filters: Filter[]): Filter[] | undefined {
    if (this.entitlement.all) return undefined;
    // A filter names countries as merged, and a holding as declared.
    const fields: FilterField[] = ['dataset', 'flow', ...(this.merged.country.isEmpty ? COUNTRY_COLUMNS : [])];
    this.#holdings ??= withoutWithheld(this.entitlement.held, this.snapshot);
    return this.#holdings.filter((held) => filters.every((filter) => mayOverlap(filter, held, fields)));
  }

  /** A condition on held records. It tells of no other record, so the ids may come from any. */
  hasIdAmong(ids: Sql): Sql {
    return sql`${sql.column('id')} IN (${ids})`.past('gate');
  }

  /** The same for callers who hold the same records, under the same names. */
  get holding(): string {
    return [this.snapshot.version, keyOfEntitlement(this.entitlement), this.merges.length].join();
  }

  /** A table that is made once for all callers who hold the same records. `variant` is whatever else it depends on. */
  table({ name, travels }: Omit<Table, 'select'>, variant: string, select: (own: Reader) => Sql): Sql {
    const question = [this.holding, variant].join();
    const checked = (): Sql => this.#checked(select(this.with({ fields: new Map(), counting: undefined })));
    return sql.table({ name: `derived_${name}_${hash('sha256', question)}`, travels, select: checked });
  }

  async read(select: Sql, around?: Around): Promise<DuckDBResultReader> {
    const run = (): Promise<DuckDBResultReader> =>
      this.engine.read(this.snapshot, this.#checked(select), this.signal, around);
    return around ? run() : this.#answers.once(select.text, run);
  }

  chunks(select: Sql): Promise<DuckDBMaterializedResult> {
    return this.engine.chunks(this.snapshot, this.#checked(select), this.signal);
  }

  /** Rows with JavaScript's own types. BIGINT arrives as `bigint`, and DECIMAL as a number. */
  async rows<Row>(select: Sql): Promise<Row[]> {
    return (await this.read(select)).getRowObjectsJS() as Row[];
  }

  /** Another reader of the same caller and snapshot. */
  with(changes: Partial<View & Pick<Reader, 'engine'>>): Reader {
    const { engine, ...view } = {
      engine: this.engine,
      merges: this.merges,
      fields: this.fields,
      groups: this.groups,
      counting: this.counting,
      ...changes,
    };
    return new Reader(engine, this.snapshot, this.entitlement, this.signal, view);
  }

  /** A reader that selects what a holding with the same filter would. */
  unmerged(): Reader {
    return this.with({ merges: NO_MERGES, counting: undefined });
  }

  get merged(): MergedNames {
    return mergedNames(this);
  }

  #checked(select: Sql): Sql {
    if (this.entitlement.all || !select.needs('step').includes('gate')) return select;
    throw new Error('A statement reads stored rows that have not passed the gate');
  }
}

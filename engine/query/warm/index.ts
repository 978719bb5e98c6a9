import type { Grouping } from '../../../contract/trade/field-refs.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Sql } from '../../sql/index.ts';
import type { Reader } from '../gate/reader.ts';
import { keyOfCode } from '../../store/index.ts';
import { nameKindOf } from '../fields/dimensions.ts';
import { NumberColumn, type Column } from './columns.ts';
import { lookUpNames } from './names.ts';
import { byCondition, criteriaOf, keysOf, type Criterion } from './criteria.ts';
import type { Market } from './market.ts';
import { Pairs } from './pairs.ts';
import { marketFor } from './shelf.ts';

/*
 * DuckDB takes longer to plan a statement than to run it over one market, and a view has eight. So a market's records
 * are read once, through the gate, and kept warm in memory, where the next questions only choose and add.
 */

export type { Amounts } from './amounts.ts';
export { byPeriod, criteriaOf, keysOf, numbersOf, type Criterion } from './criteria.ts';
export type { Kind, Market } from './market.ts';
export { Pairs } from './pairs.ts';

export interface Groups {
  /** For each of the rows, the number of its group. */
  of: Int32Array;
  count: number;
  /** One record of each. */
  samples: Int32Array;
}

/** A market, with the columns that were asked for. */
export class WarmRecords {
  readonly market: Market;
  /** The records that pass the filters, and count. */
  readonly rows: Int32Array;
  readonly #columns: Map<string, Column | undefined>;

  constructor(market: Market, columns: Map<string, Column | undefined>, criteria: Criterion[]) {
    this.market = market;
    this.#columns = columns;
    const rows = new Int32Array(market.length);
    for (let row = 0; row < rows.length; row++) rows[row] = row;
    this.rows = criteria.reduce<Int32Array>((left, criterion) => this.#narrow(left, criterion), rows);
  }

  column({ text }: Sql): Column {
    const column = this.#columns.get(text);
    if (!column) throw new Error('A column was not asked for');
    return column;
  }

  /** For each of the `rows`, 1 if it meets every criterion. */
  meets(criteria: Criterion[]): Uint8Array {
    const { rows } = this;
    const meets = new Uint8Array(rows.length).fill(1);
    for (const criterion of criteria) {
      const column = this.column(criterion.column);
      const [{ codes }, passing] = [column, criterion.passing(column)];
      for (let at = 0; at < rows.length; at++) if (!passing[codes[rows[at] ?? 0] ?? 0]) meets[at] = 0;
    }
    return meets;
  }

  groupBy(columns: Sql[]): Groups {
    const { rows } = this;
    const of = new Int32Array(rows.length);
    let count = Math.min(1, rows.length);
    for (const { codes } of columns.map((column) => this.column(column))) {
      const groups = new Pairs();
      for (let at = 0; at < rows.length; at++) of[at] = groups.numberOf(of[at] ?? 0, codes[rows[at] ?? 0] ?? 0);
      count = groups.size;
    }
    const samples = new Int32Array(count);
    for (let at = 0; at < rows.length; at++) samples[of[at] ?? 0] = rows[at] ?? 0;
    return { of, count, samples };
  }

  /** The combinations of values that the records have. */
  distinct(columns: Sql[]): { values: (string | null)[]; records: number }[] {
    const { of, count, samples } = this.groupBy(columns);
    const records = new Int32Array(count);
    for (const group of of) records[group] = (records[group] ?? 0) + 1;
    const own = columns.map((column) => this.column(column));
    return Array.from(samples, (row, group) => ({
      values: own.map((column) => column.valueOf(column.codes[row] ?? 0)),
      records: records[group] ?? 0,
    }));
  }

  /** The key that callers see for each of these records, as `visibleKey` gives it. */
  async shownKeys(reader: Reader, field: Grouping, records: number[]): Promise<(string | null)[]> {
    const column = this.column(keysOf(field));
    const codes = records.map((row) => column.codes[row] ?? 0);
    if (!(column instanceof NumberColumn)) return codes.map((code) => column.valueOf(code));
    const kind = nameKindOf(field);
    if (kind) await lookUpNames(reader, kind, column, codes);
    else
      for (const code of codes)
        if (!column.names.has(code)) column.names.set(code, keyOfCode(Number(column.valueOf(code))));
    return codes.map((code) => column.names.get(code) ?? null);
  }

  #narrow(rows: Int32Array, criterion: Criterion): Int32Array {
    const column = this.column(criterion.column);
    const [{ codes }, passing] = [column, criterion.passing(column)];
    let kept = 0;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] ?? 0;
      if (passing[codes[row] ?? 0]) rows[kept++] = row;
    }
    return rows.subarray(0, kept);
  }
}

/**
 * `heldRecords` from memory, with these columns. Undefined where they are too many to keep. A view's first call names
 * the columns that its others are likely to need as `ahead`, which come along if the market has to be read.
 */
export async function warmRecords(
  reader: Reader,
  filters: Filter[],
  needed: Sql[],
  ahead?: Sql[],
): Promise<WarmRecords | undefined> {
  if (reader.engine.warmBytes === 0) return undefined;
  const { counts } = reader.counting ?? {};
  const criteria = [...criteriaOf(reader, filters), ...(counts ? [byCondition(counts)] : [])];
  const once = (columns: Sql[]): Sql[] => [...new Map(columns.map((column) => [column.text, column])).values()];
  const columns = once([...needed, ...criteria.map(({ column }) => column)]);
  const wanted = { reader, columns, fiscalStart: filters.find((filter) => filter.fiscalStart)?.fiscalStart };
  const market = await marketFor({ ...wanted, columns: once([...columns, ...(ahead ?? [])]) }, filters, Boolean(ahead));
  const found = await market?.columns(wanted);
  reader.signal?.throwIfAborted();
  return (
    market && found && new WarmRecords(market, new Map(columns.map(({ text }, at) => [text, found[at]])), criteria)
  );
}

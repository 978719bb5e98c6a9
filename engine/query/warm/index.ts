import { AppError } from '../../../contract/catalogue.ts';
import type { Grouping } from '../../../contract/trade/field-refs.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Sql } from '../../sql/index.ts';
import type { Reader } from '../gate/reader.ts';
import type { Column } from './columns.ts';
import { keysOf } from './keys.ts';
import { byCondition, byKeys, criteriaOf, type Criterion } from './criteria.ts';
import type { Market } from './market.ts';
import { sizesOf, split, type Groups } from './groups.ts';
import { marketFor } from './shelf.ts';
import { shownKeys } from './shown-keys.ts';

/*
 * DuckDB takes longer to plan a statement than to run it over one market, and a view has eight. So a market's records
 * are read once, through the gate, and kept warm in memory, where the next questions only choose and add.
 */

export { asDuckDouble, exactly, roughly, type AmountColumn } from './amounts.ts';
export type { Column } from './columns.ts';
export { byPeriod, criteriaOf } from './criteria.ts';
export { keysOf, ORIGIN_COLUMNS } from './keys.ts';
export { shownKeys } from './shown-keys.ts';
export { Numbering } from './pairs.ts';
export type { Kind, Market } from './market.ts';
export type { Groups } from './groups.ts';

/** A market, with the columns that were asked for. */
export class WarmRecords {
  readonly market: Market;
  /** The records that pass the filters, and count. */
  readonly rows: Int32Array;
  readonly #columns: Map<string, Column | undefined>;

  constructor(market: Market, columns: Map<string, Column | undefined>, criteria: Criterion[]) {
    this.market = market;
    this.#columns = columns;
    this.rows = criteria.reduce((rows, criterion) => this.#narrow(rows, criterion), market.everyRow);
  }

  column({ text }: Sql): Column {
    const column = this.#columns.get(text);
    if (!column) throw new Error('A column was not asked for');
    return column;
  }

  /** For each of the `rows`, a bit for each list of criteria, which is set if it meets them all. */
  marks(bits: Criterion[][]): Uint8Array {
    const { rows } = this;
    const marks = new Uint8Array(rows.length).fill(2 ** bits.length - 1);
    const tests = bits.flatMap((criteria, bit) => criteria.map((criterion) => ({ ...criterion, bit })));
    for (const [column, own] of Map.groupBy(tests, (test) => this.column(test.column))) {
      const kept = new Uint8Array(column.size).fill(255);
      for (const { passing, bit } of own)
        passing(column).forEach((passes, code) => (kept[code] = (kept[code] ?? 0) & (passes ? 255 : ~(1 << bit))));
      const { codes } = column;
      for (let at = 0; at < rows.length; at++) marks[at] = (marks[at] ?? 0) & (kept[codes[rows[at] ?? 0] ?? 0] ?? 0);
    }
    return marks;
  }

  groupBy(columns: Sql[]): Groups {
    const { rows } = this;
    const count = Math.min(1, rows.length);
    const all = { of: this.market.zeros.subarray(0, rows.length), count, places: new Int32Array(count) };
    return columns
      .map((column) => this.column(column))
      .filter(({ size, hasNull }) => size > (hasNull ? 1 : 2))
      .reduce<Groups>((groups, column) => split(groups, rows, column), all);
  }

  /** The code of the row at this place. */
  codeAt({ codes }: Column, place = 0): number {
    return codes[this.rows[place] ?? 0] ?? 0;
  }

  /** The combinations of values that the records have. */
  distinct(columns: Sql[]): { values: (string | null)[]; records: number }[] {
    const groups = this.groupBy(columns);
    const own = columns.map((column) => this.column(column));
    return Array.from(sizesOf(groups), (records, group) => ({
      values: own.map((column) => column.valueOf(this.codeAt(column, groups.places[group]))),
      records,
    }));
  }

  /** The key that callers see for the rows at these places, as `visibleKey` gives it. */
  shownKeys(reader: Reader, field: Grouping, places: number[]): Promise<(string | null)[]> {
    const column = this.column(keysOf(field));
    return shownKeys(
      reader,
      field,
      places.map((place) => column.valueOf(this.codeAt(column, place))),
    );
  }

  /** Those of the rows that have this value. */
  rowsWith(column: Sql, value: string | null, rows = this.rows): Int32Array {
    return this.column(column).codeOf(value) === undefined
      ? rows.subarray(0, 0)
      : this.#narrow(rows, byKeys(column, [value]));
  }

  #narrow(rows: Int32Array, criterion: Criterion): Int32Array {
    const column = this.column(criterion.column);
    const [{ codes, hasNull }, passing] = [column, criterion.passing(column)];
    if (!passing.includes(0, hasNull ? 0 : 1)) return rows;
    const kept = new Int32Array(rows.length);
    let count = 0;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] ?? 0;
      kept[count] = row;
      count += passing[codes[row] ?? 0] ?? 0;
    }
    return kept.subarray(0, count);
  }
}

/** A market has all months, so the damaged file may be one that the question does not need. DuckDB will tell. */
function unlessDamaged(error: unknown): undefined {
  if (error instanceof AppError && error.code === 'segmentUnreadable') return undefined;
  throw error;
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
  const withAhead = { ...wanted, columns: once([...columns, ...(ahead ?? [])]) };
  const market = await marketFor(withAhead, filters, Boolean(ahead)).catch(unlessDamaged);
  const found = await market?.columns(wanted).catch(unlessDamaged);
  reader.signal?.throwIfAborted();
  return (
    market && found && new WarmRecords(market, new Map(columns.map(({ text }, at) => [text, found[at]])), criteria)
  );
}

import { hash } from 'node:crypto';
import { DuckDBTypeId, type DuckDBDecimalType, type DuckDBMaterializedResult } from '@duckdb/node-api';
import { UNKNOWN_UNIT, type DatePrecision } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { mapInSlices } from '../../runtime/turns.ts';
import { sql, type Sql } from '../../sql/index.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords } from '../sources/held-records.ts';
import { AmountColumn, POSITIVE, UNSTATED } from './amounts.ts';
import { FlagColumn, NumberColumn, TextColumn, type Column } from './columns.ts';
import { derivationOf, toBeRead } from './derived.ts';
import { keysOf, LONGEST_TEXT } from './keys.ts';
import { Pairs } from './pairs.ts';
import { vectorOf } from './vectors.ts';

/** Records of one kind have the same amounts, with the same signs, and are added up together. */
export interface Kind {
  precision: DatePrecision;
  /** Only with a quantity. */
  unit: string | null;
  /** Only with a value that has no rate, which is then the money. */
  currency: string | null;
  hasMoney: boolean;
  hasWeight: boolean;
  isPositive: Record<'money' | 'weight' | 'quantity', boolean>;
}

/** The last is the currency of a value that has no rate. It is long to plan, and most workspaces have none. */
const fixedColumns = ({ snapshot }: Reader): Sql =>
  snapshot.segments.some(({ hasLocalValues }) => hasLocalValues)
    ? sql`id, date, coalesce(usd, value), weight_kg, quantity, date_precision,
      CASE WHEN usd IS NULL AND value IS NOT NULL THEN coalesce(currency, 'XXX') END`
    : sql`id, date, usd, weight_kg, quantity, date_precision, NULL::VARCHAR`;
const [ID, DATE, FIRST_AMOUNT, FIRST_TEXT] = [0, 1, 2, 5];
const FIXED_BYTES = 72;

const LONGEST_IDENTITY = 2000;
const MAX_COLUMNS = 64;

const chunksOf = (result: DuckDBMaterializedResult) => Array(result.chunkCount).keys();

function emptyColumns(result: DuckDBMaterializedResult, first: number, records: number): Column[] {
  return result
    .columnTypes()
    .slice(first)
    .map(({ typeId }) => {
      if (typeId === DuckDBTypeId.BOOLEAN) return new FlagColumn(records);
      if (typeId !== DuckDBTypeId.VARCHAR && typeId !== DuckDBTypeId.BIGINT) throw new Error('A column has no codes');
      return typeId === DuckDBTypeId.VARCHAR ? new TextColumn(records) : new NumberColumn(records);
    });
}

const isWhole = (column: Column): boolean =>
  !(column instanceof TextColumn) || (column.isAsStored && column.longest <= LONGEST_TEXT);

/** What a caller asks of a market: columns over `heldRecords`, each a BIGINT, a VARCHAR or a BOOLEAN. */
export interface Wanted {
  reader: Reader;
  columns: Sql[];
  fiscalStart: number | undefined;
}

/** A column that cannot be kept is `undefined`. */
interface Kept {
  ready: Promise<Column | undefined>;
  column?: Column;
}

/** All the records of the scope, whether they count or not. */
const recordsOf = ({ reader, fiscalStart }: Wanted, scope: Filter): Sql =>
  heldRecords(reader.with({ counting: undefined }), { ...scope, fiscalStart });

/** A user's field goes by its name in a column's text, so its definition must be the same too. That may take megabytes. */
function identityOf(column: Sql, wanted: Wanted, scope: Filter): string {
  const isOwn = column.needs('column').some((name) => name === 'fiscal_start' || name.startsWith('field_'));
  if (!isOwn && column.text.length <= LONGEST_IDENTITY) return column.text;
  return hash('sha256', isOwn ? column.text + recordsOf(wanted, scope).text : column.text);
}

/** The held records of one scope, in memory. A column that a query needs is read, or derived, when first asked for. */
export class Market {
  readonly length: number;
  /** From 0 up. */
  readonly everyRow: Int32Array;
  /** Never written to. */
  readonly zeros: Int32Array;
  /** Since 1970. */
  readonly days: Int32Array;
  readonly money: AmountColumn;
  readonly weight: AmountColumn;
  readonly quantity: AmountColumn;
  readonly kinds: Kind[] = [];
  readonly kindOf: Int32Array;
  readonly #scope: Filter;
  /** Two words for each record. */
  readonly #ids: Int32Array;
  /** Made when a further column has to be put in the records' order. */
  #rowsById: Pairs | undefined;
  /** In order of use. */
  readonly #columns = new Map<string, Kept>();
  readonly #derived = new Map<string, Column>();
  /** Counted anew after columns were asked for. */
  #bytes: number | undefined;

  /** Undefined if the scope has more records than `most`, or an amount too large to add up here. */
  static async read(wanted: Wanted, scope: Filter, most: number): Promise<Market | undefined> {
    const read = toBeRead([keysOf('unit'), ...wanted.columns]);
    const result = await wanted.reader.chunks(
      sql`SELECT ${[fixedColumns(wanted.reader), ...read]} FROM ${recordsOf(wanted, scope)} LIMIT ${most + 1}`,
    );
    try {
      if (result.rowCount > most) return undefined;
      const market = new Market(scope, result);
      const columns = await market.#fill(result);
      read.forEach((column, place) => {
        const own = columns[place];
        const kept = own && isWhole(own) ? own : undefined;
        market.#columns.set(identityOf(column, wanted, scope), { ready: Promise.resolve(kept), column: kept });
      });
      return [market.money, market.weight, market.quantity].every((own) => own.addsUpExactly) ? market : undefined;
    } finally {
      result.closeSync();
    }
  }

  private constructor(scope: Filter, result: DuckDBMaterializedResult) {
    const length = result.rowCount;
    const amount = (place: number): AmountColumn => {
      const { width, scale } = result.columnType(FIRST_AMOUNT + place) as DuckDBDecimalType;
      if (scale !== 6) throw new Error('An amount is not in millionths');
      return new AmountColumn(length, width);
    };
    this.length = length;
    this.#scope = scope;
    this.#ids = new Int32Array(2 * length);
    this.everyRow = new Int32Array(length);
    for (let row = 0; row < length; row++) this.everyRow[row] = row;
    this.zeros = new Int32Array(length);
    this.days = new Int32Array(length);
    this.kindOf = new Int32Array(length);
    [this.money, this.weight, this.quantity] = [amount(0), amount(1), amount(2)];
  }

  get bytes(): number {
    return (this.#bytes ??= [
      this.#rowsById,
      ...this.#derived.values(),
      ...this.#columns.values().map(({ column }) => column),
    ].reduce((sum, part) => sum + (part?.bytes ?? 0), this.length * FIXED_BYTES));
  }

  /** In the order asked for. Undefined if one cannot be had. */
  async columns(wanted: Wanted): Promise<Column[] | undefined> {
    const sources = toBeRead(wanted.columns);
    const read = await this.#read({ ...wanted, columns: sources });
    this.#bytes = undefined;
    if (!read) return undefined;
    const columnOf = (column: Sql): Column => {
      const derivation = derivationOf(column);
      const known = derivation
        ? this.#derived.get(column.text)
        : read[sources.findIndex(({ text }) => text === column.text)];
      const own = known ?? derivation?.make(this, derivation.from && columnOf(derivation.from));
      if (!own) throw new Error('A column was not read');
      if (derivation) this.#derived.set(column.text, own);
      return own;
    };
    return wanted.columns.map(columnOf);
  }

  async #read(wanted: Wanted): Promise<Column[] | undefined> {
    const asked = wanted.columns.map((column) => [identityOf(column, wanted, this.#scope), column] as const);
    const missing = new Map(asked.filter(([identity]) => !this.#columns.has(identity)));
    const reading = missing.size > 0 ? this.#readMore({ ...wanted, columns: [...missing.values()] }) : undefined;
    [...missing.keys()].forEach((identity, place) => {
      // Its reader gets the failure. Whoever else waits for it asks DuckDB instead.
      const ready = Promise.resolve(reading).then(
        (columns) => (kept.column = columns?.[place]),
        () => void this.#columns.delete(identity),
      );
      const kept: Kept = { ready };
      this.#columns.set(identity, kept);
    });
    const waited = asked.map(([identity]) => this.#use(identity));
    for (const oldest of this.#columns.keys().take(Math.max(0, this.#columns.size - MAX_COLUMNS)))
      this.#columns.delete(oldest);
    await reading;
    const columns = await Promise.all(waited);
    return columns.every((column) => column !== undefined) ? columns : undefined;
  }

  async #use(identity: string): Promise<Column | undefined> {
    const kept = this.#columns.get(identity);
    if (kept && this.#columns.delete(identity)) this.#columns.set(identity, kept);
    return kept?.ready;
  }

  async #readMore(wanted: Wanted): Promise<(Column | undefined)[]> {
    const result = await wanted.reader.chunks(sql`SELECT id, ${wanted.columns} FROM ${recordsOf(wanted, this.#scope)}`);
    try {
      if (result.rowCount !== this.length) throw new Error('A column has other records than its market');
      const columns = emptyColumns(result, 1, this.length);
      await mapInSlices(chunksOf(result), (number) => {
        const chunk = result.getChunk(number);
        const rows = this.#rowsOf(vectorOf(chunk, ID, 2).words);
        columns.forEach((column, place) => column.take(chunk, 1 + place, rows));
      });
      return columns.map((column) => (isWhole(column) ? column : undefined));
    } finally {
      result.closeSync();
    }
  }

  #rowsOf(ids: Int32Array): Int32Array {
    const known = (this.#rowsById ??= new Pairs(this.length));
    for (let row = known.size; row < this.length; row++)
      known.numberOf(this.#ids[2 * row] ?? 0, this.#ids[2 * row + 1] ?? 0);
    const rows = new Int32Array(ids.length / 2);
    for (let at = 0; at < rows.length; at++) rows[at] = known.find(ids[2 * at] ?? 0, ids[2 * at + 1] ?? 0);
    if (rows.includes(-1)) throw new Error('A column has records that its market lacks');
    return rows;
  }

  /** Gives the columns after the fixed ones, of which the first is the unit. */
  async #fill(result: DuckDBMaterializedResult): Promise<Column[]> {
    const columns = emptyColumns(result, FIRST_TEXT, this.length);
    const ofKinds = columns.slice(0, 3) as [Column, Column, Column];
    const [texts, kinds] = [new Pairs(), new Pairs()];
    let first = 0;
    await mapInSlices(chunksOf(result), (number) => {
      const chunk = result.getChunk(number);
      const rows = this.everyRow.subarray(first, first + chunk.rowCount);
      this.#ids.set(vectorOf(chunk, ID, 2).words, 2 * first);
      this.days.set(vectorOf(chunk, DATE, 1).words, first);
      [this.money, this.weight, this.quantity].forEach((own, place) => own.take(chunk, FIRST_AMOUNT + place, first));
      columns.forEach((column, place) => column.take(chunk, FIRST_TEXT + place, rows));
      this.#sortIntoKinds(rows, ofKinds, texts, kinds);
      first += rows.length;
    });
    return columns.slice(2);
  }

  #sortIntoKinds(
    rows: Int32Array,
    [precisions, currencies, units]: [Column, Column, Column],
    texts: Pairs,
    kinds: Pairs,
  ): void {
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] ?? 0;
      const precision = precisions.codes[row] ?? 0;
      const unit = units.codes[row] ?? 0;
      const currency = currencies.codes[row] ?? 0;
      const money = this.money.signs[row] ?? 0;
      const weight = this.weight.signs[row] ?? 0;
      const quantity = this.quantity.signs[row] ?? 0;
      const kind = kinds.numberOf(texts.numberOf(unit, currency), precision * 64 + money * 16 + weight * 4 + quantity);
      this.kindOf[row] = kind;
      this.kinds[kind] ??= {
        precision: precisions.valueOf(precision) as DatePrecision,
        unit: quantity === UNSTATED ? null : (units.valueOf(unit) ?? UNKNOWN_UNIT),
        currency: currencies.valueOf(currency),
        hasMoney: money !== UNSTATED,
        hasWeight: weight !== UNSTATED,
        isPositive: { money: money === POSITIVE, weight: weight === POSITIVE, quantity: quantity === POSITIVE },
      };
    }
  }
}

import { AppError, message } from '../../contract/catalogue.ts';
import type { Field } from '../../contract/data/fields/index.ts';
import { nameIn, type FieldRef, type FieldUse } from '../../contract/trade/field-refs.ts';
import { COUNTRY_FIELDS, DIMENSIONS, FIELDS, isOneOf, type FieldName } from '../../contract/trade/fields.ts';
import { FORMULA_LIMITS } from '../../contract/trade/formulas.ts';
import {
  asText,
  compileFormula,
  MAX_SQL_LENGTH,
  mistake,
  OWN_UNITS,
  parseFormula,
  sumOfValue,
  unitText,
  valueOf,
  type Fields,
  type Measure,
  type Span,
  type Unit,
  type Value,
} from '../formula/index.ts';
import { resolveCountry } from '../import/index.ts';
import { conditionOf, fieldSql, groupingKey, visibleKey, type AddedField, type Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { isKept, unitOfColumns, valueOfColumns } from './column-values.ts';
import { costValue, hasCost, usdPer } from './costs.ts';
import { Entries, type Entry, type OwnField } from './entries.ts';
import type { FileColumn } from './file-columns.ts';
import type { Matched } from './lookup-rows.ts';
import { valueOfLookup } from './lookups.ts';
import { valueOfRules } from './rules.ts';

const UNITS: Partial<Record<FieldName, Unit>> = {
  valueUsd: { USD: 1 },
  value: { currency: 1 },
  weightKg: { kg: 1 },
  quantity: { unit: 1 },
  priceUsdPerKg: { USD: 1, kg: -1 },
};

const LANDED_PRICE = 'SUM([landedCost]) / SUM(IF([weightKg] > 0, [weightKg]))';

/** As a view shows it: a name merged and in its usual spelling, and a country as its code. */
function builtInValue(reader: Reader, name: FieldName): Value {
  if (FIELDS[name].type === 'number') return valueOf('number', sql`${fieldSql(name)}::DOUBLE`, UNITS[name]);
  const key = isOneOf(DIMENSIONS, name) ? visibleKey(reader, name, groupingKey(name)) : fieldSql(name);
  const value = valueOf(name === 'date' ? 'date' : 'text', sql`(${key})`);
  return isOneOf(COUNTRY_FIELDS, name) ? { ...value, written: (text) => resolveCountry(text) ?? text } : value;
}

function figureOf({ parts, from }: Measure, unitKeys: [string, Sql][]): AddedField['figure'] {
  const placeOf = (part: Value): number => parts.findIndex((own) => own.sql.text === part.sql.text);
  return {
    parts: parts.map((part) => part.sql),
    alike: unitKeys.flatMap(([name, key]) => (parts.some(({ unit }) => unit[name]) ? key : [])),
    from: (sums) => from((part) => sums[placeOf(part)] ?? sql`NULL`).sql,
  };
}

/** One caller's fields, built in, of files and their own, compiled for one reader as they are asked for. */
export class Catalogue implements Fields {
  readonly entries: Entries;
  readonly currency = sql.column('currency');
  readonly #reader: Reader;
  readonly #columns: FileColumn[];
  readonly #compiled = new Map<Entry, Value | Measure | AppError>();
  readonly #underWay: Entry[] = [];
  /** The units that differ from record to record, with what tells them apart. */
  readonly #unitKeys: [string, Sql][] = OWN_UNITS.map((name) => [name, sql.column(name)]);

  constructor(reader: Reader, columns: FileColumn[], own: OwnField[]) {
    this.entries = new Entries(columns, own);
    this.#reader = reader;
    this.#columns = columns;
  }

  usdPer(currency: string): Sql {
    return usdPer(this.#reader, currency);
  }

  /** With `span`, for a formula that names it there. */
  find(name: string, span?: Span): Value | Measure {
    const entry = this.entries.find(name);
    if (!entry) throw span ? mistake(span, 'formulaUnknownField', { name }) : new AppError('unknownField', { name });
    const compiled = this.#compile(entry);
    if (!(compiled instanceof AppError)) return compiled;
    const fault = compiled.code === 'fieldCircle' ? compiled : new AppError('fieldAtFault', { name: entry.name });
    throw span ? mistake(span, fault.code, fault.params) : fault;
  }

  /** A field that has a value in each record. */
  valueOf(name: string): Value {
    const field = this.find(name);
    if (field.type === 'measure') throw new AppError('fieldIsMeasure', { name });
    return field;
  }

  matched(name: string): Matched {
    const entry = this.entries.find(name);
    return { type: this.valueOf(name).type, builtIn: entry && 'builtIn' in entry ? entry.builtIn : undefined };
  }

  /** The reader, with the fields that a request uses. */
  readerWith(uses: [FieldRef, FieldUse][]): Reader {
    const fields = new Map(uses.map(([ref, use]) => [ref, this.#added(ref, use)]));
    const parts = [...fields.values()].flatMap(({ value, figure }) => value?.sql ?? figure?.parts ?? []);
    if (parts.reduce((length, { text }) => length + text.length, 0) > 2 * MAX_SQL_LENGTH)
      throw new AppError('fieldTooLarge');
    return this.#reader.with({ fields });
  }

  describe(entry: Entry): Field {
    const compiled = this.#compile(entry);
    const { name, kind } = entry;
    const shape =
      compiled instanceof AppError
        ? { type: 'text' as const, unit: '', fault: message(compiled.code, compiled.params) }
        : { type: compiled.type, unit: unitText(compiled.unit) };
    if ('own' in entry)
      return { name, kind, ...shape, definition: entry.own.definition, formerNames: entry.own.formerNames };
    if ('columns' in entry) {
      const [sameAs, ...others] = new Set(entry.columns.map((column) => (isKept(column) ? undefined : column.readAs)));
      return { name, kind, ...shape, ...(sameAs && others.length === 0 && { sameAs }) };
    }
    return { name, kind, ...shape, ...('cost' in entry && { absent: !hasCost(this.#columns, name) }) };
  }

  #added(ref: FieldRef, use: FieldUse): AddedField {
    const name = nameIn(ref);
    const field = use === 'figure' ? this.find(name) : this.valueOf(name);
    const { type } = field;
    if (use !== 'value' && type !== 'number' && type !== 'measure') throw new AppError('fieldIsNoNumber', { name });
    const unit = unitText(field.unit);
    if (field.type === 'measure') return { type, unit, figure: figureOf(field, this.#unitKeys) };
    const value = { sql: field.sql, asKey: (column: Sql) => asText({ type: field.type, sql: column }) };
    return { type, unit, value, figure: type === 'number' ? figureOf(sumOfValue(field), this.#unitKeys) : undefined };
  }

  #compile(entry: Entry): Value | Measure | AppError {
    const known = this.#compiled.get(entry);
    if (known) return known;
    const at = this.#underWay.indexOf(entry);
    const names = [...this.#underWay.slice(at), entry].map(({ name }) => name);
    if (at >= 0) return new AppError('fieldCircle', { names: names.join(' → ') });
    this.#underWay.push(entry);
    try {
      const compiled = this.#valueOfEntry(entry);
      if (compiled.type !== 'measure' && compiled.depth > FORMULA_LIMITS.depth) throw new AppError('fieldTooLarge');
      this.#compiled.set(entry, compiled);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      this.#compiled.set(entry, error);
    } finally {
      this.#underWay.pop();
    }
    return this.#compile(entry);
  }

  #valueOfColumns(columns: FileColumn[]): Value {
    const value = valueOfColumns(this.#reader, columns);
    if (value.type !== 'number') return value;
    const { unit, key } = unitOfColumns(this.#reader, columns, this.#columns);
    if (key) this.#unitKeys.push([unitText(unit), key]);
    return { ...value, unit };
  }

  #valueOfEntry(entry: Entry): Value | Measure {
    const reader = this.#reader;
    if ('builtIn' in entry) return builtInValue(reader, entry.builtIn);
    if ('columns' in entry) return this.#valueOfColumns(entry.columns);
    if ('cost' in entry)
      return entry.cost === 'landedUsdPerKg'
        ? compileFormula(parseFormula(LANDED_PRICE), this)
        : costValue(reader, this.#columns, entry.cost);

    const { own } = entry;
    const { definition } = own;
    if (definition.kind === 'formula') return compileFormula(parseFormula(definition.formula), this);
    if (definition.kind === 'lookup') {
      const rows = () => {
        if (!own.rows) throw new Error(`The rows of ${own.name} were not loaded`);
        return own.rows;
      };
      return valueOfLookup(reader, definition, rows, this.matched(definition.on), this.valueOf(definition.on));
    }
    let [depth, load] = [0, 1];
    const inline = (ref: FieldRef) => {
      const value = this.valueOf(nameIn(ref));
      depth = Math.max(depth, value.depth + 4);
      load = Math.max(load, value.load);
      return { type: value.type, value: value.sql, key: asText(value) };
    };
    return { ...valueOfRules(definition.rules, (filter) => conditionOf(reader, filter, inline)), depth, load };
  }
}

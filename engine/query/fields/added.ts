import { hash } from 'node:crypto';
import { AppError } from '../../../contract/catalogue.ts';
import { nameIn, type FieldRef } from '../../../contract/trade/field-refs.ts';
import type { ValueType } from '../../../contract/trade/formulas.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { KEYWORD_TEXT } from './keyword-pattern.ts';

/** A field that a request names by reference, compiled. `heldRecords` has it as further columns: see `addedColumn`. */
export interface AddedField {
  type: ValueType | 'measure';
  unit: string;
  /** Over a record's columns. A measure has none. */
  value?: { sql: Sql; asKey: (value: Sql) => Sql };
  /** Of a measure, or the sum of a number. */
  figure?: {
    parts: Sql[];
    /** Columns that must agree among the records, as the currency must where declared values are added. */
    alike: Sql[];
    from(sums: Sql[]): Sql;
  };
}
export type AddedFields = ReadonlyMap<FieldRef, AddedField>;

/** `KEYWORD_TEXT` in lower case, for a field's value. It is a column, so that it is lowered once for a hundred rules. */
export const LOWER_GOODS = sql.column('lower_goods');

type Part = 'value' | 'key' | number;

/** Its value, that as text, or one of its figure's parts. No roll-up has these, so none is chosen. */
export const addedColumn = (ref: FieldRef, part: Part): Sql =>
  sql.column(`field_${hash('sha256', ref).slice(0, 16)}_${part}`);

export function addedField(fields: AddedFields, ref: FieldRef): AddedField {
  const field = fields.get(ref);
  if (!field) throw new AppError('unknownField', { name: nameIn(ref) });
  return field;
}

/**
 * DuckDB works out only those that a statement reads. It would move a filter on one into the scan, and work the field out
 * there for whole row groups, and again afterwards. So those that are `filtered` stand in an `unnest`, which it cannot pass.
 */
export function withAddedFields(records: Sql, fields: AddedFields, filtered: FieldRef[]): Sql {
  if (fields.size === 0) return records;
  const named = (value: Sql, ref: FieldRef, part: Part): Sql => sql`${value} AS ${addedColumn(ref, part)}`;
  const values = [...fields].flatMap(([ref, { value, figure }]) => {
    if (!value) return figure?.parts.map((part, place) => named(part, ref, place)) ?? [];
    return named(filtered.includes(ref) ? sql`unnest([${value.sql}])` : value.sql, ref, 'value');
  });
  const keys = [...fields].flatMap(([ref, { value }]) => {
    const column = addedColumn(ref, 'value');
    return value ? [named(value.asKey(column), ref, 'key'), named(column, ref, 0)] : [];
  });
  const searches = values.some((value) => value.needs('column').includes(LOWER_GOODS.text));
  const from = searches ? sql`(SELECT *, lower(${KEYWORD_TEXT}) AS ${LOWER_GOODS} FROM ${records})` : records;
  return sql`(SELECT ${[sql`*`, ...keys]} FROM (SELECT ${[sql`*`, ...values]} FROM ${from}))`;
}

/** A record's cell: a number as it is, and anything else as text. */
export const addedCell = (ref: FieldRef, { type }: AddedField): Sql =>
  addedColumn(ref, type === 'number' ? 'value' : 'key');

import type { ValueType } from '../../contract/trade/formulas.ts';
import { sql, type Sql } from '../sql/index.ts';
import type { Unit } from './units.ts';

/** A typed expression over one record. A number is a DOUBLE, and a date its text, `YYYY-MM-DD`. Empty is NULL. */
export interface Value {
  type: ValueType;
  unit: Unit;
  sql: Sql;
  /** How deeply it nests, through every field that it uses. */
  depth: number;
  /** About how many texts of a record long it can be. */
  width: number;
  /** The widths of all its steps, which DuckDB holds in memory at once. */
  load: number;
  /** A text that it is compared with, as it would write that itself: a country's name as its code. */
  written?: (text: string) => string;
}

export const valueOf = (type: ValueType, fragment: Sql, unit: Unit = {}): Value => ({
  type,
  unit,
  sql: fragment,
  depth: 0,
  width: 1,
  load: 1,
});

/** Up to this length, writing an expression twice is quicker than a lambda, and cannot snowball. */
const SHORT = 120;

/** Works `value` out once, however often `body` names it. DuckDB allows no subquery in `body`. */
export function once(value: Sql, body: (it: Sql) => Sql): Sql {
  return value.text.length <= SHORT ? body(value) : sql`list_transform([${value}], lambda it: ${body(sql`it`)})[1]`;
}

/** As `once`, for two values of one type. */
export function onceEach(left: Sql, right: Sql, body: (left: Sql, right: Sql) => Sql): Sql {
  if (Math.max(left.text.length, right.text.length) <= SHORT) return body(left, right);
  return sql`list_transform([[${left}, ${right}]], lambda it: ${body(sql`it[1]`, sql`it[2]`)})[1]`;
}

export const filled = (text: Sql): Sql => once(text, (it) => sql`(CASE WHEN ${it} <> '' THEN ${it} END)`);

export const finite = (number: Sql): Sql => once(number, (it) => sql`(CASE WHEN abs(${it}) < 1e300 THEN ${it} END)`);

/** Fifteen digits hide the noise of binary fractions, and adding 0 the sign of a zero. */
export const numberAsText = (number: Sql): Sql => sql`printf('%.15g', ${number} + 0)`;

export function asText({ type, sql: fragment }: Pick<Value, 'type' | 'sql'>): Sql {
  if (type === 'number') return numberAsText(fragment);
  return type === 'boolean' ? sql`upper((${fragment})::VARCHAR)` : fragment;
}

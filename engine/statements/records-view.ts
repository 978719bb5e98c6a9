import { columnsOfRecords } from '../../contract/analysis/statements/index.ts';
import { refTo } from '../../contract/trade/field-refs.ts';
import { DIMENSIONS, FIELD_NAMES, FIELDS, isOneOf, type FieldName } from '../../contract/trade/fields.ts';
import type { Catalogue } from '../fields/index.ts';
import { fieldSql, groupingKey, heldRecords, namesTable, visibleKey, type Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';

/** Names are joined, grouped, so that DuckDB drops the joins whose column a statement does not read. */
function builtInColumn(reader: Reader, name: FieldName): { value: Sql; join?: Sql } {
  const { type } = FIELDS[name];
  if (name === 'date' || !isOneOf(DIMENSIONS, name)) return { value: fieldSql(name) };
  const key = groupingKey(name);
  if (type !== 'company' && type !== 'place') return { value: visibleKey(reader, name, key) };
  return {
    value: sql`of_${name}.known_name`,
    join: sql`LEFT JOIN (SELECT key AS known_key, min(name) AS known_name FROM ${namesTable(reader)}
      WHERE kind = '${type}' GROUP BY key) AS of_${name} ON of_${name}.known_key = ${key}`,
  };
}

/** Every record, with rates, merges and all fields applied, under the fields' names. */
export function recordsView(catalogue: Catalogue): Sql {
  const fields = columnsOfRecords(catalogue.entries.all.map((entry) => catalogue.describe(entry)));
  const added = fields.flatMap(({ field: { name } }) => (isOneOf(FIELD_NAMES, name) ? [] : refTo(name)));
  const reader = catalogue.readerWith(added.map((ref) => [ref, 'value']));
  const columns = fields.map(({ column, field: { name } }) => ({
    column,
    ...(isOneOf(FIELD_NAMES, name) ? builtInColumn(reader, name) : { value: fieldSql(refTo(name)) }),
  }));
  return sql`SELECT ${columns.map(({ value, column }) => sql`${value} AS ${sql.quoted(column)}`)}
    FROM ${heldRecords(reader)} AS record ${sql.join(
      columns.flatMap(({ join }) => join ?? []),
      ' ',
    )}`;
}

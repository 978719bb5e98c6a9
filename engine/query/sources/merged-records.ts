import { COUNTRY_COLUMNS, FIELDS, type Dimension } from '../../../contract/trade/fields.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { NAME_COLUMNS, type MergedNames } from '../../store/index.ts';
import type { Reader } from '../gate/reader.ts';
import { ofSide } from '../fields/dimensions.ts';

/** Which of a merged name's keys counts: its own company's, or its topmost parent's. */
export type MergeLevel = 'own' | 'top';

export const KEYED_KINDS = ['company', 'place'] as const;

/** The name keys that count under another. */
export const movedKeysSql = (merged: MergedNames): Sql =>
  sql.rows(
    KEYED_KINDS.flatMap((kind) => merged[kind].moved().map((one) => ({ kind, ...one }))),
    { kind: 'VARCHAR', key: 'BIGINT', own: 'BIGINT', top: 'BIGINT' },
  );

/** The columns of a segment that the reader's merges can change. In `heldRecords`, each has a twin: `declared_<column>`. */
export function mergedColumns({ merged }: Reader, present?: string[]): string[] {
  const names = Object.entries(NAME_COLUMNS).flatMap(([name, kind]) => (merged[kind].isEmpty ? [] : `${name}_key`));
  return [...names, ...(merged.country.isEmpty ? [] : COUNTRY_COLUMNS)].filter(
    (name) => present?.includes(name) ?? true,
  );
}

/** The rows with merged keys. `present` are their columns, if not all. */
export function withMergedKeys(reader: Reader, rows: Sql, level: MergeLevel, present?: string[]): Sql {
  const columns = mergedColumns(reader, present);
  if (columns.length === 0) return rows;
  const moved = reader.table({ name: 'merges', travels: true }, '', ({ merged }) => movedKeysSql(merged));
  const names = Object.entries(NAME_COLUMNS)
    .filter(([name]) => columns.includes(`${name}_key`))
    .map(([name, kind]) => ({ name: sql.id(name), kind }));
  // Grouped, so that DuckDB knows each key to be there once, and drops the joins whose column nobody reads.
  const joins = names.map(
    ({
      name,
      kind,
    }) => sql`LEFT JOIN (SELECT key, min(${level}) AS target FROM ${moved} WHERE kind = '${kind}' GROUP BY key)
      AS merged_${name} ON merged_${name}.key = held.${name}_key`,
  );
  const countries = reader.merged.country
    .moved()
    .map(({ key, top }) => sql`WHEN ${sql.text(key)} THEN ${sql.text(top)}`);
  const replaced = [
    ...names.map(({ name }) => sql`coalesce(merged_${name}.target, held.${name}_key) AS ${name}_key`),
    ...COUNTRY_COLUMNS.filter((field) => countries.length > 0 && columns.includes(field)).map(
      (field) => sql`CASE held.${field} ${sql.join(countries, ' ')} ELSE held.${field} END AS ${field}`,
    ),
  ];
  return sql`(SELECT held.* ${replaced.length > 0 ? sql`REPLACE (${replaced})` : ''},
    ${columns.map(sql.id).map((column) => sql`held.${column} AS declared_${column}`)}
    FROM ${rows} AS held ${sql.join(joins, ' ')})`;
}

/** Takes the merges out of such rows again. */
export function withDeclaredKeys(reader: Reader, rows: Sql, present?: string[]): Sql {
  const restored = mergedColumns(reader, present).map((name) => sql`declared_${sql.id(name)} AS ${sql.id(name)}`);
  return restored.length > 0 ? sql`(SELECT * REPLACE (${restored}) FROM ${rows})` : rows;
}

/** Over such rows: the key of a company or place as it was imported. */
export function declaredKey(reader: Reader, field: Dimension): Sql {
  const declared = (key: string): Sql => sql.column(mergedColumns(reader).includes(key) ? `declared_${key}` : key);
  return field === 'trader' || field === 'counterparty'
    ? ofSide(field, declared)
    : declared(`${FIELDS[field].column ?? ''}_key`);
}

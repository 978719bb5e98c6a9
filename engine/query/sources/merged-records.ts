import { COUNTRY_FIELDS } from '../../../contract/trade/fields.ts';
import { NAME_COLUMNS, type MergedNames } from '../../store/index.ts';
import type { Parameters } from '../fields/parameters.ts';

/** Which of a merged name's keys counts: its own company's, or its topmost parent's. */
export type MergeLevel = 'own' | 'top';

/** The columns of a segment that the merges can change. */
export function mergedColumns(merged: MergedNames): string[] {
  const names = Object.entries(NAME_COLUMNS).flatMap(([name, kind]) => (merged[kind].isEmpty ? [] : `${name}_key`));
  return [...names, ...(merged.country.isEmpty ? [] : COUNTRY_FIELDS)];
}

interface Merging {
  merged: MergedNames;
  level: MergeLevel;
  /** The lookup table of moved keys. */
  table: string;
  parameters: Parameters;
  /** The columns that the records have, if not all. */
  present?: string[];
}

/** The records with merged keys. What each changed column held is kept as `declared_<column>`. */
export function withMergedKeys(records: string, { merged, level, table, parameters, present }: Merging): string {
  const columns = mergedColumns(merged).filter((column) => present?.includes(column) ?? true);
  if (columns.length === 0) return records;
  const names = Object.entries(NAME_COLUMNS).filter(([name]) => columns.includes(`${name}_key`));
  // Grouped, so that DuckDB knows each key to be there once, and drops the joins whose column nobody reads.
  const joins = names.map(
    ([name, kind]) => `LEFT JOIN (SELECT key, min(${level}) AS target FROM ${table} WHERE kind = '${kind}' GROUP BY key)
      AS merged_${name} ON merged_${name}.key = held.${name}_key`,
  );
  const countries = merged.country
    .moved()
    .map(({ key, top }) => `WHEN ${parameters.text(key)} THEN ${parameters.text(top)}`);
  const replaced = [
    ...names.map(([name]) => `coalesce(merged_${name}.target, held.${name}_key) AS ${name}_key`),
    ...COUNTRY_FIELDS.filter((field) => countries.length > 0 && columns.includes(field)).map(
      (field) => `CASE held.${field} ${countries.join(' ')} ELSE held.${field} END AS ${field}`,
    ),
  ];
  return `(SELECT held.* ${replaced.length > 0 ? `REPLACE (${replaced.join(', ')})` : ''},
    ${columns.map((column) => `held.${column} AS declared_${column}`).join(', ')}
    FROM ${records} AS held ${joins.join(' ')})`;
}

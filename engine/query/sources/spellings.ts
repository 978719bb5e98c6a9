import { NAME_COLUMNS, type MergedNames } from '../../store/index.ts';
import type { Parameters } from '../fields/parameters.ts';

const KINDS = ['company', 'place'] as const;

/** The rows that a segment's file of names has, for any records: `kind`, `key`, `spelling` and `records`. */
export function spellingsSql(records: string): string {
  const columns = Object.keys(NAME_COLUMNS).flatMap((name) => [name, `${name}_key`]);
  const roles = Object.entries(NAME_COLUMNS).map(
    ([name, kind]) => `SELECT '${kind}' AS kind, ${name}_key AS key, ${name} AS spelling, records FROM named`,
  );
  return `WITH named AS MATERIALIZED (SELECT ${columns.join(', ')}, count(*) AS records FROM ${records} GROUP BY ALL)
    SELECT kind, key, spelling, sum(records) AS records FROM (${roles.join(' UNION ALL ')}) WHERE key IS NOT NULL GROUP BY ALL`;
}

/** The name keys that count under another. Keys travel as text, since JSON would round them. */
export function movedKeysSql(merged: MergedNames, parameters: Parameters): string {
  const moved = KINDS.flatMap((kind) => merged[kind].moved().map((one) => ({ kind, ...one })));
  return `SELECT unnest(from_json(${parameters.text(JSON.stringify(moved))},
    '[{"kind": "VARCHAR", "key": "BIGINT", "own": "BIGINT", "top": "BIGINT"}]'), recursive := true)`;
}

/** Each name key's chosen spelling, else its most frequent. `aliases` holds those of the keys that count under it. */
export function dictionarySql(spellings: string, merged: MergedNames, parameters: Parameters): string {
  const chosen = KINDS.flatMap((kind) => [...merged[kind].names].map(([key, spelling]) => ({ kind, key, spelling })));
  return `WITH spellings AS (
      SELECT kind, key, spelling, sum(records) AS records FROM ${spellings} GROUP BY ALL
      UNION ALL BY NAME
      SELECT unnest(from_json(${parameters.text(JSON.stringify(chosen))},
        '[{"kind": "VARCHAR", "key": "BIGINT", "spelling": "VARCHAR"}]'), recursive := true)),
    usual AS MATERIALIZED (
      SELECT kind, key, spelling, regexp_replace(lower(strip_accents(spelling)), '[^\\pL\\pN]', '', 'g') AS search
      FROM spellings
      QUALIFY row_number() OVER (PARTITION BY kind, key ORDER BY records DESC NULLS FIRST, spelling) = 1),
    others AS (
      SELECT kind, target AS key, string_agg(search, ' ' ORDER BY search) AS aliases
      FROM (SELECT kind, key, unnest(list_distinct([own, top])) AS target FROM (${movedKeysSql(merged, parameters)}))
      JOIN usual USING (kind, key) GROUP BY ALL)
    SELECT kind, key, spelling AS name, search, aliases FROM usual LEFT JOIN others USING (kind, key)`;
}

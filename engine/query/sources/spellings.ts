import { isOneOf, TIME_DIMENSIONS } from '../../../contract/trade/fields.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { keyOfCodeSql, NAME_COLUMNS, segmentsSql, type MergedNames } from '../../store/index.ts';
import { nameKindOf } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { declaredRecords } from './held-records.ts';
import { KEYED_KINDS, movedKeysSql } from './merged-records.ts';
import type { Grouping } from '../../../contract/trade/field-refs.ts';

/** The rows that a segment's file of names has, for the held records: `kind`, `key`, `spelling` and `records`. */
export const spellingsTable = (reader: Reader): Sql =>
  reader.table({ name: 'spellings' }, '', (own) => {
    const names = Object.entries(NAME_COLUMNS).map(([name, kind]) => ({ name: sql.id(name), kind }));
    const roles = names.map(
      ({ name, kind }) => sql`SELECT '${kind}' AS kind, ${name}_key AS key, ${name} AS spelling, records FROM named`,
    );
    return sql`WITH named AS MATERIALIZED (
        SELECT ${names.map(({ name }) => sql`${name}, ${name}_key`)}, count(*) AS records FROM ${declaredRecords(own)} GROUP BY ALL)
      SELECT kind, key, spelling, sum(records) AS records FROM (${sql.join(roles, ' UNION ALL ')}) WHERE key IS NOT NULL GROUP BY ALL`;
  });

/** What is left of a name to search by. */
export const foldedSql = (text: Sql): Sql => sql`regexp_replace(lower(strip_accents(${text})), '[^\\pL\\pN]', '', 'g')`;

function dictionarySql(spellings: Sql, merged: MergedNames): Sql {
  const chosen = KEYED_KINDS.flatMap((kind) =>
    [...merged[kind].names].map(([key, spelling]) => ({ kind, key, spelling })),
  );
  return sql`WITH spellings AS (
      SELECT kind, key, spelling, sum(records) AS records FROM ${spellings} GROUP BY ALL
      UNION ALL BY NAME ${sql.rows(chosen, { kind: 'VARCHAR', key: 'BIGINT', spelling: 'VARCHAR' })}),
    usual AS MATERIALIZED (
      SELECT kind, key, spelling, ${foldedSql(sql`spelling`)} AS search FROM spellings
      QUALIFY row_number() OVER (PARTITION BY kind, key ORDER BY records DESC NULLS FIRST, spelling) = 1),
    others AS (
      SELECT kind, target AS key, string_agg(search, ' ' ORDER BY search) AS aliases
      FROM (SELECT kind, key, unnest(list_distinct([own, top])) AS target FROM (${movedKeysSql(merged)}))
      JOIN usual USING (kind, key) GROUP BY ALL)
    SELECT kind, key, spelling AS name, search, aliases FROM usual LEFT JOIN others USING (kind, key)`;
}

/**
 * Each name key's chosen spelling, else its most frequent. `aliases` holds those of the keys that count under it. It is
 * the caller's own, so that no spelling comes from a record that they do not hold.
 */
export function namesTable(reader: Reader): Sql {
  const { snapshot, entitlement } = reader;
  const isCounted = entitlement.all && snapshot.segments.length > 0;
  return (isCounted ? reader.with({ merges: snapshot.merges }) : reader).table({ name: 'names' }, '', (own) =>
    dictionarySql(isCounted ? segmentsSql(snapshot, snapshot.segments, 'names') : spellingsTable(own), own.merged),
  );
}

/** Turns a grouping key into the key that callers see. `key` must name its table, since that of names has a `key` too. */
export function visibleKey(reader: Reader, dimension: Grouping, key: Sql): Sql {
  const kind = nameKindOf(dimension);
  // A key has one name. Without the aggregate, DuckDB would hash the whole dictionary to find a few.
  if (kind)
    return sql`(SELECT min(name) FROM ${namesTable(reader)} AS known WHERE known.kind = '${kind}' AND known.key = ${key})`;
  return isOneOf(TIME_DIMENSIONS, dimension) ? keyOfCodeSql(key) : sql`${key}::VARCHAR`;
}

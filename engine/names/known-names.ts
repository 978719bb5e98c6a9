import type { Trace } from '../../contract/data/names/index.ts';
import { COUNTRY_COLUMNS, PLACE_FIELDS } from '../../contract/trade/fields.ts';
import type { NameKind } from '../../contract/trade/merges.ts';
import { declaredRecords, groupingKey, suggest, type Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { dateTextSql, mergeKey, segmentsSql } from '../store/index.ts';
import { isKnownCountry } from './countries.ts';
import type { KnownName } from './match-names.ts';

/** Where each kind's names stand in a record, and the country that a name in that place belongs to. */
const ROLES: Record<NameKind, [key: Sql, country: Sql][]> = {
  company: [
    [sql`importer_key`, sql`CASE flow WHEN 'import' THEN reporter ELSE partner END`],
    [sql`exporter_key`, sql`CASE flow WHEN 'import' THEN partner ELSE reporter END`],
    [sql`manufacturer_key`, sql`CASE flow WHEN 'import' THEN partner ELSE reporter END`],
  ],
  place: PLACE_FIELDS.map((field) => [groupingKey(field), sql.id(field === 'foreignPort' ? 'partner' : 'reporter')]),
  country: COUNTRY_COLUMNS.map((field) => [sql.id(field), sql`NULL::VARCHAR`]),
};

const TRACED = 3;

/** Every name of a kind in the workspace, as imported. Only for those who may see all of it. */
export async function readKnownNames(reader: Reader, kind: NameKind): Promise<KnownName[]> {
  const { segments, placeholders } = reader.snapshot;
  if (segments.length === 0) return [];
  const counts =
    kind === 'country'
      ? sql`SELECT key, key AS spelling, count(*) AS records
         FROM (SELECT unnest([${COUNTRY_COLUMNS}]) AS key FROM ${declaredRecords(reader)}) WHERE key IS NOT NULL GROUP BY ALL`
      : sql`SELECT key, spelling, sum(records) AS records
         FROM ${segmentsSql(reader.snapshot, segments, 'names')} WHERE kind = '${kind}' GROUP BY ALL`;
  // As JSON in a few parts, which is parsed many times faster than rows of lists are converted.
  const parts = await reader.rows<{ names: string }>(
    sql`SELECT to_json(list({key: key::VARCHAR, spellings: spellings, records: records} ORDER BY key))::VARCHAR AS names FROM (
       SELECT key, list(spelling ORDER BY records DESC, spelling) AS spellings, sum(records)::BIGINT AS records
       FROM (${counts}) GROUP BY key)
     GROUP BY hash(key) % 16 ORDER BY hash(key) % 16`,
  );
  const unnamed = new Set(kind === 'company' ? placeholders.map((name) => mergeKey(kind, name)) : []);
  return parts.flatMap(({ names }) => JSON.parse(names) as KnownName[]).filter(({ key }) => !unnamed.has(key));
}

const mentions = (reader: Reader, kind: NameKind, keys: string[]): Sql => {
  const wanted = sql.list(keys, kind === 'country' ? 'VARCHAR' : 'BIGINT');
  const roles = ROLES[kind].map(
    ([
      key,
      country,
    ]) => sql`SELECT id, ${key}::VARCHAR AS key, ${country} AS country, coalesce(product, left(hs, 4)) AS goods,
      ${dateTextSql()} AS period FROM ${declaredRecords(reader)} WHERE ${key} IN ${wanted}`,
  );
  return sql`(${sql.join(roles, ' UNION ALL ')})`;
};

/** By key: the count, usual countries and goods of its own records, and their dates. A key without records is left out. */
export async function traceNames(reader: Reader, kind: NameKind, keys: string[]): Promise<Map<string, Trace>> {
  if (keys.length === 0) return new Map();
  const usual = (
    column: 'country' | 'goods',
  ): Sql => sql`coalesce(list_transform(list_sort(list_transform(map_entries(histogram(${column})),
    lambda entry: {rarity: -entry.value::BIGINT, name: entry.key}))[:${TRACED}], lambda entry: entry.name), [])`;
  const rows = await reader.rows<Trace & { key: string }>(
    sql`SELECT key, count(DISTINCT id)::DOUBLE AS records, ${usual('country')} AS countries, ${usual('goods')} AS goods, min(period) AS firstSeen, max(period) AS lastSeen
     FROM ${mentions(reader, kind, keys)} GROUP BY key`,
  );
  return new Map(rows.map(({ key, ...trace }) => [key, trace]));
}

const MAX_COUNTRIES = 2000;

/** The names that views show and that contain the text, with subsidiaries under their own. */
export async function searchNames(
  reader: Reader,
  { kind, text, limit }: { kind: NameKind; text: string; limit: number },
): Promise<{ name: string; records: number }[]> {
  const found = await suggest(reader, {
    filter: { subsidiaries: 'apart' },
    text,
    fields: [...{ company: ['company'] as const, place: PLACE_FIELDS, country: COUNTRY_COLUMNS }[kind]],
    limitPerField: kind === 'country' ? MAX_COUNTRIES : limit,
  });
  return (
    [...Map.groupBy(found, ({ key }) => key)]
      .filter(([name]) => kind !== 'country' || !isKnownCountry(name))
      .map(([name, roles]) => ({ name, records: roles.reduce((sum, { records }) => sum + records, 0) }))
      // Several fields' lists were joined. That of companies is one, and has its best matches first.
      .sort((a, b) => (kind === 'company' ? 0 : b.records - a.records))
      .slice(0, limit)
  );
}

import type { Trace } from '../../contract/data/names/index.ts';
import { COUNTRY_FIELDS, PLACE_FIELDS } from '../../contract/trade/fields.ts';
import type { NameKind } from '../../contract/trade/merges.ts';
import { groupingKey, suggest, type Reader } from '../query/index.ts';
import { dateTextSql, mergeKey, readParquetSql, segmentFile } from '../store/index.ts';
import { isKnownCountry } from './countries.ts';
import type { KnownName } from './match-names.ts';

/** Where each kind's names stand in a record, and the country that a name in that place belongs to. */
const ROLES: Record<NameKind, [key: string, country: string][]> = {
  company: [
    ['importer_key', `CASE flow WHEN 'import' THEN reporter ELSE partner END`],
    ['exporter_key', `CASE flow WHEN 'import' THEN partner ELSE reporter END`],
    ['manufacturer_key', `CASE flow WHEN 'import' THEN partner ELSE reporter END`],
  ],
  place: PLACE_FIELDS.map((field) => [groupingKey(field), field === 'foreignPort' ? 'partner' : 'reporter']),
  country: COUNTRY_FIELDS.map((field) => [field, 'NULL::VARCHAR']),
};

const TRACED = 3;

/** Every name of a kind in the workspace, as imported. Only for those who may see all of it. */
export async function readKnownNames(reader: Reader, kind: NameKind): Promise<KnownName[]> {
  const { dir, segments, placeholders } = reader.snapshot;
  if (segments.length === 0) return [];
  const counts =
    kind === 'country'
      ? `SELECT key, key AS spelling, count(*) AS records
         FROM (SELECT unnest([${COUNTRY_FIELDS.join(', ')}]) AS key FROM ${reader.declared()}) WHERE key IS NOT NULL GROUP BY ALL`
      : `SELECT key, spelling, sum(records) AS records
         FROM ${readParquetSql(segments.map(({ id }) => segmentFile(dir, id, 'names')))} WHERE kind = '${kind}' GROUP BY ALL`;
  // As JSON in a few parts, which is parsed many times faster than rows of lists are converted.
  const parts = await reader.rows<{ names: string }>(
    `SELECT to_json(list({key: key::VARCHAR, spellings: spellings, records: records} ORDER BY key))::VARCHAR AS names FROM (
       SELECT key, list(spelling ORDER BY records DESC, spelling) AS spellings, sum(records)::BIGINT AS records
       FROM (${counts}) GROUP BY key)
     GROUP BY hash(key) % 16 ORDER BY hash(key) % 16`,
  );
  const unnamed = new Set(kind === 'company' ? placeholders.map((name) => mergeKey(kind, name)) : []);
  return parts.flatMap(({ names }) => JSON.parse(names) as KnownName[]).filter(({ key }) => !unnamed.has(key));
}

const mentions = (reader: Reader, kind: NameKind, keys: string[]): string => {
  const wanted = `SELECT unnest(from_json(${reader.parameters.text(JSON.stringify(keys))}, '["${kind === 'country' ? 'VARCHAR' : 'BIGINT'}"]'))`;
  const roles = ROLES[kind].map(
    ([
      key,
      country,
    ]) => `SELECT id, ${key}::VARCHAR AS key, ${country} AS country, coalesce(product, left(hs, 4)) AS goods,
      ${dateTextSql()} AS period FROM ${reader.declared()} WHERE ${key} IN (${wanted})`,
  );
  return `(${roles.join(' UNION ALL ')})`;
};

/** By key: the count, usual countries and goods of its own records, and their dates. A key without records is left out. */
export async function traceNames(reader: Reader, kind: NameKind, keys: string[]): Promise<Map<string, Trace>> {
  if (keys.length === 0) return new Map();
  const usual = (
    column: string,
  ): string => `coalesce(list_transform(list_sort(list_transform(map_entries(histogram(${column})),
    lambda entry: {rarity: -entry.value::BIGINT, name: entry.key}))[:${TRACED}], lambda entry: entry.name), [])`;
  const rows = await reader.rows<Trace & { key: string }>(
    `SELECT key, count(DISTINCT id)::DOUBLE AS records, ${usual('country')} AS countries, ${usual('goods')} AS goods, min(period) AS firstSeen, max(period) AS lastSeen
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
    fields: [...{ company: ['company'] as const, place: PLACE_FIELDS, country: COUNTRY_FIELDS }[kind]],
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

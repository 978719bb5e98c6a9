import { LOCALES } from '../../../contract/core/messages.ts';
import type { Suggestion } from '../../../contract/analysis/views/index.ts';
import {
  COUNTRY_FIELDS,
  FLOWS,
  GROUP_FIELDS,
  isOneOf,
  TRANSPORTS,
  type GroupField,
} from '../../../contract/trade/fields.ts';
import { keyLabel } from '../../../contract/trade/labels.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { sql, TRUE, type Sql } from '../../sql/index.ts';
import { nameKey, segmentsSql, type Segment } from '../../store/index.ts';
import { groupingKey, nameKindOf } from '../fields/dimensions.ts';
import { liesWithin } from '../fields/pruning.ts';
import { withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { conditionOf, heldRecords, heldRecordsIn } from '../sources/held-records.ts';
import { countrySql } from '../sources/lookup-tables.ts';
import { isPlain, segmentsFor } from '../sources/segments.ts';
import { foldedSql, namesTable, visibleKey } from '../sources/spellings.ts';
import { summedRows } from '../sources/summed-rows.ts';
import { GOODS_LABEL, goodsLabel } from '../totals/measures.ts';
import { withNamedCodes } from './named-codes.ts';
import type { FilterSubject } from '../../../contract/trade/field-refs.ts';
import { suggestGroups } from './group-suggestions.ts';
import { withoutFields } from '../../../contract/analysis/indicators/reach.ts';
import { END_FIELDS } from '../../../contract/trade/sides.ts';

export interface SuggestRequest {
  filter: Filter;
  text: string;
  fields: FilterSubject[];
  limitPerField: number;
  byName?: 'held' | 'all';
}

type ValueSubject = Exclude<FilterSubject, GroupField>;

const isHs = (field: FilterSubject): boolean => field.startsWith('hs');
const isCode = (text: string): boolean => /^[\d.\s]+$/.test(text);

const ROLES = ['importer_key', 'exporter_key', 'manufacturer_key'] as const;

/** The segments of which every record is held, and passes. */
function wholeSegments(reader: Reader, filter: Filter): Segment[] {
  const { include, exclude, ...rest } = withoutTime(filter);
  const others = { ...rest, include: { ...include, dataset: [] }, exclude: { ...exclude, dataset: [] } };
  if (isPlain(reader) || !reader.entitlement.all || conditionOf(reader, others) !== TRUE) return [];
  return reader.snapshot.segments.filter((segment) => liesWithin(segment, [filter]));
}

/**
 * Rows of `key` and `records` for the companies of the table `matching`. A segment that the selection holds whole has
 * counted them already, though not under merged names, of which one record may have two.
 */
function companyCountsSql(reader: Reader, filter: Filter, hasMerged: boolean): Sql {
  const { snapshot } = reader;
  const counted = hasMerged ? [] : wholeSegments(reader, filter).filter(({ hasRollUps }) => hasRollUps);
  const others = segmentsFor(reader, [filter]).filter((segment) => !counted.includes(segment));
  const matches = ROLES.map((role) => sql`${role} IN (SELECT key FROM matching)`);
  const fromRecords = sql`SELECT unnest(list_distinct([${ROLES}])) AS key, 1 AS records
    FROM ${heldRecordsIn(reader, others, [filter])}
    WHERE ${sql.join(matches, ' OR ')}`;
  if (counted.length === 0) return fromRecords;
  const unnamed = snapshot.placeholders.flatMap((name) => nameKey(name) ?? []);
  return sql`SELECT key, once AS records FROM ${segmentsSql(snapshot, counted, 'names')}
    WHERE kind = 'company' AND key IN (SELECT key FROM matching)
      ${unnamed.length > 0 ? sql`AND key NOT IN (${unnamed})` : ''}
    ${others.length > 0 ? sql`UNION ALL ${fromRecords}` : ''}`;
}

/** The dictionary of all names only narrows the search. A name shows if the selection has it, with its count there. */
async function namesSql(reader: Reader, field: ValueSubject, filter: Filter, typed: Sql): Promise<Sql | undefined> {
  const matching = sql`SELECT key, name, search, aliases FROM ${namesTable(reader)}
    WHERE kind = ${sql.literal(nameKindOf(field) ?? '')} AND (contains(search, ${typed}) OR contains(aliases, ${typed}))`;
  const [match] = await reader.rows<{ isMerged: boolean | null }>(
    sql`SELECT bool_or(aliases IS NOT NULL) AS isMerged FROM (${matching})`,
  );
  if (!match || match.isMerged === null) return undefined;
  const counts =
    field === 'company' || field === 'hsExact'
      ? companyCountsSql(reader, filter, match.isMerged)
      : sql`SELECT ${groupingKey(field)} AS key, records FROM ${summedRows(reader, [groupingKey(field)], filter)}`;
  return sql`WITH matching AS MATERIALIZED (${matching})
    SELECT name AS key, NULL AS label, sum(records) AS records, search, aliases
    FROM (${counts}) JOIN matching USING (key) GROUP BY matching.key, name, search, aliases`;
}

/** Rows of `key`, `label` and `records`: at least those values of the selection that can match. */
function valuesSql(reader: Reader, field: ValueSubject, filter: Filter, text: string, typed: Sql): Sql {
  // While few digits are typed, the headings under them say more than single tariff lines.
  const level = field === 'hs' && /^\d{0,4}$/.test(text.trim()) ? 'hs4' : field;
  const dimension = level === 'hsExact' || level === 'company' ? 'hs' : level;
  const key = groupingKey(dimension);
  const shown = (grouped: Sql): Sql =>
    sql`SELECT ${visibleKey(reader, dimension, sql`grouped`)} AS key, label, records FROM (${grouped})`;
  if (!isHs(field)) {
    return shown(
      sql`SELECT ${key} AS grouped, NULL AS label, sum(records) AS records FROM ${summedRows(reader, [key], filter)} GROUP BY grouped`,
    );
  }
  // A label is dear. It is a product's name where there is one, so codes whose products do not match need none.
  const records = heldRecords(reader, filter);
  const mayMatch = isCode(text)
    ? sql`starts_with(${foldedSql(sql`hs`)}, ${typed})`
    : sql`product IS NULL OR contains(${foldedSql(sql`hs`)}, ${typed}) OR contains(${foldedSql(sql`product`)}, ${typed})`;
  // Tied to the count, the test cannot be moved below the grouping, where it would run for every record.
  const codes = sql`SELECT ${key} FROM (SELECT hs, product, count(*) AS records FROM ${records} GROUP BY hs, product)
    WHERE CASE WHEN records > 0 THEN ${mayMatch} END`;
  return shown(sql`SELECT ${key} AS grouped, ${GOODS_LABEL} AS label, count(*) AS records
    FROM ${records} WHERE ${key} IN (${codes}) GROUP BY grouped`);
}

/** The texts of a value that what was typed is looked for in. */
function searchedTexts(field: FilterSubject): Sql[] {
  if (isOneOf(COUNTRY_FIELDS, field))
    return [sql`found.key`, ...LOCALES.map((locale) => countrySql(sql`found.key`, locale))];
  const keys = field === 'flow' ? FLOWS : field === 'transport' ? TRANSPORTS : [];
  const chinese = keys.map((key) => sql`WHEN ${sql.literal(key)} THEN ${sql.literal(keyLabel(field, key, 'zh'))}`);
  return [
    sql`found.key`,
    ...(chinese.length > 0 ? [sql`CASE found.key ${sql.join(chinese, ' ')} END`] : isHs(field) ? [sql`label`] : []),
  ];
}

async function suggestFor(reader: Reader, field: FilterSubject, request: SuggestRequest): Promise<Suggestion[]> {
  if (isOneOf(GROUP_FIELDS, field)) return suggestGroups(reader, field, request);
  const typed = foldedSql(sql.text(request.text));
  // A field's own choices are alternatives, so they do not narrow its suggestions.
  const filter = { ...request.filter, include: { ...request.filter.include, [field]: [] } };
  const values = nameKindOf(field)
    ? await namesSql(reader, field, filter, typed)
    : valuesSql(reader, field, filter, request.text, typed);
  if (!values) return [];
  const texts = nameKindOf(field) ? [sql`search`, sql`aliases`] : searchedTexts(field).map(foldedSql);
  const byPrefixOnly = isHs(field) && isCode(request.text);
  const test = (match: (text: Sql) => Sql): Sql => sql`coalesce(${sql.join(texts.map(match), ' OR ')}, false)`;
  const starts = test((text) => sql`starts_with(${text}, ${typed})`);
  const rows = await reader.rows<Omit<Suggestion, 'field'>>(
    sql`SELECT key, label::VARCHAR AS label, records::DOUBLE AS records FROM (${values}) AS found
     WHERE key IS NOT NULL AND ${byPrefixOnly ? starts : test((text) => sql`contains(${text}, ${typed})`)}
     ORDER BY ${test((text) => sql`${text} = ${typed}`)} DESC, ${starts} DESC, records DESC, key LIMIT ${request.limitPerField}`,
  );
  if (!isHs(field)) return rows.map((row) => ({ field, ...row }));
  const found = rows.map((row) => ({ field, ...row, label: goodsLabel(reader, row.key, row.label) }));
  return request.byName ? withNamedCodes(reader, { ...request, field, filter }, found) : found;
}

/** Field by field: exact matches, then those that start with the text, then by how many records they have. */
export async function suggest(reader: Reader, request: SuggestRequest): Promise<Suggestion[]> {
  // A source that gives way to another must still be offered.
  const ofAll = reader.counting ? reader.with({ counting: undefined }) : reader;
  const { reporter, partner } = request.filter.include ?? {};
  // An origin or a destination is that of both flows, and choosing one drops the flow.
  const ofBothFlows =
    reporter?.length || partner?.length ? request : { ...request, filter: withoutFields(request.filter, ['flow']) };
  const byField = [...new Set(request.fields)].map((field) =>
    isOneOf(END_FIELDS, field) ? suggestFor(reader, field, ofBothFlows) : suggestFor(ofAll, field, request),
  );
  return (await Promise.all(byField)).flat();
}

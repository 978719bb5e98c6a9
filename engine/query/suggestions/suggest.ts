import { LOCALES } from '../../../contract/core/messages.ts';
import type { Suggestion } from '../../../contract/analysis/views/index.ts';
import { COUNTRY_FIELDS, FLOWS, isOneOf, TRANSPORTS, type FilterField } from '../../../contract/trade/fields.ts';
import { keyLabel } from '../../../contract/trade/labels.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { nameKey, readParquetSql, segmentFile } from '../../store/index.ts';
import { groupingKey, nameKindOf, visibleKey } from '../fields/dimensions.ts';
import { GOODS_LABEL } from '../totals/measures.ts';
import type { Reader } from '../gate/reader.ts';
import { countrySql } from '../records/records.ts';

export interface SuggestRequest {
  filter: Filter;
  text: string;
  fields: FilterField[];
  limitPerField: number;
}

const isHs = (field: FilterField): boolean => field.startsWith('hs');
const isCode = (text: string): boolean => /^[\d.\s]+$/.test(text);

const folded = (text: string): string => `regexp_replace(lower(strip_accents(${text})), '[^\\pL\\pN]', '', 'g')`;

const ROLES = ['importer_key', 'exporter_key', 'manufacturer_key'];

/**
 * Rows of `key` and `records` for the companies of the table `matching`. A segment that the selection holds whole has
 * counted them already, though not under merged names, of which one record may have two.
 */
function companyCountsSql(reader: Reader, filter: Filter, hasMerged: boolean): string {
  const { dir, placeholders } = reader.snapshot;
  const counted = hasMerged ? [] : reader.wholeSegmentsFor(filter).filter(({ hasRollUps }) => hasRollUps);
  const others = reader.segmentsFor([filter]).filter((segment) => !counted.includes(segment));
  const fromRecords = `SELECT unnest(list_distinct([${ROLES.join(', ')}])) AS key, 1 AS records
    FROM ${reader.recordsIn(others, [filter])}
    WHERE ${ROLES.map((role) => `${role} IN (SELECT key FROM matching)`).join(' OR ')}`;
  if (counted.length === 0) return fromRecords;
  const unnamed = placeholders.flatMap((name) => nameKey(name) ?? []);
  return `SELECT key, once AS records FROM ${readParquetSql(counted.map(({ id }) => segmentFile(dir, id, 'names')))}
    WHERE kind = 'company' AND key IN (SELECT key FROM matching)
      ${unnamed.length > 0 ? `AND key NOT IN (${unnamed.join(', ')})` : ''}
    ${others.length > 0 ? `UNION ALL ${fromRecords}` : ''}`;
}

/** The dictionary of all names only narrows the search. A name shows if the selection has it, with its count there. */
async function namesSql(
  reader: Reader,
  field: FilterField,
  filter: Filter,
  typed: string,
): Promise<string | undefined> {
  const matching = `SELECT key, name, search, aliases FROM ${reader.lookup('names')}
    WHERE kind = '${nameKindOf(field)}' AND (contains(search, ${typed}) OR contains(aliases, ${typed}))`;
  const [match] = await reader.rows<{ isMerged: boolean | null }>(
    `SELECT bool_or(aliases IS NOT NULL) AS isMerged FROM (${matching})`,
  );
  if (!match || match.isMerged === null) return undefined;
  const counts =
    field === 'company' || field === 'hsExact'
      ? companyCountsSql(reader, filter, match.isMerged)
      : `SELECT ${groupingKey(field)} AS key, records FROM ${reader.summed([field], filter)}`;
  return `WITH matching AS MATERIALIZED (${matching})
    SELECT name AS key, NULL AS label, sum(records) AS records, search, aliases
    FROM (${counts}) JOIN matching USING (key) GROUP BY matching.key, name, search, aliases`;
}

/** Rows of `key`, `label` and `records`: at least those values of the selection that can match. */
function valuesSql(reader: Reader, field: FilterField, filter: Filter, text: string, typed: string): string {
  // While few digits are typed, the headings under them say more than single tariff lines.
  const level = field === 'hs' && /^\d{0,4}$/.test(text.trim()) ? 'hs4' : field;
  const dimension = level === 'hsExact' || level === 'company' ? 'hs' : level;
  const key = groupingKey(dimension);
  const shown = (grouped: string): string =>
    `SELECT ${visibleKey(dimension, 'grouped', '')} AS key, label, records FROM (${grouped})`;
  if (!isHs(field)) {
    return shown(
      `SELECT ${key} AS grouped, NULL AS label, sum(records) AS records FROM ${reader.summed([dimension], filter)} GROUP BY grouped`,
    );
  }
  // A label is dear. It is a product's name where there is one, so codes whose products do not match need none.
  const records = reader.records(filter);
  const mayMatch = isCode(text)
    ? `starts_with(${folded('hs')}, ${typed})`
    : `product IS NULL OR contains(${folded('hs')}, ${typed}) OR contains(${folded('product')}, ${typed})`;
  // Tied to the count, the test cannot be moved below the grouping, where it would run for every record.
  const codes = `SELECT ${key} FROM (SELECT hs, product, count(*) AS records FROM ${records} GROUP BY hs, product)
    WHERE CASE WHEN records > 0 THEN ${mayMatch} END`;
  return shown(`SELECT ${key} AS grouped, ${GOODS_LABEL} AS label, count(*) AS records
    FROM ${records} WHERE ${key} IN (${codes}) GROUP BY grouped`);
}

/** The texts of a value that what was typed is looked for in. */
function searchedTexts(reader: Reader, field: FilterField): string[] {
  if (isOneOf(COUNTRY_FIELDS, field))
    return ['found.key', ...LOCALES.map((locale) => countrySql(reader, 'found.key', locale))];
  const keys = field === 'flow' ? FLOWS : field === 'transport' ? TRANSPORTS : [];
  const chinese = keys.map((key) => `WHEN '${key}' THEN '${keyLabel(field, key, 'zh')}'`);
  return [
    'found.key',
    ...(chinese.length > 0 ? [`CASE found.key ${chinese.join(' ')} END`] : isHs(field) ? ['label'] : []),
  ];
}

async function suggestFor(reader: Reader, field: FilterField, request: SuggestRequest): Promise<Suggestion[]> {
  const typed = folded(reader.parameters.text(request.text));
  // A field's own choices are alternatives, so they do not narrow its suggestions.
  const filter = { ...request.filter, include: { ...request.filter.include, [field]: [] } };
  const values = nameKindOf(field)
    ? await namesSql(reader, field, filter, typed)
    : valuesSql(reader, field, filter, request.text, typed);
  if (!values) return [];
  const texts = nameKindOf(field) ? ['search', 'aliases'] : searchedTexts(reader, field).map(folded);
  const byPrefixOnly = isHs(field) && isCode(request.text);
  const test = (match: (text: string) => string): string => `coalesce(${texts.map(match).join(' OR ')}, false)`;
  const starts = test((text) => `starts_with(${text}, ${typed})`);
  const rows = await reader.rows<Omit<Suggestion, 'field'>>(
    `SELECT key, label::VARCHAR AS label, records::DOUBLE AS records FROM (${values}) AS found
     WHERE key IS NOT NULL AND ${byPrefixOnly ? starts : test((text) => `contains(${text}, ${typed})`)}
     ORDER BY ${test((text) => `${text} = ${typed}`)} DESC, ${starts} DESC, records DESC, key LIMIT ${request.limitPerField}`,
  );
  return rows.map((row) => ({ field, ...row }));
}

/** Field by field: exact matches, then those that start with the text, then by how many records they have. */
export async function suggest(reader: Reader, request: SuggestRequest): Promise<Suggestion[]> {
  return (await Promise.all([...new Set(request.fields)].map((field) => suggestFor(reader, field, request)))).flat();
}

import { LOCALES } from '../../../contract/core/messages.ts';
import type { Suggestion } from '../../../contract/statistics/index.ts';
import { COUNTRY_FIELDS, FLOWS, isOneOf, TRANSPORTS, type FilterField } from '../../../contract/trade/fields.ts';
import { keyLabel } from '../../../contract/trade/labels.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { groupingKey, nameKindOf, visibleKey } from './dimensions.ts';
import { GOODS_LABEL } from './measures.ts';
import type { Reader } from './reader.ts';
import { countrySql } from './records.ts';

export interface SuggestRequest {
  filter: Filter;
  text: string;
  fields: FilterField[];
  limitPerField: number;
}

const isHs = (field: FilterField): boolean => field.startsWith('hs');

/** Rows of `key`, `label` and `records`: the values that the selection holds. */
function valuesSql(reader: Reader, field: FilterField, { filter, text }: SuggestRequest): string {
  // A field's own choices are alternatives, so they do not narrow its suggestions.
  const records = reader.records({ ...filter, include: { ...filter.include, [field]: [] } });
  const kind = nameKindOf(field);
  if (kind) {
    const key =
      field === 'company' || field === 'hsExact'
        ? 'unnest(list_distinct([importer_key, exporter_key, manufacturer_key]))'
        : groupingKey(field);
    return `SELECT name AS key, NULL AS label, records, search, aliases
      FROM (SELECT key, count(*) AS records FROM (SELECT ${key} AS key FROM ${records}) GROUP BY ALL)
      JOIN ${reader.lookup('names')} USING (key) WHERE kind = '${kind}'`;
  }
  // While few digits are typed, the headings under them say more than single tariff lines.
  const level = field === 'hs' && /^\d{0,4}$/.test(text.trim()) ? 'hs4' : field;
  const dimension = level === 'hsExact' || level === 'company' ? 'hs' : level;
  return `SELECT ${visibleKey(dimension, 'grouped', '')} AS key, label, records FROM (
    SELECT ${groupingKey(dimension)} AS grouped, ${isHs(field) ? GOODS_LABEL : 'NULL'} AS label, count(*) AS records
    FROM ${records} GROUP BY grouped)`;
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

const folded = (text: string): string => `regexp_replace(lower(strip_accents(${text})), '[^\\pL\\pN]', '', 'g')`;

async function suggestFor(reader: Reader, field: FilterField, request: SuggestRequest): Promise<Suggestion[]> {
  const typed = folded(reader.parameters.text(request.text));
  const texts = nameKindOf(field) ? ['search', 'aliases'] : searchedTexts(reader, field).map(folded);
  const byPrefixOnly = isHs(field) && /^[\d.\s]+$/.test(request.text);
  const test = (match: (text: string) => string): string => `coalesce(${texts.map(match).join(' OR ')}, false)`;
  const starts = test((text) => `starts_with(${text}, ${typed})`);
  const rows = await reader.rows<Omit<Suggestion, 'field'>>(
    `SELECT key, label::VARCHAR AS label, records::DOUBLE AS records FROM (${valuesSql(reader, field, request)}) AS found
     WHERE key IS NOT NULL AND ${byPrefixOnly ? starts : test((text) => `contains(${text}, ${typed})`)}
     ORDER BY ${test((text) => `${text} = ${typed}`)} DESC, ${starts} DESC, records DESC, key LIMIT ${request.limitPerField}`,
  );
  return rows.map((row) => ({ field, ...row }));
}

/** Field by field: exact matches, then those that start with the text, then by how many records they have. */
export async function suggest(reader: Reader, request: SuggestRequest): Promise<Suggestion[]> {
  return (await Promise.all([...new Set(request.fields)].map((field) => suggestFor(reader, field, request)))).flat();
}

import {
  COMPANY_FIELDS,
  isOneOf,
  PLACE_FIELDS,
  REST_OF,
  TIME_DIMENSIONS,
  WORLD,
  type Dimension,
} from '../../../contract/trade/fields.ts';
import { dateTextSql, keyOfCodeSql, timeCodeSql } from '../../store/index.ts';

const hsLevel = (digits: number): string => `CASE WHEN hs < ':' THEN left(hs, ${digits}) ELSE hs END`;

/** What each dimension groups by, over the columns of `Reader.records`. Integers group much faster than text. */
const KEYS: Record<Dimension, string> = {
  dataset: 'dataset',
  date: dateTextSql(),
  month: timeCodeSql('month'),
  quarter: timeCodeSql('quarter'),
  year: timeCodeSql('year'),
  flow: 'flow',
  reporter: 'reporter',
  partner: 'partner',
  transit: 'transit',
  hs: 'hs',
  hs2: hsLevel(2),
  hs4: hsLevel(4),
  hs6: hsLevel(6),
  product: 'product',
  description: 'description',
  importer: 'importer_key',
  exporter: 'exporter_key',
  manufacturer: 'manufacturer_key',
  trader: `CASE flow WHEN 'import' THEN importer_key ELSE exporter_key END`,
  counterparty: `CASE flow WHEN 'import' THEN exporter_key ELSE importer_key END`,
  port: 'port_key',
  foreignPort: 'foreign_port_key',
  originPlace: 'origin_place_key',
  transport: 'transport',
  tradeMode: 'trade_mode',
  incoterm: 'incoterm',
  unit: 'unit',
  currency: 'currency',
  valueBasis: 'value_basis',
  reference: 'reference',
};

export function groupingKey(dimension: Dimension): string {
  return `(${KEYS[dimension]})`;
}

export const isRestSql = (key: string): string => `starts_with(${key}, '${REST_OF}')`;

const CODE_DIGITS: Partial<Record<Dimension, number>> = { hs2: 2, hs4: 4, hs6: 6 };

/** The grouping key of a single party or kind of goods. A total over all countries, or the rest of a total, has none. */
export function partyKey(field: Dimension): string {
  if (field === 'partner' || field === 'reporter')
    return `(CASE WHEN NOT ${isRestSql(field)} THEN nullif(${field}, '${WORLD}') END)`;
  if (field !== 'product' && !field.startsWith('hs')) return groupingKey(field);
  // The rest of chapter 85 is in that chapter, but is no heading.
  const digits = CODE_DIGITS[field];
  return `(CASE WHEN ${isRestSql('product')} ${digits ? `AND left(hs, ${digits - 1}) = hs` : ''} THEN NULL ELSE ${groupingKey(field)} END)`;
}

export function nameKindOf(field: string): 'company' | 'place' | undefined {
  if (field === 'company' || isOneOf(COMPANY_FIELDS, field)) return 'company';
  return isOneOf(PLACE_FIELDS, field) ? 'place' : undefined;
}

/** Turns a grouping key into the key that callers see. `names` is the snapshot's dictionary. */
export function visibleKey(dimension: Dimension, key: string, names: string): string {
  const kind = nameKindOf(dimension);
  // A key has one name. Without the aggregate, DuckDB would hash the whole dictionary to find a few.
  if (kind) return `(SELECT min(name) FROM ${names} AS known WHERE known.kind = '${kind}' AND known.key = ${key})`;
  return isOneOf(TIME_DIMENSIONS, dimension) ? keyOfCodeSql(key) : `${key}::VARCHAR`;
}

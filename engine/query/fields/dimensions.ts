import {
  COMPANY_FIELDS,
  isOneOf,
  PLACE_FIELDS,
  REST_OF,
  WORLD,
  type Dimension,
} from '../../../contract/trade/fields.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { dateTextSql, timeCodeSql } from '../../store/index.ts';

const { column } = sql;
const HS = column('hs');

const hsLevel = (digits: number): Sql => sql`CASE WHEN ${HS} < ':' THEN left(${HS}, ${digits}) ELSE ${HS} END`;

export type Side = 'trader' | 'counterparty';

/** Something of the company on one side: of the importer in one flow, and of the exporter in the other. */
export function ofSide(side: Side, of: (key: 'importer_key' | 'exporter_key') => Sql): Sql {
  const [importer, exporter] = [of('importer_key'), of('exporter_key')];
  const [inImports, inExports] = side === 'trader' ? [importer, exporter] : [exporter, importer];
  return sql`CASE ${column('flow')} WHEN 'import' THEN ${inImports} ELSE ${inExports} END`;
}

/** It needs only one of its two columns in each flow, and a pair of roll-ups offers just that under the side's name. */
const sideKey = (side: Side): Sql => ofSide(side, (key) => sql.raw(key, [{ kind: 'column', of: side }]));

/** What each dimension groups by, over the columns of `heldRecords`. Integers group much faster than text. */
const KEYS: Record<Dimension, Sql> = {
  dataset: column('dataset'),
  date: dateTextSql(),
  month: timeCodeSql('month'),
  quarter: timeCodeSql('quarter'),
  year: timeCodeSql('year'),
  flow: column('flow'),
  reporter: column('reporter'),
  partner: column('partner'),
  transit: column('transit'),
  hs: HS,
  hs2: hsLevel(2),
  hs4: hsLevel(4),
  hs6: hsLevel(6),
  product: column('product'),
  description: column('description'),
  importer: column('importer_key'),
  exporter: column('exporter_key'),
  manufacturer: column('manufacturer_key'),
  trader: sideKey('trader'),
  counterparty: sideKey('counterparty'),
  port: column('port_key'),
  foreignPort: column('foreign_port_key'),
  originPlace: column('origin_place_key'),
  transport: column('transport'),
  tradeMode: column('trade_mode'),
  incoterm: column('incoterm'),
  unit: column('unit'),
  currency: column('currency'),
  valueBasis: column('value_basis'),
  reference: column('reference'),
};

export const groupingKey = (dimension: Dimension): Sql => sql`(${KEYS[dimension]})`;

export const isRestSql = (key: Sql): Sql => sql`starts_with(${key}, ${sql.literal(REST_OF)})`;

const CODE_DIGITS: Partial<Record<Dimension, number>> = { hs2: 2, hs4: 4, hs6: 6 };

/** The grouping key of a single party or kind of goods. A total over all countries, or the rest of a total, has none. */
export function partyKey(field: Dimension): Sql {
  if (field === 'partner' || field === 'reporter')
    return sql`(CASE WHEN NOT ${isRestSql(KEYS[field])} THEN nullif(${KEYS[field]}, ${sql.literal(WORLD)}) END)`;
  if (field !== 'product' && !field.startsWith('hs')) return groupingKey(field);
  // The rest of chapter 85 is in that chapter, but is no heading.
  const digits = CODE_DIGITS[field];
  return sql`(CASE WHEN ${isRestSql(KEYS.product)} ${digits ? sql`AND left(${HS}, ${digits - 1}) = ${HS}` : ''} THEN NULL ELSE ${groupingKey(field)} END)`;
}

export function nameKindOf(field: string): 'company' | 'place' | undefined {
  if (field === 'company' || isOneOf(COMPANY_FIELDS, field)) return 'company';
  return isOneOf(PLACE_FIELDS, field) ? 'place' : undefined;
}

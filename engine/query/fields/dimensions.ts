import {
  FIELDS,
  isOneOf,
  OTHER_ASIA,
  REST_OF,
  TAIWAN,
  TIME_DIMENSIONS,
  WORLD,
  type Dimension,
  type FieldName,
} from '../../../contract/trade/fields.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { dateTextSql, fiscalYearSql, timeCodeSql } from '../../store/index.ts';
import { isFieldRef, type FieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';
import { addedColumn } from './added.ts';

const { column } = sql;
const HS = column('hs');

export type Side = 'trader' | 'counterparty';

/** Something of the company on one side: of the importer in one flow, and of the exporter in the other. */
export function ofSide(side: Side, of: (key: string) => Sql): Sql {
  const [inImports = '', inExports = ''] = FIELDS[side].byFlow ?? [];
  return sql`CASE ${column('flow')} WHEN 'import' THEN ${of(`${inImports}_key`)} ELSE ${of(`${inExports}_key`)} END`;
}

/** Something of the country at one end of a trade, which is the reporter in one flow and the partner in the other. */
export function ofEnd(end: 'origin' | 'destination', of: (column: string) => Sql): Sql {
  const [inImports = '', inExports = ''] = FIELDS[end].byFlow ?? [];
  return sql`(CASE ${column('flow')} WHEN 'import' THEN ${of(inImports)} ELSE ${of(inExports)} END)`;
}

/** As `areaAtEnd`. */
export const areaAtEndSql = (country: Sql): Sql =>
  sql`(CASE WHEN ${country} = ${sql.literal(OTHER_ASIA)} THEN ${sql.literal(TAIWAN)} ELSE ${country} END)`;

/** It needs only one of its two columns in each flow, and a pair of roll-ups offers just that under the side's name. */
const sideKey = (side: Side): Sql => ofSide(side, (key) => sql.raw(key, [{ kind: 'column', of: side }]));

/** A record's field, over the columns of `heldRecords`. A name is as it was imported, and `date` the period's first day. */
export function fieldSql(name: FieldName | FieldRef): Sql {
  if (isFieldRef(name)) return addedColumn(name, 'value');
  if (name === 'fiscalYear') return fiscalYearSql();
  if (name === 'origin' || name === 'destination') return ofEnd(name, column);
  const { column: stored = name, digits, ratio } = FIELDS[name];
  if (digits) return sql`CASE WHEN ${HS} < ':' THEN left(${HS}, ${digits}) ELSE ${HS} END`;
  if (!ratio) return column(stored);
  const [above, below] = [column(ratio[0]), column(ratio[1])];
  return sql`(CASE WHEN ${above} > 0 AND ${below} > 0 THEN ${above}::DOUBLE / ${below}::DOUBLE END)`;
}

/** Integers group much faster than text, so periods and names go by their codes. */
function keySql(dimension: Dimension): Sql {
  if (dimension === 'date') return dateTextSql();
  if (isOneOf(TIME_DIMENSIONS, dimension)) return timeCodeSql(dimension);
  if (dimension === 'trader' || dimension === 'counterparty') return sideKey(dimension);
  return nameKindOf(dimension) ? column(`${FIELDS[dimension].column ?? ''}_key`) : fieldSql(dimension);
}

export const groupingKey = (field: Grouping): Sql =>
  sql`(${isFieldRef(field) ? addedColumn(field, 'key') : keySql(field)})`;

/** Any other record is a statistic: the sum of all the trade of its period. */
export const IS_SHIPMENT = sql`(date_precision = 'day' OR coalesce(importer, exporter, manufacturer) IS NOT NULL)`;

export const isRestSql = (key: Sql): Sql => sql`starts_with(${key}, ${sql.literal(REST_OF)})`;

/** The grouping key of a single party or kind of goods. A total over all countries, or the rest of a total, has none. */
export function partyKey(field: Grouping): Sql {
  if (isFieldRef(field)) return groupingKey(field);
  if (field !== 'transit' && FIELDS[field].type === 'country')
    return sql`(CASE WHEN NOT ${isRestSql(fieldSql(field))} THEN nullif(${fieldSql(field)}, ${sql.literal(WORLD)}) END)`;
  if (field !== 'product' && !field.startsWith('hs')) return groupingKey(field);
  // The rest of chapter 85 is in that chapter, but is no heading.
  const digits = FIELDS[field].digits;
  return sql`(CASE WHEN ${isRestSql(column('product'))} ${digits ? sql`AND left(${HS}, ${digits - 1}) = ${HS}` : ''} THEN NULL ELSE ${groupingKey(field)} END)`;
}

export function nameKindOf(field: FieldName | FieldRef): 'company' | 'place' | undefined {
  const type = isFieldRef(field) ? undefined : FIELDS[field].type;
  return type === 'company' || type === 'place' ? type : undefined;
}

import type { Locale } from '../../contract/core/messages.ts';
import { COUNTRY_FIELDS, FLOWS, isOneOf, TRANSPORTS } from '../../contract/trade/fields.ts';
import { FIELD_LABELS, keyLabel } from '../../contract/trade/labels.ts';
import type { Filter, RecordSort } from '../../contract/trade/query.ts';
import { isUsdPerKg, type RecordColumn } from '../../contract/trade/record.ts';
import type { Units } from '../../contract/trade/units.ts';
import { isOutOfMemory } from '../duckdb/index.ts';
import {
  countrySql,
  declaredRecords,
  recordColumnSql,
  recordOrderSql,
  recordPriceSql,
  type Engine,
  type Reader,
} from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { cellSql, type CellKind, type Column, type Sheet } from './sheet.ts';
import { WORDING, wordingIn } from './wording.ts';

const KINDS: Partial<Record<RecordColumn, CellKind>> = {
  date: 'period',
  quantity: 'amount',
  weightKg: 'amount',
  valueUsd: 'money',
  value: 'money',
  priceUsdPerKg: 'price',
};

const WIDE: readonly string[] = [
  'product',
  'description',
  'importer',
  'exporter',
  'manufacturer',
  'company',
  'trader',
  'counterparty',
];
const NARROW: readonly string[] = ['date', 'flow', 'unit', 'transport', 'incoterm', 'currency', 'hs'];

export const widthOf = (field: string): number => (WIDE.includes(field) ? 36 : NARROW.includes(field) ? 13 : 19);

function labelledSql(column: RecordColumn, language: Locale): Sql {
  if (isOneOf(COUNTRY_FIELDS, column)) return countrySql(sql`record.${column}`, language);
  const keys = column === 'flow' ? FLOWS : column === 'transport' ? TRANSPORTS : undefined;
  if (!keys) return recordColumnSql(column);
  const labels = keys.map((key) => sql`WHEN ${sql.literal(key)} THEN ${sql.literal(keyLabel(column, key, language))}`);
  return sql`CASE ${column} ${sql.join(labels, ' ')} ELSE ${column} END`;
}

export interface RecordSheetRequest extends Units {
  filter: Filter;
  sort: RecordSort;
  columns: RecordColumn[];
  language: Locale;
  /** Names for people, or the keys that programs prefer. */
  labelled: boolean;
  /** How many records pass the filter. */
  rows: number;
  /** An engine with little memory, which is tried first and then closed. The sheet can therefore be copied only once. */
  sorter?: Engine;
}

export function recordSheet(reader: Reader, request: RecordSheetRequest): Sheet {
  const { filter, language, labelled, rows, sorter, priceBasis, currency = 'USD' } = request;
  const isRepriced = (name: RecordColumn): boolean => name === 'priceUsdPerKg' && !isUsdPerKg(request);
  const copyWith = (own: Reader, selected: Sql, target: Sql): Promise<unknown> => {
    const cells = [...new Set([...request.columns, 'datePrecision'] as const)].map((name) =>
      isRepriced(name)
        ? sql`${recordPriceSql(request)} AS ${cellSql('price')}`
        : sql`${labelled ? labelledSql(name, language) : recordColumnSql(name)} AS ${cellSql(name)}`,
    );
    return own.read(
      sql`SELECT ${selected} FROM (SELECT *, ${cells} FROM ${declaredRecords(own, filter)} AS record) AS record
       ORDER BY ${recordOrderSql({ ...request, locale: language })}`,
      (select) => sql`COPY (${select}) TO ${target}`,
    );
  };
  const copy: Sheet['copy'] = async (selected, target) => {
    try {
      if (sorter) return await copyWith(reader.with({ engine: sorter }), selected, target);
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
    } finally {
      // Its memory is given back before the file is compressed.
      await sorter?.close();
    }
    return copyWith(reader, selected, target);
  };
  const columns = request.columns.map((name): Column => ({
    name,
    header: FIELD_LABELS[name][language],
    kind: KINDS[name] ?? 'text',
    width: widthOf(name),
    ...(isRepriced(name) && {
      name: 'price',
      header: wordingIn(language)('price', { currency, unit: priceBasis.replace(/^unit:/, '') }),
    }),
  }));
  return { title: WORDING.records[language], columns, rows, copy };
}

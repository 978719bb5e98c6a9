import type { Locale } from '../../contract/core/messages.ts';
import { COUNTRY_FIELDS, FIELDS, FLOWS, isOneOf, TRANSPORTS, type FieldName } from '../../contract/trade/fields.ts';
import { fieldLabel, keyLabel } from '../../contract/trade/labels.ts';
import type { Filter, RecordSort } from '../../contract/trade/query.ts';
import { isUsdPerKg, type RecordColumn } from '../../contract/trade/record.ts';
import { basisName, type Units } from '../../contract/trade/units.ts';
import { isOutOfMemory } from '../duckdb/index.ts';
import {
  addedCell,
  addedField,
  countrySql,
  declaredRecords,
  fieldSql,
  recordOrderSql,
  recordPriceSql,
  type Engine,
  type Reader,
} from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { cellSql, type Column, type Sheet } from './sheet.ts';
import { WORDING, wordingIn } from './wording.ts';
import { formatOf, isFieldRef, type FieldRef } from '../../contract/trade/field-refs.ts';

/** In characters. A sum of many amounts needs more room than the grid gives one. */
export function widthOf(field: FieldName | FieldRef): number {
  if (isFieldRef(field)) return 22;
  const { width = 0, type, byFlow } = FIELDS[field];
  return byFlow ? 36 : type === 'number' || !width ? 19 : Math.round(width / 6);
}

function labelledSql(column: RecordColumn, language: Locale): Sql {
  if (isOneOf(COUNTRY_FIELDS, column)) return countrySql(sql`record.${column}`, language);
  const keys = column === 'flow' ? FLOWS : column === 'transport' ? TRANSPORTS : undefined;
  if (!keys) return fieldSql(column);
  const labels = keys.map((key) => sql`WHEN ${sql.literal(key)} THEN ${sql.literal(keyLabel(column, key, language))}`);
  return sql`CASE ${column} ${sql.join(labels, ' ')} ELSE ${column} END`;
}

export interface RecordSheetRequest extends Units {
  filter: Filter;
  sort: RecordSort;
  columns: (RecordColumn | FieldRef)[];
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
  const isRepriced = (name: string): boolean => name === 'priceUsdPerKg' && !isUsdPerKg(request);
  const copyWith = (own: Reader, selected: Sql, target: Sql): Promise<unknown> => {
    const cells = [...new Set([...request.columns, 'datePrecision'] as const)].map((name) =>
      isFieldRef(name)
        ? sql`${addedCell(name, addedField(reader.fields, name))} AS ${cellSql(name)}`
        : isRepriced(name)
          ? sql`${recordPriceSql(request)} AS ${cellSql('price')}`
          : sql`${labelled ? labelledSql(name, language) : fieldSql(name)} AS ${cellSql(name)}`,
    );
    return own.read(
      sql`SELECT ${selected} FROM (SELECT *, ${cells} FROM ${declaredRecords(own, filter)} AS record) AS record
       ORDER BY ${recordOrderSql(own, { ...request, locale: language })}`,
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
    header: fieldLabel(name, language),
    kind: isFieldRef(name)
      ? formatOf(addedField(reader.fields, name))
      : name === 'date'
        ? 'period'
        : (FIELDS[name].format ?? 'text'),
    width: widthOf(name),
    ...(isRepriced(name) && {
      name: 'price',
      header: wordingIn(language)('price', { currency, unit: basisName(priceBasis) }),
    }),
  }));
  return { title: WORDING.records[language], columns, rows, copy };
}

import type { Locale } from '../../../contract/core/messages.ts';
import { COUNTRY_FIELDS, FLOWS, isOneOf, TRANSPORTS } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS, keyLabel } from '../../../contract/trade/labels.ts';
import type { Filter, RecordSort } from '../../../contract/trade/query.ts';
import type { RecordColumn } from '../../../contract/trade/record.ts';
import { textLiteral } from '../duckdb/index.ts';
import { countrySql, recordColumnSql, recordOrderSql, type Reader } from '../query/index.ts';
import { scratchFile, type CellKind, type Column, type Sheet } from './sheet.ts';
import { WORDING } from './wording.ts';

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

function labelledSql(reader: Reader, column: RecordColumn, language: Locale): string {
  if (isOneOf(COUNTRY_FIELDS, column)) return countrySql(reader, `record.${column}`, language);
  const keys = column === 'flow' ? FLOWS : column === 'transport' ? TRANSPORTS : undefined;
  if (!keys) return recordColumnSql(column);
  const labels = keys.map((key) => `WHEN '${key}' THEN ${textLiteral(keyLabel(column, key, language))}`);
  return `CASE ${column} ${labels.join(' ')} ELSE ${column} END`;
}

export interface RecordSheetRequest {
  filter: Filter;
  sort: RecordSort;
  columns: RecordColumn[];
  language: Locale;
  /** Names for people, or the keys that programs prefer. */
  labelled: boolean;
}

export async function recordSheet(reader: Reader, request: RecordSheetRequest): Promise<Sheet> {
  const { filter, sort, language, labelled } = request;
  const file = await scratchFile(reader);
  const stored = new Set([...request.columns, 'datePrecision'] as const);
  const selected = [...stored].map(
    (name) => `${labelled ? labelledSql(reader, name, language) : recordColumnSql(name)} AS "${name}"`,
  );
  const copied = await reader.read(
    `SELECT ${selected.join(', ')} FROM ${reader.declared(filter)} AS record
     ORDER BY ${recordOrderSql(reader, sort, language)}`,
    (select) => `COPY (${select}) TO ${textLiteral(file)} (FORMAT parquet, ROW_GROUP_SIZE 16384)`,
  );
  const rows = Number(copied.value(0, 0));
  const columns = request.columns.map((name): Column => ({
    name,
    header: FIELD_LABELS[name][language],
    kind: KINDS[name] ?? 'text',
    width: widthOf(name),
  }));
  return { title: WORDING.records[language], columns, file, rows };
}

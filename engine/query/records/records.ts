import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { inCurrency } from '../../../contract/analysis/indicators/reach.ts';
import { COUNTRY_FIELDS, isOneOf, NUMBER_FIELDS } from '../../../contract/trade/fields.ts';
import type { Filter, RecordSort } from '../../../contract/trade/query.ts';
import {
  RECORD_COLUMNS,
  type RecordColumn,
  type RecordSource,
  type TradeRecord,
} from '../../../contract/trade/record.ts';
import type { Units } from '../../../contract/trade/units.ts';
import { dateTextSql } from '../../store/index.ts';
import { PRICE_PER_KG } from '../fields/conditions.ts';
import { FAR_OFFSET, findFarPage, type Found, type SortTerm } from './far-page.ts';
import { perSql } from '../fields/outlier-rule.ts';
import type { Places, Reader } from '../gate/reader.ts';

/** A record's column over those of `Reader.records`. `date` is the period's first day. */
export function recordColumnSql(column: RecordColumn): string {
  if (column === 'valueUsd') return 'usd';
  if (column === 'priceUsdPerKg') return PRICE_PER_KG;
  return column.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** Over the columns of `Reader.records`. */
export function recordPriceSql({ parameters }: Reader, { priceBasis, currency }: Units): string {
  const [money, per] = [currency ? 'value' : 'usd', `(${perSql(priceBasis, parameters)})`];
  return `(CASE WHEN ${money} > 0 AND ${per} > 0 THEN ${money}::DOUBLE / ${per}::DOUBLE${priceBasis === 't' ? ' * 1000' : ''} END)`;
}

export interface RecordOrder extends Partial<Units> {
  sort: RecordSort;
  locale: Locale;
}

/** A country's name or sort order. An area keeps its own name. */
export function countrySql(reader: Reader, key: string, what: Locale | `${Locale}_order`): string {
  return `coalesce((SELECT ${what} FROM ${reader.lookup('countries')} AS known WHERE known.key = ${key}), ${key})`;
}

function sortTerms(reader: Reader, { sort, locale, priceBasis = 'kg', currency }: RecordOrder): SortTerm[] {
  return (sort.length > 0 ? sort : [{ by: 'date', direction: 'desc' } as const]).map(({ by, direction }) => {
    const column =
      by === 'priceUsdPerKg' ? recordPriceSql(reader, { priceBasis, currency }) : `record.${recordColumnSql(by)}`;
    if (by === 'date' || isOneOf(NUMBER_FIELDS, by)) return { key: column, direction };
    const text = isOneOf(COUNTRY_FIELDS, by) ? countrySql(reader, column, `${locale}_order`) : column;
    return { key: `lower(${text})`, direction };
  });
}

/** Over a FROM item called `record`. The id comes last, so that pages neither repeat nor skip a record. */
export function recordOrderSql(reader: Reader, order: RecordOrder): string {
  const terms = sortTerms(reader, order).map(({ key, direction }) => `${key} ${direction} NULLS LAST`);
  return [...terms, 'record.id'].join(', ');
}

export async function countRecords(reader: Reader, filter: Filter): Promise<number> {
  const [row] = await reader.rows<{ count: number }>(
    `SELECT coalesce(sum(records), 0)::DOUBLE AS count FROM ${reader.summed([], filter)}`,
  );
  return row?.count ?? 0;
}

const BEHIND_PRICE = ['usd', 'value', 'weight_kg', 'quantity', 'unit'];

const SHOWN_COLUMNS = RECORD_COLUMNS.map((column) => {
  if (column === 'date') return `${dateTextSql()} AS "date"`;
  // Through text, since DuckDB's own cast of a long decimal can miss the nearest double.
  return `${recordColumnSql(column)}${isOneOf(NUMBER_FIELDS, column) ? '::VARCHAR::DOUBLE' : ''} AS "${column}"`;
}).join(', ');

export interface PageRequest extends RecordOrder {
  filter: Filter;
  offset: number;
  limit: number;
}

/** The page's records by id and place. Sorting every column, to throw most rows away, takes far more time and memory. */
async function findPage(reader: Reader, page: PageRequest): Promise<{ total: number; found: Found[] }> {
  const { filter, sort, offset, limit } = page;
  const records = reader.plain ? reader.declared(filter) : reader.placed(filter);
  const columns = `id::DOUBLE AS id${reader.plain ? '' : ', segment_index, row_number::INTEGER AS row_number'}`;
  const paged = `ORDER BY ${recordOrderSql(reader, page)} LIMIT ${limit} OFFSET ${offset}`;
  if (reader.plain || reader.rollsUp([], filter)) {
    const total = await countRecords(reader, filter);
    if (offset >= total) return { total, found: [] };
    const far =
      reader.plain || offset < FAR_OFFSET
        ? undefined
        : await findFarPage(reader, records, sortTerms(reader, page), { total, offset, limit });
    return { total, found: far ?? (await reader.rows(`SELECT ${columns} FROM ${records} AS record ${paged}`)) };
  }
  // Counting would be a second search, so the one search serves both.
  const sortedBy = sort.flatMap(({ by }) => (by === 'priceUsdPerKg' ? BEHIND_PRICE : recordColumnSql(by)));
  const kept = new Set(['id', 'segment_index', 'row_number', ...(sort.length > 0 ? sortedBy : ['date'])]);
  const found = await reader.rows<Found & { total: number }>(
    `WITH record AS MATERIALIZED (SELECT ${[...kept].join(', ')} FROM ${records})
     SELECT ${columns}, (SELECT count(*) FROM record)::DOUBLE AS total FROM record ${paged}`,
  );
  return { total: found[0]?.total ?? (offset > 0 ? await countRecords(reader, filter) : 0), found };
}

async function recordsAmong(reader: Reader, records: string, ids: number[]): Promise<Map<number, TradeRecord>> {
  const rows = await reader.rows<TradeRecord>(
    `SELECT record.id::DOUBLE AS id, ${SHOWN_COLUMNS} FROM ${records} AS record WHERE record.id IN (${ids.join(', ')})`,
  );
  return new Map(rows.map((row) => [row.id, row]));
}

export async function readRecords(reader: Reader, asked: PageRequest): Promise<{ total: number; rows: TradeRecord[] }> {
  const page = { ...asked, filter: inCurrency(asked) };
  const { total, found } = await findPage(reader, page);
  if (found.length === 0) return { total, rows: [] };
  const ids = found.map(({ id }) => id);
  const places: Places = new Map();
  for (const { segment_index, row_number } of found)
    places.set(segment_index, [...(places.get(segment_index) ?? []), row_number]);
  const byId = await recordsAmong(reader, reader.plain ? reader.declared() : reader.at(places, page.filter), ids);
  return { total, rows: ids.flatMap((id) => byId.get(id) ?? []) };
}

export async function readRecordsById(reader: Reader, ids: number[]): Promise<Map<number, TradeRecord>> {
  return ids.length > 0 ? recordsAmong(reader, reader.declared(), ids) : new Map();
}

export async function readRecordSource(reader: Reader, id: number): Promise<RecordSource> {
  const [row] = await reader.rows<{
    import_id: number;
    file_no: number;
    line: number | null;
    other_cells: string | null;
  }>(`SELECT import_id, file_no, line, other_cells FROM ${reader.records()} WHERE id = ${BigInt(id)}`);
  const file = reader.snapshot.files.find(
    ({ importId, fileNo }) => importId === row?.import_id && fileNo === row.file_no,
  );
  if (!row || !file) throw new AppError('notFound');
  const cells = z.array(z.string().nullable()).parse(JSON.parse(row.other_cells ?? '[]'));
  return {
    importId: file.importId,
    file: file.name,
    sheet: file.sheet,
    line: row.line,
    otherColumns: file.otherColumns.flatMap((name, index) => (cells[index] ? [{ name, value: cells[index] }] : [])),
  };
}

import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { inCurrency } from '../../../contract/analysis/indicators/reach.ts';
import { COUNTRY_FIELDS, isOneOf, NUMBER_FIELDS } from '../../../contract/trade/fields.ts';
import type { Filter, RecordSort } from '../../../contract/trade/query.ts';
import { RECORD_COLUMNS, type RecordSource, type TradeRecord } from '../../../contract/trade/record.ts';
import type { Units } from '../../../contract/trade/units.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { dateTextSql } from '../../store/index.ts';
import { fieldSql } from '../fields/dimensions.ts';
import { perSql } from '../fields/outlier-rule.ts';
import type { Reader } from '../gate/reader.ts';
import { declaredRecords, heldRecords } from '../sources/held-records.ts';
import { countrySql } from '../sources/lookup-tables.ts';
import { rollsUp } from '../sources/roll-up-choice.ts';
import { isPlain, liesTogether } from '../sources/segments.ts';
import { summedRows } from '../sources/summed-rows.ts';
import { placedRecords, recordsAt, type Found } from './places.ts';
import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import { addedCell, addedField } from '../fields/added.ts';

/** Over the columns of `heldRecords`. */
export function recordPriceSql({ priceBasis, currency }: Units): Sql {
  const [money, per] = [sql.column(currency ? 'value' : 'usd'), sql`(${perSql(priceBasis)})`];
  return sql`(CASE WHEN ${money} > 0 AND ${per} > 0 THEN ${money}::DOUBLE / ${per}::DOUBLE${priceBasis === 't' ? sql` * 1000` : ''} END)`;
}

export interface RecordOrder extends Partial<Units> {
  sort: RecordSort;
  locale: Locale;
}

function sortTerms(
  reader: Reader,
  { sort, locale, priceBasis = 'kg', currency }: RecordOrder,
): { key: Sql; direction: 'asc' | 'desc' }[] {
  return (sort.length > 0 ? sort : [{ by: 'date', direction: 'desc' } as const]).map(({ by, direction }) => {
    if (isFieldRef(by)) {
      const field = addedField(reader.fields, by);
      const cell = sql`record.${addedCell(by, field)}`;
      return { key: field.type === 'number' ? cell : sql`lower(${cell})`, direction };
    }
    const column = by === 'priceUsdPerKg' ? recordPriceSql({ priceBasis, currency }) : sql`record.${fieldSql(by)}`;
    if (by === 'date' || isOneOf(NUMBER_FIELDS, by)) return { key: column, direction };
    const text = isOneOf(COUNTRY_FIELDS, by) ? countrySql(column, `${locale}_order`) : column;
    return { key: sql`lower(${text})`, direction };
  });
}

/** Over a FROM item called `record`. The id comes last, so that pages neither repeat nor skip a record. */
export function recordOrderSql(reader: Reader, order: RecordOrder): Sql {
  const terms = sortTerms(reader, order).map(({ key, direction }) => sql`${key} ${direction} NULLS LAST`);
  return sql`${terms}, record.id`;
}

export async function countRecords(reader: Reader, filter: Filter): Promise<number> {
  const [row] = await reader.rows<{ count: number }>(
    sql`SELECT coalesce(sum(records), 0)::DOUBLE AS count FROM ${summedRows(reader, [], filter)}`,
  );
  return row?.count ?? 0;
}

const BEHIND_PRICE = ['weight_kg', 'quantity', 'unit'];

const SHOWN_COLUMNS = RECORD_COLUMNS.map((column) => {
  if (column === 'date') return sql`${dateTextSql()} AS "date"`;
  // Through text, since DuckDB's own cast of a long decimal can miss the nearest double.
  return sql`${fieldSql(column)}${isOneOf(NUMBER_FIELDS, column) ? sql`::VARCHAR::DOUBLE` : ''} AS "${column}"`;
});

export interface PageRequest extends RecordOrder {
  filter: Filter;
  offset: number;
  limit: number;
}

/** The page's records by id and place. Sorting every column, to throw most rows away, takes far more time and memory. */
async function findPage(
  reader: Reader,
  page: PageRequest,
  isPlaced: boolean,
): Promise<{ total: number; found: Found[] }> {
  const { filter, sort, offset, limit } = page;
  const records = isPlaced ? placedRecords(reader, filter) : declaredRecords(reader, filter);
  const columns = sql`id::DOUBLE AS id${isPlaced ? sql`, segment_index, row_number::INTEGER AS row_number` : ''}`;
  const paged = sql`ORDER BY ${recordOrderSql(reader, page)} LIMIT ${limit} OFFSET ${offset}`;
  if (isPlain(reader) || rollsUp(reader, [], filter)) {
    const total = await countRecords(reader, filter);
    if (offset >= total) return { total, found: [] };
    return { total, found: await reader.rows(sql`SELECT ${columns} FROM ${records} AS record ${paged}`) };
  }
  // Counting would be a second search, so the one search serves both.
  const sortedBy = sortTerms(reader, page).flatMap(({ key }) => key.needs('column'));
  const isByPrice = sort.some(({ by }) => by === 'priceUsdPerKg');
  const kept = new Set([
    'id',
    ...(isPlaced ? ['segment_index', 'row_number'] : []),
    ...sortedBy,
    ...(isByPrice ? BEHIND_PRICE : []),
  ]);
  const found = await reader.rows<Found & { total: number }>(
    sql`WITH record AS MATERIALIZED (SELECT ${[...kept].map(sql.id)} FROM ${records})
     SELECT ${columns}, (SELECT count(*) FROM record)::DOUBLE AS total FROM record ${paged}`,
  );
  return { total: found[0]?.total ?? (offset > 0 ? await countRecords(reader, filter) : 0), found };
}

async function recordsAmong(reader: Reader, records: Sql, ids: number[]): Promise<Map<number, TradeRecord>> {
  const cells = [...reader.fields].flatMap(([ref, field]) => (field.value ? { ref, cell: addedCell(ref, field) } : []));
  const columns = [...SHOWN_COLUMNS, ...cells.map(({ cell }, place) => sql`${cell} AS cell${place}`)];
  const result = await reader.read(
    sql`SELECT record.id::DOUBLE AS id, ${columns} FROM ${records} AS record WHERE record.id IN (${ids})`,
  );
  const names = ['id', ...RECORD_COLUMNS];
  const rows = result.getRowsJS().map((values) => ({
    ...Object.fromEntries(names.map((name, place) => [name, values[place]])),
    ...(cells.length > 0 && {
      fields: Object.fromEntries(cells.map(({ ref }, place) => [ref, values[names.length + place]])),
    }),
  })) as TradeRecord[];
  return new Map(rows.map((row) => [row.id, row]));
}

export async function readRecords(reader: Reader, asked: PageRequest): Promise<{ total: number; rows: TradeRecord[] }> {
  const page = { ...asked, filter: inCurrency(asked) };
  const isPlaced = !isPlain(reader) && !liesTogether(reader, page.filter);
  const { total, found } = await findPage(reader, page, isPlaced);
  if (found.length === 0) return { total, rows: [] };
  const ids = found.map(({ id }) => id);
  const again = isPlain(reader) ? { subsidiaries: page.filter.subsidiaries } : page.filter;
  const records = isPlaced ? recordsAt(reader, found, page.filter) : declaredRecords(reader, again);
  const byId = await recordsAmong(reader, records, ids);
  return { total, rows: ids.flatMap((id) => byId.get(id) ?? []) };
}

export async function readRecordsById(reader: Reader, ids: number[]): Promise<Map<number, TradeRecord>> {
  return ids.length > 0 ? recordsAmong(reader, declaredRecords(reader), ids) : new Map();
}

export async function readRecordSource(reader: Reader, id: number): Promise<RecordSource> {
  const [row] = await reader.rows<{
    import_id: number;
    file_no: number;
    line: number | null;
    other_cells: string | null;
  }>(sql`SELECT import_id, file_no, line, other_cells FROM ${heldRecords(reader)} WHERE id = ${BigInt(id)}`);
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

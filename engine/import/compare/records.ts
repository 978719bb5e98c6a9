import { REST_OF } from '../../../contract/trade/fields.ts';
import { LAST_MONTH, MONTHS, periodSql, WITHIN_A_MONTH } from '../../store/index.ts';
import { GOODS } from '../check/goods.ts';
import { STAGED } from '../staging.ts';

// Stored records and staged rows in one form, so that they can be compared.

/** The ways in which a row can be what a total holds beyond its listed members. Each is a bit of `rest`. */
export const REST = { reporter: 1, partner: 2, goods: 4, period: 8 } as const;

const IS_REST_OF_GOODS = `product = '${REST_OF}' || coalesce(hs, 'all goods')`;
const bit = (value: number, condition: string): string => `CASE WHEN ${condition} THEN ${value} ELSE 0 END`;

export const REST_BITS = `(CASE WHEN date_precision = 'day' THEN 0 ELSE
  ${bit(REST.reporter, `starts_with(reporter, '${REST_OF}')`)} + ${bit(REST.partner, `starts_with(partner, '${REST_OF}')`)}
  + ${bit(REST.goods, IS_REST_OF_GOODS)} + ${bit(REST.period, `NOT ${WITHIN_A_MONTH.text} AND starts_with(description, '${REST_OF}')`)} END)`;

export const isRest = (row: string, way: keyof typeof REST): string => `(${row}.rest & ${REST[way]} > 0)`;

/** The empty text stands for all goods, and for goods that are not named. */
export const GOODS_KEY = `CASE WHEN ${IS_REST_OF_GOODS} THEN coalesce(hs, '') ELSE coalesce(nullif(${GOODS}, '[]'), '') END`;

/** Letter case parts no names. */
export const countryKey = (column: string): string => `lower(coalesce(${column}, ''))`;

const FILES_PER_IMPORT = 2 ** 21;
/** Owners are files in the order of their arrival. Those of this import come after all stored ones. */
export const FIRST_NEW_OWNER = 2 ** 52;
/** A rest that an import lessened is stored with it, without a line. It is none of that file's own rows. */
const CARRIED = FILES_PER_IMPORT / 2;

export const STORED_OWNER = `import_id::BIGINT * ${FILES_PER_IMPORT} + file_no + ${bit(CARRIED, `line IS NULL AND ${REST_BITS} > 0`)}`;
export const STAGED_OWNER = `${FIRST_NEW_OWNER} + source_no`;

/** The key of a file that may revise another. */
export const PAIR = 'new_owner, old_owner';
/** Why a file looks like another's revision. Of several, the first is told. */
export const SIGNS = ['overlapFound', 'codesChanged', 'rowsVanished'] as const;

export const isOwnedBy = (owner: number, { importId, fileNo }: { importId: number; fileNo: number }): boolean =>
  [0, CARRIED].includes(owner - importId * FILES_PER_IMPORT - fileNo);

function keyed(records: string, key: string, owner: string, columns: string): string {
  return `SELECT ${key} AS key, ${owner} AS owner, file_no, dataset, flow, ${countryKey('reporter')} AS reporter_key,
    ${countryKey('partner')} AS partner_key, ${GOODS_KEY} AS goods, ${periodSql().text} AS period, ${LAST_MONTH.text} - ${MONTHS.text} + 1 AS first,
    ${LAST_MONTH.text} AS last, ${REST_BITS} AS rest, ${columns} FROM ${records}`;
}

/** A record's `key` is its id, and a staged row's is minus its `row_no`. `through` may add to `columns`. */
export function everyRecordSql(stored: string | undefined, columns: string, through = (from: string) => from): string {
  const own = keyed(through(STAGED), '-row_no', STAGED_OWNER, columns);
  if (!stored) return `(${own})`;
  // With IN, DuckDB may hash every record under its one dataset, and cannot spill what has one key.
  const near = `(FROM ${stored} WHERE list_contains((SELECT list(DISTINCT dataset) FROM ${STAGED}), dataset))`;
  return `(${own} UNION ALL ${keyed(through(near), 'id', STORED_OWNER, columns)})`;
}

import type { Definition, LookupRows } from '../../contract/data/fields/index.ts';
import { COUNTRY_FIELDS, DIMENSIONS, FIELDS, isOneOf } from '../../contract/trade/fields.ts';
import { asText, numberAsText, valueOf, type Value } from '../formula/index.ts';
import { declaredKey, type Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { nameKey, type MergedKeys } from '../store/index.ts';
import { unitOfHeader } from './column-values.ts';
import { DECIMAL, POINT, writtenKey, type Matched } from './lookup-rows.ts';

type Lookup = Extract<Definition, { kind: 'lookup' }>;
type Row = { key: string; value: string | number };

const codes = (first: number, last: number): string =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, index) => first + index));
const [WIDE, NARROW] = [codes(0xff10, 0xff19) + codes(0xff41, 0xff5a), codes(0x30, 0x39) + codes(0x61, 0x7a)];

/** `normalizeName`, as far as SQL can. Both sides go through it. */
const normalized = (text: Sql): Sql =>
  sql`regexp_replace(translate(replace(lower(nfc_normalize(${text})), 'ß', 'ss'), ${sql.literal(WIDE)}, ${sql.literal(NARROW)}), '[^\\pL\\pN\\pM]', '', 'g')`;

/** A name that is not listed itself takes the value of one that it is merged with, or else of its parent. */
function withMergedNames(rows: Row[], merged: MergedKeys): Row[] {
  const ofRoot = new Map(rows.toReversed().map(({ key, value }) => [merged.own(key), value]));
  const keys = [...ofRoot.keys(), ...merged.moved().map(({ key }) => key)];
  const inherited = keys.flatMap((key) => {
    const root = merged.own(key);
    const value = [root, ...merged.parentsOf(root)].map((one) => ofRoot.get(one)).find((one) => one !== undefined);
    return value === undefined ? [] : { key, value };
  });
  return [...rows, ...inherited];
}

/** Nine digits are a Japanese code, or one of ten that lost its leading zero. */
const withLongCodes = (rows: Row[]): Row[] => [
  ...rows,
  ...rows.flatMap((row) => (/^\d{9}$/.test(row.key) ? { ...row, key: `0${row.key}` } : [])),
];

/** The key of a record, and the rows under such keys. `keyOf` makes one of a row's text. */
function matching(reader: Reader, on: Matched, value: Value) {
  const { builtIn } = on;
  const kind = builtIn && FIELDS[builtIn].type;
  if (builtIn && isOneOf(DIMENSIONS, builtIn) && (kind === 'company' || kind === 'place')) {
    const keyed = (rows: Row[]): Row[] =>
      rows.flatMap((row) => (nameKey(row.key) === null ? [] : { ...row, key: String(nameKey(row.key)) }));
    return {
      ofRecord: declaredKey(reader, builtIn),
      keyOf: (key: Sql) => sql`${key}::BIGINT`,
      rowsOf: (rows: Row[]) => withMergedNames(keyed(rows), reader.merged[kind]),
    };
  }
  if (on.type === 'number')
    return {
      ofRecord: asText(value),
      keyOf: (key: Sql) => numberAsText(sql`try_cast(${key} AS DOUBLE)`),
      rowsOf: (rows: Row[]) => rows,
    };
  const isCountry = builtIn && isOneOf(COUNTRY_FIELDS, builtIn);
  const rowsOf = (rows: Row[]): Row[] =>
    isCountry ? withMergedNames(rows, reader.merged.country) : builtIn === 'hs' ? withLongCodes(rows) : rows;
  const text = sql`regexp_replace(${asText(value)}, ${sql.literal(DECIMAL)}, ${sql.literal(`\\1${POINT}\\2`)}, 'g')`;
  return { ofRecord: normalized(text), keyOf: normalized, rowsOf };
}

/** Its table has each key once, so it never multiplies a record. */
export function valueOfLookup(
  reader: Reader,
  lookup: Lookup,
  rows: () => LookupRows,
  on: Matched,
  value: Value,
): Value {
  const { ofRecord, keyOf, rowsOf } = matching(reader, on, value);
  const table = reader.table({ name: 'lookup' }, [lookup.checksum, on.type, on.builtIn].join(), () => {
    const listed = rowsOf(rows().map(([key, own]) => ({ key: writtenKey(key, on), value: own })));
    const numbered = listed.map((row, place) => ({ ...row, place }));
    const types = { key: 'VARCHAR', value: lookup.type === 'number' ? 'DOUBLE' : 'VARCHAR', place: 'INTEGER' };
    return sql`SELECT ${keyOf(sql`key`)} AS lookup_key, arg_min(value, place) AS lookup_value
      FROM (${sql.rows(numbered, types)}) GROUP BY lookup_key`;
  });
  return {
    ...valueOf(
      lookup.type,
      sql`(SELECT min(lookup_value) FROM ${table} WHERE lookup_key = ${ofRecord})`,
      lookup.type === 'number' ? unitOfHeader(lookup.header) : {},
    ),
    depth: value.depth + 4,
    load: value.load + 4 * value.width,
  };
}

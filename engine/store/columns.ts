import { sql } from '../sql/index.ts';

/** Each has a `<name>_key` column in a segment. */
export const NAME_COLUMNS = {
  importer: 'company',
  exporter: 'company',
  manufacturer: 'company',
  port: 'place',
  foreign_port: 'place',
  origin_place: 'place',
} as const;

export const AMOUNT_COLUMNS = ['quantity', 'weight_kg', 'value_usd', 'value'] as const;

/**
 * The table that `Change.add` takes. Unknown is NULL, never the empty text. A segment has these columns too, with
 * `id`, `import_id`, the name keys and `search_text`.
 */
export const INPUT_COLUMNS = {
  /** The number that `Change.addFile` gave. */
  file_no: 'INTEGER',
  line: 'INTEGER',
  dataset: 'VARCHAR',
  /** The first day of the period. */
  date: 'DATE',
  date_precision: 'VARCHAR',
  flow: 'VARCHAR',
  reporter: 'VARCHAR',
  partner: 'VARCHAR',
  transit: 'VARCHAR',
  hs: 'VARCHAR',
  product: 'VARCHAR',
  description: 'VARCHAR',
  importer: 'VARCHAR',
  exporter: 'VARCHAR',
  manufacturer: 'VARCHAR',
  port: 'VARCHAR',
  foreign_port: 'VARCHAR',
  origin_place: 'VARCHAR',
  transport: 'VARCHAR',
  trade_mode: 'VARCHAR',
  incoterm: 'VARCHAR',
  quantity: 'DECIMAL(38, 6)',
  unit: 'VARCHAR',
  weight_kg: 'DECIMAL(38, 6)',
  /** Only as declared. Conversion happens in queries. */
  value_usd: 'DECIMAL(38, 6)',
  value: 'DECIMAL(38, 6)',
  currency: 'VARCHAR',
  /** Units per US dollar given with the import, which wins over the workspace's monthly table. */
  import_rate: 'DOUBLE',
  /** `CIF`, `FOB` or NULL. */
  value_basis: 'VARCHAR',
  reference: 'VARCHAR',
  /** A JSON array of text or null, one for each of the file's `otherColumns`. */
  other_cells: 'VARCHAR',
} as const;
export type InputColumn = keyof typeof INPUT_COLUMNS;

export const SEGMENT_COLUMNS: Record<string, string> = {
  id: 'BIGINT',
  import_id: 'INTEGER',
  ...INPUT_COLUMNS,
  ...Object.fromEntries(Object.keys(NAME_COLUMNS).map((name) => [`${name}_key`, 'BIGINT'])),
  search_text: 'VARCHAR',
};

export const SEARCH_TEXT = sql`lower(concat_ws(chr(10), product, description, importer, exporter, manufacturer))`;

/** A record's id is its import's id times this, plus its place in the import. */
export const IDS_PER_IMPORT = 2 ** 32;

export function createInputTableSql(table: string): string {
  const columns = Object.entries(INPUT_COLUMNS).map(([name, type]) => `"${name}" ${type}`);
  return `CREATE TABLE ${table} (${columns.join(', ')})`;
}

import { countryName } from '../../../contract/trade/labels.ts';
import { WORLD } from '../../../contract/trade/fields.ts';
import type { DuckDBConnection } from '../duckdb/index.ts';
import { readParquetSql, segmentFile, type Snapshot } from '../store/index.ts';

export type FillTable = (connection: DuckDBConnection, table: string, snapshot: Snapshot) => Promise<void>;

/** Each name key's most frequent spelling. */
const names: FillTable = async (connection, table, { dir, segments }) => {
  await connection.run(`CREATE OR REPLACE TABLE ${table} (kind VARCHAR, key BIGINT, name VARCHAR, search VARCHAR)`);
  if (segments.length === 0) return;
  const files = segments.map(({ id }) => segmentFile(dir, id, 'names'));
  await connection.run(
    `INSERT INTO ${table}
     SELECT kind, key, spelling, regexp_replace(lower(strip_accents(spelling)), '[^\\pL\\pN]', '', 'g')
     FROM (SELECT kind, key, spelling, sum(records) AS records FROM ${readParquetSql(files)} GROUP BY ALL)
     QUALIFY row_number() OVER (PARTITION BY kind, key ORDER BY records DESC, spelling) = 1`,
  );
};

/** A month's rate, and for yearly records the mean of a year that has all twelve. */
const rates: FillTable = async (connection, table, snapshot) => {
  await connection.run(
    `CREATE OR REPLACE TABLE ${table} AS
     WITH months AS (
       SELECT currency AS rate_currency, (month || '-01')::DATE AS rate_start, false AS rate_is_yearly, unitsPerUsd AS rate
       FROM (SELECT unnest(from_json($1::VARCHAR, '[{"currency": "VARCHAR", "month": "VARCHAR", "unitsPerUsd": "DOUBLE"}]'),
         recursive := true)))
     FROM months UNION ALL
     SELECT rate_currency, min(rate_start), true, avg(rate ORDER BY rate_start) FROM months
     GROUP BY rate_currency, year(rate_start) HAVING count(*) = 12`,
    [JSON.stringify(snapshot.rates)],
  );
};

const LETTERS = Array.from({ length: 26 }, (_, index) => String.fromCharCode(65 + index));

/** Countries' names, and their places in each language's alphabetical order. */
const countries: FillTable = async (connection, table) => {
  const keys = [WORLD, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];
  const rows = keys.map((key) => ({ key, en: countryName(key, 'en'), zh: countryName(key, 'zh'), zh_order: '' }));
  const { compare } = new Intl.Collator('zh');
  rows.sort((a, b) => compare(a.zh, b.zh)).forEach((row, index) => (row.zh_order = String(1000 + index)));
  await connection.run(
    `CREATE OR REPLACE TABLE ${table} AS SELECT *, lower(strip_accents(en)) AS en_order FROM (
       SELECT unnest(from_json($1::VARCHAR, '[{"key": "VARCHAR", "en": "VARCHAR", "zh": "VARCHAR", "zh_order": "VARCHAR"}]'),
         recursive := true))`,
    [JSON.stringify(rows)],
  );
};

/** Small tables that queries join, made from a snapshot when first needed. */
export const LOOKUP_TABLES = { names, rates, countries };
export type LookupTable = keyof typeof LOOKUP_TABLES;

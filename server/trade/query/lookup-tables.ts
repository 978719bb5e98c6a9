import { countryName } from '../../../contract/trade/labels.ts';
import { WORLD } from '../../../contract/trade/fields.ts';
import { isMonth, monthsOfAll } from '../../../contract/trade/periods.ts';
import type { DuckDBConnection } from '../duckdb/index.ts';
import { mergedNames, readParquetSql, segmentFile, storedPeriods, type Rate, type Snapshot } from '../store/index.ts';

export type FillTable = (connection: DuckDBConnection, table: string, snapshot: Snapshot) => Promise<void>;

const KINDS = ['company', 'place'] as const;

/** Keys travel as text, since JSON would round them. */
function movedKeys(snapshot: Snapshot): string {
  const merged = mergedNames(snapshot);
  return JSON.stringify(KINDS.flatMap((kind) => merged[kind].moved().map((moved) => ({ kind, ...moved }))));
}
const MOVED_KEYS = `SELECT unnest(from_json($moved::VARCHAR,
  '[{"kind": "VARCHAR", "key": "BIGINT", "own": "BIGINT", "top": "BIGINT"}]'), recursive := true)`;

/** The name keys that count under another. */
const merges: FillTable = async (connection, table, snapshot) => {
  await connection.run(`CREATE OR REPLACE TABLE ${table} AS ${MOVED_KEYS}`, { moved: movedKeys(snapshot) });
};

/** Each name key's chosen spelling, else its most frequent. `aliases` holds those of the keys that count under it. */
const names: FillTable = async (connection, table, snapshot) => {
  const { dir, segments } = snapshot;
  await connection.run(
    `CREATE OR REPLACE TABLE ${table} (kind VARCHAR, key BIGINT, name VARCHAR, search VARCHAR, aliases VARCHAR)`,
  );
  if (segments.length === 0) return;
  const files = segments.map(({ id }) => segmentFile(dir, id, 'names'));
  const merged = mergedNames(snapshot);
  const chosen = KINDS.flatMap((kind) => [...merged[kind].names].map(([key, spelling]) => ({ kind, key, spelling })));
  await connection.run(
    `INSERT INTO ${table}
     WITH spellings AS (
         SELECT kind, key, spelling, sum(records) AS records FROM ${readParquetSql(files)} GROUP BY ALL
         UNION ALL BY NAME
         SELECT unnest(from_json($chosen::VARCHAR, '[{"kind": "VARCHAR", "key": "BIGINT", "spelling": "VARCHAR"}]'),
           recursive := true)),
       usual AS MATERIALIZED (
         SELECT kind, key, spelling, regexp_replace(lower(strip_accents(spelling)), '[^\\pL\\pN]', '', 'g') AS search
         FROM spellings
         QUALIFY row_number() OVER (PARTITION BY kind, key ORDER BY records DESC NULLS FIRST, spelling) = 1),
       others AS (
         SELECT kind, target AS key, string_agg(search, ' ') AS aliases
         FROM (SELECT kind, key, unnest(list_distinct([own, top])) AS target FROM (${MOVED_KEYS}))
         JOIN usual USING (kind, key) GROUP BY ALL)
     SELECT kind, key, spelling, search, aliases FROM usual LEFT JOIN others USING (kind, key)`,
    { chosen: JSON.stringify(chosen), moved: movedKeys(snapshot) },
  );
};

/** Each month's rate, and for each longer one of the periods the mean of its months, if it has a rate for all. */
export async function fillRates(
  connection: DuckDBConnection,
  table: string,
  monthly: Rate[],
  periods: string[],
): Promise<void> {
  const spans = [...new Set(periods)]
    .filter((period) => !isMonth(period))
    .flatMap((period) => monthsOfAll([period]).map((month, _, all) => ({ month, first: all[0], months: all.length })));
  await connection.run(
    `CREATE OR REPLACE TABLE ${table} AS
     WITH monthly AS (
         SELECT unnest(from_json($1::VARCHAR, '[{"currency": "VARCHAR", "month": "VARCHAR", "unitsPerUsd": "DOUBLE"}]'),
           recursive := true)),
       spans AS (
         SELECT unnest(from_json($2::VARCHAR, '[{"month": "VARCHAR", "first": "VARCHAR", "months": "INTEGER"}]'),
           recursive := true))
     SELECT currency AS rate_currency, (month || '-01')::DATE AS rate_start, 1 AS rate_months, unitsPerUsd AS rate FROM monthly
     UNION ALL
     SELECT currency, ("first" || '-01')::DATE, months, avg(unitsPerUsd ORDER BY month) FROM monthly JOIN spans USING (month)
     GROUP BY currency, "first", months HAVING count(*) = months`,
    [JSON.stringify(monthly), JSON.stringify(spans)],
  );
}

const rates: FillTable = (connection, table, snapshot) =>
  fillRates(connection, table, snapshot.rates, storedPeriods(snapshot));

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
export const LOOKUP_TABLES = { names, merges, rates, countries };
export type LookupTable = keyof typeof LOOKUP_TABLES;

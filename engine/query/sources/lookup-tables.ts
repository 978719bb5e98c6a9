import { countryName } from '../../../contract/trade/labels.ts';
import { WORLD } from '../../../contract/trade/fields.ts';
import { isMonth, monthsOfAll } from '../../../contract/trade/periods.ts';
import type { DuckDBConnection } from '../../duckdb/index.ts';
import {
  mergedNames,
  readParquetSql,
  recordsSql,
  refuseDamaged,
  segmentFile,
  storedPeriods,
  type Rate,
  type Snapshot,
} from '../../store/index.ts';
import { Parameters } from '../fields/parameters.ts';
import { dictionarySql, movedKeysSql, spellingsSql } from './spellings.ts';

export type FillTable = (connection: DuckDBConnection, table: string, snapshot: Snapshot) => Promise<void>;

const filledBy =
  (select: (snapshot: Snapshot, parameters: Parameters) => string): FillTable =>
  async (connection, table, snapshot) => {
    const parameters = new Parameters();
    const statement = `CREATE OR REPLACE TABLE ${table} AS ${select(snapshot, parameters)}`;
    await refuseDamaged(snapshot, statement);
    await connection.run(statement, parameters.usedBy(statement));
  };

const merges = filledBy((snapshot, parameters) => movedKeysSql(mergedNames(snapshot), parameters));

const names = filledBy((snapshot, parameters) => {
  const files = snapshot.segments.map(({ id }) => segmentFile(snapshot.dir, id, 'names'));
  const spellings = files.length > 0 ? readParquetSql(files) : `(${spellingsSql(recordsSql(snapshot))})`;
  return dictionarySql(spellings, mergedNames(snapshot), parameters);
});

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

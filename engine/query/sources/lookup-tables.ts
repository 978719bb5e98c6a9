import { WORLD } from '../../../contract/trade/fields.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import { isMonth, monthsOfAll } from '../../../contract/trade/periods.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { storedPeriods, type Rate, type Snapshot } from '../../store/index.ts';

/** Each month's rate, and for each longer one of the periods the mean of its months, if it has a rate for all. */
export function ratesSql(monthly: Rate[], periods: string[]): Sql {
  const spans = [...new Set(periods)]
    .filter((period) => !isMonth(period))
    .flatMap((period) => monthsOfAll([period]).map((month, _, all) => ({ month, first: all[0], months: all.length })));
  return sql`WITH monthly AS (${sql.rows(monthly, { currency: 'VARCHAR', month: 'VARCHAR', unitsPerUsd: 'DOUBLE' })}),
      spans AS (${sql.rows(spans, { month: 'VARCHAR', first: 'VARCHAR', months: 'INTEGER' })})
    SELECT currency AS rate_currency, (month || '-01')::DATE AS rate_start, 1 AS rate_months, unitsPerUsd AS rate FROM monthly
    UNION ALL
    SELECT currency, ("first" || '-01')::DATE, months, avg(unitsPerUsd ORDER BY month) FROM monthly JOIN spans USING (month)
    GROUP BY currency, "first", months HAVING count(*) = months`;
}

export const ratesTable = (snapshot: Snapshot): Sql =>
  sql.table({
    name: `lookup_rates_${snapshot.version}`,
    travels: true,
    select: () => ratesSql(snapshot.rates, storedPeriods(snapshot)),
  });

const LETTERS = Array.from({ length: 26 }, (_, index) => String.fromCharCode(65 + index));

/** Countries' names, and their places in each language's alphabetical order. */
const COUNTRIES = sql.table({
  name: 'lookup_countries',
  select() {
    const keys = [WORLD, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];
    const rows = keys.map((key) => ({ key, en: countryName(key, 'en'), zh: countryName(key, 'zh'), zh_order: '' }));
    const { compare } = new Intl.Collator('zh');
    rows.sort((a, b) => compare(a.zh, b.zh)).forEach((row, index) => (row.zh_order = String(1000 + index)));
    return sql`SELECT *, lower(strip_accents(en)) AS en_order
      FROM (${sql.rows(rows, { key: 'VARCHAR', en: 'VARCHAR', zh: 'VARCHAR', zh_order: 'VARCHAR' })})`;
  },
});

/** A country's name or sort order. An area keeps its own name. */
export const countrySql = (key: Sql, what: Locale | `${Locale}_order`): Sql =>
  sql`coalesce((SELECT ${what} FROM ${COUNTRIES} AS known WHERE known.key = ${key}), ${key})`;

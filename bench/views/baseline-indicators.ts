import { CRITERIA, DEFAULT_WEIGHTS, PARTY_STATES } from '../../contract/analysis/indicators/index.ts';
import type { Dimension } from '../../contract/trade/fields.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { BALANCE_ROWS, CANDIDATES, isOverTime, TURNOVER_ROWS, type Table } from './asker.ts';
import { SPELLS } from './baseline-report.ts';
import { IS_PRICED, keyOf, PRICE_COVERAGE, sumOf, type Source } from './baseline-sql.ts';

/** It takes for granted that both flows are held in every month, which Portolan has to check. */
export function balance({ run, from }: Source, filter: Filter, by: Dimension): Promise<Table> {
  const [key, shown] = keyOf(by);
  const side = (flow: string): string => `coalesce(${sumOf('value_usd', `flow = '${flow}'`)}, 0)`;
  return run(`SELECT ${shown} AS shown, ${side('export')} AS exports, ${side('import')} AS imports, exports - imports
    ${from(filter)} GROUP BY ROLLUP (${key})
    ORDER BY shown IS NOT NULL, ${isOverTime({ by: [by] }) ? '' : 'exports + imports DESC,'} shown LIMIT ${1 + BALANCE_ROWS}`);
}

/** One statement serves both panels. */
export async function buyerPanels({ run, from }: Source, filter: Filter): Promise<Table> {
  const rows =
    await run(`SELECT (count(*) OVER ())::FLOAT8, 10000 * fsum(value ** 2) OVER () / fsum(value) OVER () ** 2,
      state, (count(*) OVER (PARTITION BY state))::FLOAT8, coalesce(before, 0), coalesce(now, 0), importer
    FROM (SELECT importer, ${sumOf('value_usd')} AS value, ${SPELLS} ${from(filter)} GROUP BY importer)
    QUALIFY state IS NOT NULL AND row_number() OVER (PARTITION BY state ORDER BY greatest(before, now) DESC) <= ${TURNOVER_ROWS}
    ORDER BY greatest(before, now) DESC`);
  const listed = PARTY_STATES.flatMap((state) => rows.filter((row) => row[2] === state));
  return [rows[0]?.slice(0, 2) ?? [], ...listed.map((row) => row.slice(2))];
}

const TELLING_PRICE_GAP = 0.2;
const MONTHS_TO_FADE = 12;

/** One pass over the records. A seller's price is set against the others' for the same code and month. */
export function candidates({ run, from }: Source, filter: Filter, months: string[]): Promise<Table> {
  const weighted = CRITERIA.map((criterion) => `${DEFAULT_WEIGHTS[criterion]} * ${criterion}_mark`).join(' + ');
  const allWeights = CRITERIA.reduce((sum, criterion) => sum + DEFAULT_WEIGHTS[criterion], 0);
  return run(`WITH selected AS MATERIALIZED (
      SELECT exporter, importer, reporter, flow, hs, date, date_trunc('month', date) AS month, value_usd, weight_kg
      ${from(filter)}),
    facts AS (
      SELECT exporter, count(*)::FLOAT8 AS records, ${sumOf('value_usd')} AS value, ${sumOf('weight_kg')} AS weight,
        ${sumOf('value_usd', 'value_usd > 0')} AS positive, ${PRICE_COVERAGE} AS coverage,
        ${sumOf('value_usd', IS_PRICED)} / ${sumOf('weight_kg', IS_PRICED)} AS price,
        count(DISTINCT month)::FLOAT8 AS active, count(DISTINCT importer)::FLOAT8 AS partners,
        min(date) AS first_seen, max(date) AS last_seen
      FROM selected GROUP BY exporter),
    cells AS (
      SELECT exporter, sum(value_usd)::FLOAT8 AS paid, sum(weight_kg)::FLOAT8 AS amount,
        (sum(sum(value_usd)) OVER alike - sum(value_usd))::FLOAT8 AS others_paid,
        (sum(sum(weight_kg)) OVER alike - sum(weight_kg))::FLOAT8 AS others_amount
      FROM selected WHERE ${IS_PRICED} GROUP BY exporter, month, reporter, flow, hs
      WINDOW alike AS (PARTITION BY month, reporter, flow, hs)),
    prices AS (
      SELECT exporter, fsum(paid) AS compared, fsum(paid) / fsum(amount * others_paid / others_amount) - 1 AS gap
      FROM cells WHERE others_amount > 0 GROUP BY exporter),
    marked AS (
      SELECT *, least(1, coalesce(compared, 0) / positive) AS compared_share,
        sqrt(value / max(value) OVER ()) AS volume_mark,
        0.5 - greatest(-1, least(1, coalesce(gap, 0) / ${TELLING_PRICE_GAP})) * compared_share / 2 AS price_mark,
        active / ${months.length} AS regularity_mark,
        sqrt(partners / max(partners) OVER ()) AS partners_mark,
        greatest(0, 1 - date_diff('month', last_seen, DATE '${months.at(-1)}-01') / ${MONTHS_TO_FADE}) AS recency_mark
      FROM facts LEFT JOIN prices USING (exporter))
    SELECT exporter, 100 * (${weighted}) / ${allWeights} AS score, ${CRITERIA.map((name) => `${name}_mark`).join(', ')},
      records, value, weight, value / (SELECT ${sumOf('value_usd')} FROM selected), price, coverage, 1 + gap,
      compared_share, active, partners, first_seen::VARCHAR, last_seen::VARCHAR, (count(*) OVER ())::FLOAT8
    FROM marked ORDER BY round(score, 9) DESC, value DESC LIMIT ${CANDIDATES}`);
}

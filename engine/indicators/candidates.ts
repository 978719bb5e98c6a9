import { message } from '../../contract/catalogue.ts';
import {
  CRITERIA,
  otherSide,
  type Candidate,
  type Finding,
  type Question,
} from '../../contract/analysis/indicators/index.ts';
import { companyIn } from '../../contract/analysis/indicators/reach.ts';
import { amountOf, rankingAmount } from '../../contract/trade/figures.ts';
import { isMonth, monthNumber, monthSpan, timeKey } from '../../contract/trade/periods.ts';
import {
  allowsPeriod,
  conditionOf,
  coverageOf,
  groupingKey,
  runQuery,
  visibleKey,
  type Reader,
} from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { dateTextSql, LAST_MONTH } from '../store/index.ts';
import { comparedGroups } from './like-groups.ts';
import { AMOUNTS, IS_PRICED, MONEY, pricedAmount, recordsOf, sumOf } from './sql.ts';
import type { Subject } from './subject.ts';

/** A price this far from the market's gets the best or the worst mark. */
const TELLING_PRICE_GAP = 0.2;
const MONTHS_TO_FADE = 12;

type Row = Omit<Candidate, 'share' | 'asked' | 'note'> & { size: number | null; ranked: number; places: number[] };

const clamped = (mark: Sql): Sql => sql`greatest(0, least(1, ${mark}))::DOUBLE`;
/** Where no company has any, the figure tells none apart, and all get the middle mark. */
const ofLargest = (figure: Sql): Sql =>
  sql`coalesce(sqrt(greatest(${figure}, 0) / nullif(greatest(max(${figure}) OVER (), 0), 0)), 0.5)::DOUBLE`;

export async function candidates(
  reader: Reader,
  question: Question<'candidates'>,
  { filter }: Subject,
): Promise<Finding<'candidates'>> {
  const { by, weights, only, limit, priceBasis, currency } = question;
  const [coverage, { total }] = await Promise.all([
    coverageOf(reader, filter),
    runQuery(reader, { filter, priceBasis, currency }),
  ]);
  const covered = coverage.periods.filter((period) => allowsPeriod(filter, period));
  const step = covered.every(isMonth) ? 'month' : 'year';
  const periods = [...new Set(covered.map((period) => timeKey(period, step)))];
  const end = Math.max(0, ...covered.map((period) => monthNumber(monthSpan(period).to)));
  const amount = rankingAmount(total);

  // A buyer who pays more is the better customer, and a seller who asks less the better supplier.
  const advantage = sql`${by === 'importer' ? 1 : -1} * coalesce(greatest(-1, least(1, priceGap / ${TELLING_PRICE_GAP})) * comparedShare, 0)`;
  const marks = {
    volume: ofLargest(sql`size`),
    price: clamped(sql`0.5 + ${advantage} / 2`),
    regularity: clamped(sql`activePeriods / ${Math.max(1, periods.length)}`),
    partners: ofLargest(sql`partners`),
    recency: clamped(sql`1 - (${end} - last_month) / ${MONTHS_TO_FADE}`),
  };
  const weighted = CRITERIA.map((criterion) => sql`${weights[criterion]}::DOUBLE * scores.${criterion}`);
  const allWeights = CRITERIA.reduce((sum, criterion) => sum + weights[criterion], 0);
  const places = (only ?? []).map(
    ({ name }, index) => sql`CASE WHEN bool_or(${conditionOf(reader, companyIn(filter, by, name))}) THEN ${index} END`,
  );

  const rows = await reader.rows<Row>(
    sql`WITH facts AS (
       SELECT ${groupingKey(by)} AS party, count(*)::DOUBLE AS records, ${sumOf(MONEY)} AS valueUsd,
         ${sumOf(AMOUNTS.weightKg)} AS weightKg, ${sumOf(AMOUNTS[amount])} AS size, ${sumOf(MONEY, sql`money > 0`)} AS positive,
         ${sumOf(MONEY, IS_PRICED)} AS priced, priced / ${pricedAmount(question, IS_PRICED)} AS price,
         count(DISTINCT ${groupingKey(step)})::INTEGER AS activePeriods,
         count(DISTINCT ${groupingKey(otherSide(by))})::INTEGER AS partners,
         min(${dateTextSql()}) AS firstSeen, max(${dateTextSql()}) AS lastSeen,
         max(${LAST_MONTH}) AS last_month,
         list_distinct([${places}]::INTEGER[]) AS places
       FROM ${recordsOf(reader, question, filter)} WHERE ${groupingKey(by)} IS NOT NULL GROUP BY 1),
     prices AS (
       SELECT party, fsum(paid) AS compared, fsum(paid) / fsum(at_market) - 1 AS priceGap
       FROM ${comparedGroups(reader, { ...question, filter }, groupingKey(by))} GROUP BY party),
     marked AS (
       SELECT *, {${CRITERIA.map((criterion) => sql`${criterion}: ${marks[criterion]}`)}} AS scores
       FROM (SELECT *, CASE WHEN positive > 0 THEN least(1, coalesce(compared, 0) / positive) END AS comparedShare
         FROM facts LEFT JOIN prices USING (party))),
     ranked AS (
       SELECT *, 100 * (${sql.join(weighted, ' + ')}) / ${allWeights} AS score, (count(*) OVER ())::INTEGER AS ranked,
         (row_number() OVER (ORDER BY round(score, 9) DESC, size DESC, party))::INTEGER AS rank FROM marked)
     SELECT ${visibleKey(reader, by, sql`listed.party`)} AS name, rank, ranked, score, scores, places, records, valueUsd, weightKg,
       size, price, coalesce(priced, 0) / positive AS priceCoverage, priceGap, comparedShare, activePeriods, partners,
       firstSeen, lastSeen
     FROM (FROM ranked WHERE ${only ? sql`len(places) > 0` : sql`rank <= ${limit}`}) AS listed ORDER BY rank`,
  );
  const whole = amountOf(total, amount);
  return {
    filter,
    by,
    amount,
    periods: periods.length,
    step,
    unavailable: rows.length > 0 || only ? null : message('indicatorNeedsNames'),
    notes: [],
    rowCount: only ? rows.length : (rows[0]?.ranked ?? 0),
    // Two names that were merged since are one company, which is listed under each.
    rows: rows.flatMap(({ size, ranked, places: found, ...row }) =>
      (only ? found.map((place) => only[place]) : [undefined]).map((entry) => ({
        ...row,
        share: size === null || !whole ? null : size / whole,
        asked: entry?.name ?? null,
        note: entry?.note ?? null,
      })),
    ),
  };
}

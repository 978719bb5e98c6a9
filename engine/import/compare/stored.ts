import { monthsBetween, monthSpan, yearOf } from '../../../contract/trade/periods.ts';
import { ratesSql } from '../../query/index.ts';
import { sql } from '../../sql/index.ts';
import {
  periodSql,
  recordsSql,
  refuseDamaged,
  storedPeriods,
  WITHIN_A_MONTH,
  type Snapshot,
} from '../../store/index.ts';
import type { Scratch } from '../scratch.ts';
import { STAGED } from '../staging.ts';

const monthsOf = (periods: string[]): Set<string> =>
  new Set(periods.map(monthSpan).flatMap(({ from, to }) => monthsBetween(from, to)));

/** A FROM item of the workspace's records in the staged rows' years. Nothing if none shares a month with a staged row. */
export async function storedNearStaged(scratch: Scratch, snapshot: Snapshot): Promise<string | undefined> {
  const rows = await scratch.rows<{ period: string }>(
    `SELECT DISTINCT ${periodSql().text} AS period FROM (SELECT DISTINCT date, date_precision FROM ${STAGED})`,
  );
  const months = monthsOf(rows.map(({ period }) => period));
  if (months.isDisjointFrom(monthsOf(storedPeriods(snapshot)))) return undefined;
  const staged = new Set(months.values().map(yearOf));
  // A fiscal year is dated in the year before the one in which it ends.
  const reaches = ({ period }: { period: string }): boolean =>
    Object.values(monthSpan(period)).some((month) => staged.has(yearOf(month)));
  const segments = snapshot.segments.filter(({ coverage }) => coverage.some(reaches));
  const years = new Set(
    segments.flatMap(({ coverage }) => coverage.filter(reaches).map(({ period }) => period.slice(0, 4))),
  );
  const records = recordsSql(snapshot, segments);
  // A duplicate that damage hides would be stored a second time.
  await refuseDamaged(records);
  return `(FROM ${records.text} WHERE year(date) IN (${[...years].join(', ')}))`;
}

/** For the staged rows' periods and the workspace's. */
export async function loadRates(scratch: Scratch, snapshot: Snapshot): Promise<void> {
  const staged = await scratch.rows<{ period: string }>(
    `SELECT ${periodSql().text} AS period FROM (SELECT DISTINCT date, date_precision FROM ${STAGED} WHERE NOT ${WITHIN_A_MONTH.text})`,
  );
  const periods = [...storedPeriods(snapshot), ...staged.map(({ period }) => period)];
  const { text, values } = sql`CREATE OR REPLACE TABLE rates AS ${ratesSql(snapshot.rates, periods)}`;
  await scratch.connection.run(text, values);
}

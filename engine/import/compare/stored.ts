import { monthSpan } from '../../../contract/trade/periods.ts';
import { ratesSql } from '../../query/index.ts';
import { sql } from '../../sql/index.ts';
import {
  LAST_MONTH,
  periodSql,
  recordsSql,
  refuseDamaged,
  storedPeriods,
  WITHIN_A_MONTH,
  type Snapshot,
} from '../../store/index.ts';
import type { Scratch } from '../scratch.ts';
import { STAGED } from '../staging.ts';

/** A FROM item of the workspace's records in the staged rows' years. Nothing if it has none. */
export async function storedNearStaged(scratch: Scratch, snapshot: Snapshot): Promise<string | undefined> {
  const rows = await scratch.rows<{ year: string }>(
    `SELECT DISTINCT unnest([year(date), (${LAST_MONTH.text} - 1) // 12])::VARCHAR AS year
     FROM (SELECT DISTINCT date, date_precision FROM ${STAGED})`,
  );
  const staged = new Set(rows.map(({ year }) => year));
  // A fiscal year is dated in the year before the one in which it ends.
  const reaches = ({ period }: { period: string }): boolean =>
    Object.values(monthSpan(period)).some((month) => staged.has(month.slice(0, 4)));
  const segments = snapshot.segments.filter(({ coverage }) => coverage.some(reaches));
  const years = new Set(
    segments.flatMap(({ coverage }) => coverage.filter(reaches).map(({ period }) => period.slice(0, 4))),
  );
  if (segments.length === 0) return undefined;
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

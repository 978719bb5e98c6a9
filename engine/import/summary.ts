import type { ImportCounts, ImportSummary } from '../../contract/data/imports/index.ts';
import { sql } from '../sql/index.ts';
import { dateTextSql, MONTHS } from '../store/index.ts';
import type { Scratch } from './scratch.ts';
import { ASIDE, STAGED, withUsd } from './staging.ts';

const TOP_PARTNERS = 5;

export const NO_COUNTS: ImportCounts = { read: 0, imported: 0, totalsRows: 0, duplicates: 0, rejected: 0, replaced: 0 };

/** By `file_no`. `replaced` is left at 0. */
export async function countRows(scratch: Scratch): Promise<Map<number, ImportCounts>> {
  const of = (kind: string): string => `(count(*) FILTER (kind = '${kind}'))::DOUBLE`;
  const rows = await scratch.rows<ImportCounts & { fileNo: number }>(
    `SELECT file_no AS fileNo, count(*)::DOUBLE AS read, ${of('kept')} AS imported, ${of('totals')} AS totalsRows,
       ${of('duplicate')} AS duplicates, ${of('rejected')} AS rejected, 0 AS replaced
     FROM (SELECT file_no, 'kept' AS kind FROM ${STAGED} UNION ALL SELECT file_no, kind FROM ${ASIDE}) GROUP BY file_no`,
  );
  return new Map(rows.map(({ fileNo, ...counts }) => [fileNo, counts]));
}

/** Returns a function that gives the totals of the staged rows of one file, or of all. */
export async function summarise(scratch: Scratch): Promise<(fileNo?: number) => Promise<ImportSummary>> {
  const groups = scratch.newName('summary');
  await scratch.run(
    `CREATE TABLE ${groups} AS SELECT file_no, partner, currency, count(*) AS records, sum(usd) AS usd, sum(weight_kg)::DOUBLE AS kg,
       (sum(value) FILTER (usd IS NULL))::DOUBLE AS unconverted,
       min(date) AS first_date, max(date) AS last_date, date_precision
     FROM ${withUsd(STAGED)} GROUP BY file_no, partner, currency, date_precision`,
  );
  const figures = 'coalesce(sum(records), 0)::DOUBLE AS records, sum(usd) AS valueUsd, sum(kg) AS weightKg';
  return async (fileNo) => {
    const rows = `${groups} WHERE ${fileNo === undefined ? 'true' : `file_no = ${fileNo}`}`;
    const total = await scratch.row<Omit<ImportSummary, 'unconverted' | 'topPartners'>>(
      `SELECT ${figures}, first(${dateTextSql(sql`first_date`).text} ORDER BY first_date, ${MONTHS.text} DESC, date_precision DESC) AS "from",
         last(${dateTextSql(sql`last_date`).text} ORDER BY last_date + to_months(${MONTHS.text} - 1), last_date, date_precision) AS "to" FROM ${rows}`,
    );
    const unconverted = await scratch.rows<{ currency: string; amount: number }>(
      `SELECT currency, sum(unconverted) AS amount FROM ${rows} AND unconverted IS NOT NULL GROUP BY ALL ORDER BY ALL LIMIT 200`,
    );
    const topPartners = await scratch.rows<ImportSummary['topPartners'][number]>(
      `SELECT partner, ${figures} FROM ${rows} GROUP BY partner
       ORDER BY valueUsd DESC NULLS LAST, weightKg DESC NULLS LAST, records DESC, partner LIMIT ${TOP_PARTNERS}`,
    );
    return {
      ...total,
      unconverted: Object.fromEntries(unconverted.map(({ currency, amount }) => [currency, amount])),
      topPartners,
    };
  };
}

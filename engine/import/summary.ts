import type { ImportCounts, ImportSummary } from '../../contract/data/imports/index.ts';
import { sql } from '../sql/index.ts';
import { dateTextSql, MONTHS } from '../store/index.ts';
import type { Scratch } from './scratch.ts';
import { ASIDE, STAGED, withUsd } from './staging.ts';

const TOP_PARTNERS = 5;
const MAX_CURRENCIES = 200;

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

const FIGURES = 'sum(records)::DOUBLE AS records, sum(usd) AS valueUsd, sum(kg) AS weightKg';
/** Stands for all files together. */
const ALL = 0;

/** Returns a function that gives the totals of the staged rows of one file, or of all. */
export async function summarise(scratch: Scratch): Promise<(fileNo?: number) => ImportSummary> {
  const groups = scratch.newName('summary');
  await scratch.run(
    `CREATE TABLE ${groups} AS SELECT unnest([file_no, ${ALL}]) AS fileNo, * FROM (
       SELECT file_no, partner, currency, count(*) AS records, sum(usd) AS usd, sum(weight_kg)::DOUBLE AS kg,
         (sum(value) FILTER (usd IS NULL))::DOUBLE AS unconverted, min(date) AS first_date, max(date) AS last_date, date_precision
       FROM ${withUsd(STAGED)} GROUP BY file_no, partner, currency, date_precision)`,
  );
  const byFile = async <Row>(statement: string): Promise<Map<number, (Row & { fileNo: number })[]>> =>
    Map.groupBy(await scratch.rows<Row & { fileNo: number }>(statement), ({ fileNo }) => fileNo);
  const totals = await byFile<Omit<ImportSummary, 'unconverted' | 'topPartners'>>(
    `SELECT fileNo, ${FIGURES}, first(${dateTextSql(sql`first_date`).text} ORDER BY first_date, ${MONTHS.text} DESC, date_precision DESC) AS "from",
       last(${dateTextSql(sql`last_date`).text} ORDER BY last_date + to_months(${MONTHS.text} - 1), last_date, date_precision) AS "to"
     FROM ${groups} GROUP BY fileNo`,
  );
  const unconverted = await byFile<{ currency: string; amount: number }>(
    `SELECT fileNo, currency, sum(unconverted) AS amount FROM ${groups} WHERE unconverted IS NOT NULL GROUP BY fileNo, currency
     QUALIFY row_number() OVER (PARTITION BY fileNo ORDER BY currency) <= ${MAX_CURRENCIES} ORDER BY currency`,
  );
  const partners = await byFile<ImportSummary['topPartners'][number]>(
    `SELECT *, row_number() OVER (PARTITION BY fileNo ORDER BY valueUsd DESC NULLS LAST, weightKg DESC NULLS LAST, records DESC, partner) AS rank
     FROM (SELECT fileNo, partner, ${FIGURES} FROM ${groups} GROUP BY fileNo, partner) QUALIFY rank <= ${TOP_PARTNERS} ORDER BY rank`,
  );
  return (fileNo = ALL) => {
    const { records = 0, valueUsd = null, weightKg = null, from = null, to = null } = totals.get(fileNo)?.[0] ?? {};
    return {
      records,
      valueUsd,
      weightKg,
      from,
      to,
      unconverted: Object.fromEntries(
        (unconverted.get(fileNo) ?? []).map(({ currency, amount }) => [currency, amount]),
      ),
      topPartners: (partners.get(fileNo) ?? []).map((row) => ({
        partner: row.partner,
        records: row.records,
        valueUsd: row.valueUsd,
        weightKg: row.weightKg,
      })),
    };
  };
}

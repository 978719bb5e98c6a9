import { WORLD } from '../../../contract/trade/fields.ts';
import { periodSql } from '../../store/index.ts';
import type { Plan } from '../detect/plan.ts';
import type { Scratch } from '../scratch.ts';
import { IS_STATISTIC, NAMES_NO_COMPANY, STAGED } from '../staging.ts';
import { GOODS } from './goods.ts';

/** A total and its members may differ by this share, as rounding and revisions make them. */
export const TOLERANCE = 0.005;
/** Stands for an unknown reporter or partner, so that keys can be joined with `=`. */
export const NOBODY = '';
export const MAIN_KEYS = ['period', 'flow', 'reporter', 'partner', 'goods'];
export const AMOUNTS = ['value_usd', 'value', 'weight_kg', 'quantity'] as const;

/** The staged rows of one or more tables that may hold totals. */
export interface Statistics {
  scratch: Scratch;
  /** Takes the warnings and questions. */
  plan: Plan;
  fileNos: number[];
  /** The amount by which totals are compared with their members. */
  measure: (typeof AMOUNTS)[number];
  /** The rows name days, as a spreadsheet writes months, so they may yet be shipments. */
  isDated: boolean;
}

/** A FROM item of the rows as they now stand. */
export function rowsOf({ fileNos, measure }: Statistics): string {
  return `(SELECT * REPLACE (coalesce(reporter, '${NOBODY}') AS reporter, coalesce(partner, '${NOBODY}') AS partner),
      key_period AS period, key_goods AS goods, ${measure}::DOUBLE AS amount
    FROM ${STAGED} WHERE file_no IN (${fileNos.join(', ')}) AND key_period IS NOT NULL)`;
}

export async function mainMeasure(scratch: Scratch, fileNos: number[]): Promise<Statistics['measure']> {
  const { counts } = await scratch.row<{ counts: number[] }>(
    `SELECT [${AMOUNTS.map((name) => `count(${name})`).join(', ')}]::DOUBLE[] AS counts FROM ${STAGED} WHERE file_no IN (${fileNos.join(', ')})`,
  );
  return AMOUNTS[counts.findIndex((count) => count >= Math.max(...counts) / 2)] ?? 'value_usd';
}

/** Nothing if all the rows are shipments. */
export async function statisticsOf(scratch: Scratch, plan: Plan, fileNo: number): Promise<Statistics | undefined> {
  const { some, dated } = await scratch.row<{ some: boolean | null; dated: boolean | null }>(
    `SELECT bool_or(${IS_STATISTIC}) AS "some", bool_and(${NAMES_NO_COMPANY})
       AND (bool_and(day(date) = 1) OR bool_and(date = last_day(date)) OR bool_or(partner = '${WORLD}')) AS dated
     FROM ${STAGED} WHERE file_no = ${fileNo}`,
  );
  if (!some && !dated) return undefined;
  await scratch.run(
    `UPDATE ${STAGED} SET key_period = ${some ? periodSql().text : 'date::VARCHAR'}, key_goods = ${GOODS}
     WHERE file_no = ${fileNo} AND ${some ? IS_STATISTIC : 'true'}`,
  );
  return { scratch, plan, fileNos: [fileNo], measure: await mainMeasure(scratch, [fileNo]), isDated: !some };
}

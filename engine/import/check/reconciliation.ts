import { isMessageCode, message } from '../../../contract/catalogue.ts';
import type { Reconciliation } from '../../../contract/data/imports/index.ts';
import { mainMeasure, type Statistics } from './statistics.ts';
import type { Sheet } from '../plan-files.ts';
import type { Scratch } from '../scratch.ts';
import { ASIDE, SLOTS_PER_LINE, STAGED } from '../staging.ts';

const MAX_TOTALS = 6;

type Total = Reconciliation['totals'][number];

/** Notes the file's widest totals. `totals` is a FROM item with their keys, `theirs`, and our sum as `parts`. */
export async function recordTotals({ scratch, plan }: Statistics, totals: string): Promise<void> {
  const found = await scratch.rows<Required<Total>['of'] & Pick<Total, 'theirs' | 'ours'>>(
    `SELECT partner, trim(min(goods), '[]') AS goods, flow,
       CASE WHEN min(period) = max(period) THEN min(period) ELSE min(period) || ' – ' || max(period) END AS periods,
       sum(theirs) AS theirs, sum(parts) AS ours
     FROM (SELECT * REPLACE (CASE WHEN count(DISTINCT goods) OVER (PARTITION BY flow) = 1 THEN goods ELSE '' END AS goods,
         CASE WHEN count(DISTINCT partner) OVER (PARTITION BY flow) <= 3 THEN partner ELSE '' END AS partner) FROM ${totals} AND theirs IS NOT NULL)
     GROUP BY flow, partner ORDER BY theirs DESC, partner, flow LIMIT ${MAX_TOTALS}`,
  );
  for (const { theirs, ours, ...of } of found)
    plan.totals.push({ label: Object.values(of).filter(Boolean).join(', '), of, theirs, ours });
}

/** The sum of a table's staged rows, in the amount that most of them have. */
export async function stagedTotal(scratch: Scratch, fileNos: number[], wanted?: Statistics['measure']) {
  const measure = wanted ?? (await mainMeasure(scratch, fileNos));
  const unit = { value_usd: `'USD'`, value: 'currency', weight_kg: `'kg'`, quantity: `coalesce(unit, '')` }[measure];
  const [largest] = await scratch.rows<{ amount: number; unit: string }>(
    `SELECT sum(${measure})::DOUBLE AS amount, ${unit} AS unit FROM ${STAGED}
     WHERE file_no IN (${fileNos.join(', ')}) AND ${measure} IS NOT NULL GROUP BY 2 ORDER BY count(*) DESC, 2 LIMIT 1`,
  );
  return largest && { ...largest, measure };
}

/** The file's own totals beside ours, and what was set aside. It must run before rows are compared with the workspace. */
export async function reconcile(scratch: Scratch, { plan, fileNo }: Sheet): Promise<Reconciliation | null> {
  const ofFile = `file_no = ${fileNo}`;
  if ((await scratch.count(`${ASIDE} WHERE ${ofFile}`)) === 0 && plan.totals.length === 0) return null;
  const { measure = 'value_usd', unit = '' } = (await stagedTotal(scratch, [fileNo])) ?? {};
  const aside = await scratch.rows<{ code: string; rows: number; amount: number | null; cell: string | null }>(
    `SELECT code, count(*)::DOUBLE AS rows, sum(${measure}) AS amount, min(cell) AS cell FROM ${ASIDE} WHERE ${ofFile} GROUP BY code ORDER BY rows DESC, code`,
  );
  // The largest footer of each column of figures stands for all of it.
  const slot = `row_no % ${SLOTS_PER_LINE}`;
  const footers = await scratch.rows<{ line: number; theirs: number; ours: number }>(
    `SELECT max(line) AS line, sum(theirs) AS theirs, sum(ours) AS ours
     FROM (SELECT ${slot} AS slot, max(${measure}) AS theirs, sum(${measure}) AS added, arg_max(line, ${measure}) AS line FROM ${ASIDE} WHERE ${ofFile} AND code = 'sumLine' GROUP BY ALL)
     JOIN (SELECT ${slot} AS slot, sum(${measure})::DOUBLE AS ours FROM ${STAGED} WHERE ${ofFile} GROUP BY ALL) USING (slot)
     WHERE added = theirs OR abs(theirs - ours) < abs(added - ours) HAVING sum(theirs) IS NOT NULL`,
  );
  const labelOf = async (line: number): Promise<string> => {
    const cells = plan.table.columns.map(({ index }) => `c${index}`).join(', ');
    const labels = `list_filter([${cells}], lambda cell: regexp_matches(cell, '\\pL'))`;
    return (
      await scratch.row<{ label: string }>(
        `SELECT coalesce(left(${labels}[1], 100), '#' || line) AS label FROM ${plan.table.grid.table} WHERE line = ${line}`,
      )
    ).label;
  };
  const totals = [...plan.totals];
  for (const { line, theirs, ours } of footers) totals.unshift({ label: await labelOf(line), theirs, ours });
  return {
    unit,
    totals: totals.slice(0, MAX_TOTALS),
    setAside: aside.flatMap(({ code, rows, amount, cell }) =>
      isMessageCode(code) ? [{ reason: message(code, { cell: cell ?? '' }), rows, amount }] : [],
    ),
  };
}

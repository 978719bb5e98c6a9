import type { Plan } from '../detect/plan.ts';
import type { Scratch } from '../scratch.ts';
import { STAGED } from '../staging.ts';
import { ALL_GOODS } from '../values/hs.ts';
import { checkWhatTellsApart, tablesOverlap } from './apart.ts';
import { marksOf } from './marks.ts';
import { settleRepeats } from './repeats.ts';
import { keepLastRunningTotal } from './running-totals.ts';
import { chooseSplits, dropPartsOfFlows } from './splits.ts';
import { rowsOf, statisticsOf, type Statistics } from './statistics.ts';
import { findTotals, settleMinorTotals, settleTotals } from './totals/index.ts';

/** Everything that is settled for one table alone. */
async function checkTable(statistics: Statistics) {
  const { scratch, isDated } = statistics;
  if (!isDated) {
    await keepLastRunningTotal(statistics);
    await dropPartsOfFlows(scratch, rowsOf(statistics));
    await chooseSplits(scratch, rowsOf(statistics));
  }
  const marks = await marksOf(statistics);
  if (marks && !isDated) await settleRepeats(statistics);
  const settled = marks ? await settleMinorTotals(statistics, marks) : [];
  return { statistics, marks, settled, axes: await findTotals(statistics) };
}

/** Leaves each trade once in tables of statistics with the same keys, or asks. Shipments are left as they are. */
export async function checkStatistics(scratch: Scratch, sheets: { plan: Plan; fileNo: number }[]): Promise<void> {
  const tables = [];
  for (const { plan, fileNo } of sheets) {
    const statistics = plan.layout?.verbatim ? undefined : await statisticsOf(scratch, plan, fileNo);
    if (statistics) tables.push(await checkTable(statistics));
  }
  const [first] = tables;
  if (first) {
    const together = { ...first.statistics, fileNos: tables.flatMap(({ statistics }) => statistics.fileNos) };
    const isAlike = tables.every(
      ({ statistics: { isDated, measure } }) => isDated === together.isDated && measure === together.measure,
    );
    const plans = tables.map(({ statistics }) => statistics.plan);
    if (tables.length > 1 && !(!together.isDated && (await tablesOverlap(together, plans))) && isAlike)
      await settleTotals(
        together,
        tables.map(({ axes }) => axes),
        undefined,
      );
    else for (const { statistics, axes, marks } of tables) await settleTotals(statistics, [axes], marks);
  }
  for (const { statistics, marks, settled } of tables)
    if (marks && !statistics.isDated) await checkWhatTellsApart(statistics, marks, settled);
  const own = sheets
    .filter(({ plan }) => !plan.layout?.verbatim && (plan.sources.hs ?? tables.length > 0))
    .map(({ fileNo }) => fileNo);
  if (own.length === 0) return;
  await scratch.run(
    `UPDATE ${STAGED} SET hs = NULL, product = coalesce(product, 'All commodities') WHERE file_no IN (${own.join(', ')}) AND hs = '${ALL_GOODS}'`,
  );
}

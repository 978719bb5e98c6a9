import { message } from '../../../contract/catalogue.ts';
import { precisionOfRun } from '../../../contract/trade/periods.ts';
import { periodSql } from '../../store/index.ts';
import { setAside, STAGED } from '../staging.ts';
import { rowsOf, type Statistics } from './statistics.ts';

const SAYS_RUNNING = /cumul|acumul|kumul|year.to.date|\bytd\b|нарастающ|累计|累計|누계|누적/i;

/** Where a file says that its months are running totals, and they do only rise, each year's last is its figure. */
export async function keepLastRunningTotal(statistics: Statistics): Promise<void> {
  const { scratch, plan } = statistics;
  const { table, slots, measure } = plan;
  const headers = slots.flatMap(({ amounts }) => Object.values(amounts).map(({ column }) => column.label));
  if (
    ![...table.header.titles, ...table.notes, measure?.name ?? '', ...headers].some((line) => SAYS_RUNNING.test(line))
  )
    return;
  const months = `(FROM ${rowsOf(statistics)} WHERE date_precision = 'month')`;
  const { steps, falls } = await scratch.row<{ steps: number; falls: number }>(
    `SELECT count(before)::DOUBLE AS steps, count(*) FILTER (amount < before * 0.99)::DOUBLE AS falls
     FROM (SELECT sum(amount) AS amount, lag(sum(amount)) OVER (PARTITION BY year(date), flow, reporter, partner, goods ORDER BY date) AS before
       FROM ${months} GROUP BY date, flow, reporter, partner, goods)`,
  );
  if (steps === 0 || falls > steps / 20) return;
  const earlier = `SELECT row_no FROM ${months} QUALIFY date < max(date) OVER (PARTITION BY year(date), flow, reporter, partner, goods)`;
  await setAside(scratch, `row_no IN (${earlier})`, 'totals', 'earlierRunningTotal');
  const lengths = Array.from({ length: 12 }, (_, at) => `'${precisionOfRun(1, at + 1)}'`);
  const own = `file_no = ${statistics.fileNos.join()} AND key_period IS NOT NULL`;
  await scratch.run(
    `UPDATE ${STAGED} SET date = date_trunc('year', date), date_precision = [${lengths.join(', ')}][month(date)] WHERE ${own} AND date_precision = 'month'`,
  );
  await scratch.run(`UPDATE ${STAGED} SET key_period = ${periodSql().text} WHERE ${own}`);
  plan.warnings.push(message('runningTotalsRead'));
}

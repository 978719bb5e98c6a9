import { message } from '../../../../contract/catalogue.ts';
import { WORLD } from '../../../../contract/trade/fields.ts';
import type { Plan } from '../detect/plan.ts';
import { BY_TRANSPORT } from '../rows/sum-signs.ts';
import type { Scratch } from '../scratch.ts';
import { AMOUNT, IS_STATISTIC, MONTH_OR_YEAR, NAMES_NO_COMPANY, sameSql, setAside, STAGED } from '../staging.ts';
import { ALL_GOODS } from '../values/hs.ts';
import { GOODS } from './goods.ts';
import { dropGroups, TOLERANCE, warnOfGroups } from './groups.ts';

const KEYS = ['period', 'flow', 'reporter', 'partner', 'goods'];
const isWorld = (country: string): string => `${country} IS NOT DISTINCT FROM '${WORLD}'`;

/** A FROM item of one file's rows of statistics, as they stand. */
type Statistics = string;

async function dropPartsOfFlows(scratch: Scratch, rows: Statistics): Promise<void> {
  if ((await scratch.count(`${rows} WHERE flow_level = 'part'`)) === 0) return;
  const within = (partner: string): string => `SELECT part.row_no FROM ${rows} AS part SEMI JOIN
      (SELECT DISTINCT ${KEYS.join(', ')} FROM ${rows} WHERE flow_level IS NULL) AS whole
    ON ${sameSql(['period', 'flow', 'reporter'], 'part', 'whole')} AND ${partner} AND starts_with(part.goods, whole.goods)
    WHERE part.flow_level = 'part'`;
  const parts = `${within(sameSql(['partner'], 'part', 'whole'))} UNION ${within(isWorld('whole.partner'))}`;
  await setAside(scratch, `row_no IN (${parts})`, 'totals', 'partOfFlow');
}

/** Of the ways in which a figure is split, keeps one that adds up to it, or else the figure itself. */
async function chooseSplits(scratch: Scratch, rows: Statistics): Promise<void> {
  if ((await scratch.count(`(SELECT DISTINCT splits FROM ${rows})`)) < 2) return;
  const keys = [...KEYS, 'flow_level'];
  const group = `PARTITION BY ${keys.join(', ')}`;
  const chosen = `SELECT * FROM (
      SELECT *, coalesce(max(amount) FILTER (splits = 0) OVER (${group}), max(amount) OVER (${group})) AS total
      FROM (SELECT ${keys.join(', ')}, splits, sum(amount) AS amount FROM ${rows} GROUP BY ALL))
    WHERE abs(amount - total) <= 0.01 + abs(total) * 1e-7
    QUALIFY row_number() OVER (${group} ORDER BY splits & ${BY_TRANSPORT} DESC, bit_count(splits) DESC, splits) = 1`;
  const others = `SELECT row_no FROM ${rows} AS own ANTI JOIN (${chosen}) AS chosen ON ${sameSql([...keys, 'splits'], 'own', 'chosen')}`;
  await setAside(scratch, `row_no IN (${others})`, 'totals', 'otherSplit');
}

/** For each row, the keys of every total in the file that would include it. Nothing if the file can have none. */
async function totalsAboveSql(scratch: Scratch, rows: Statistics): Promise<string | undefined> {
  const has = await scratch.row<{ reporter: boolean; partner: boolean; years: boolean; lengths: number[] | null }>(
    `SELECT bool_or(${isWorld('reporter')}) AS reporter, bool_or(${isWorld('partner')}) AS partner,
       count(DISTINCT length(period)) > 1 AS years,
       (WITH codes AS (SELECT DISTINCT goods FROM ${rows})
        SELECT list(DISTINCT size::INTEGER) FROM codes, range(0, 14) AS sizes(size)
        WHERE size < length(goods) AND left(goods, size) IN (FROM codes)) AS lengths
     FROM ${rows}`,
  );
  const wider = {
    reporter: has.reporter ? [`'${WORLD}'`] : [],
    partner: has.partner ? [`'${WORLD}'`] : [],
    period: has.years ? ['left(period, 4)'] : [],
    goods: (has.lengths ?? []).map((length) => `left(goods, ${length})`),
  };
  if (Object.values(wider).flat().length === 0) return undefined;
  let query = `SELECT *, 0 AS steps FROM ${rows}`;
  for (const [key, totals] of Object.entries(wider).filter(([, list]) => list.length > 0)) {
    query = `SELECT * EXCLUDE (wider) REPLACE (coalesce(wider, ${key}) AS ${key}, steps + (wider IS NOT NULL)::INTEGER AS steps)
      FROM (SELECT *, unnest(list_append(list_filter(list_distinct([${totals.join(', ')}]),
        lambda total: total IS DISTINCT FROM ${key}), NULL)) AS wider FROM (${query}))`;
  }
  return `(SELECT ${KEYS.join(', ')}, sum(amount) AS parts, count(*) AS part_count FROM (${query}) WHERE steps > 0 GROUP BY ALL)`;
}

/** Totals over countries that cross finer rows without including them: World × 8507 beside China × 85. */
async function dropCrossingTotals(scratch: Scratch, rows: Statistics): Promise<void> {
  for (const [side, other] of [
    ['reporter', 'partner'],
    ['partner', 'reporter'],
  ] as const) {
    if ((await scratch.count(`${rows} WHERE ${isWorld(side)}`)) === 0) continue;
    const crossing = `SELECT row_no FROM ${rows} AS total SEMI JOIN
        (SELECT DISTINCT period, flow, ${other}, goods FROM ${rows} WHERE ${side} <> '${WORLD}') AS part
      ON ${sameSql(['period', 'flow'], 'total', 'part')} AND starts_with(total.goods, part.goods)
        AND (${sameSql([other], 'total', 'part')} OR ${isWorld(`part.${other}`)})
      WHERE ${isWorld(`total.${side}`)}`;
    await setAside(scratch, `row_no IN (${crossing})`, 'totals', 'totalOfParts');
  }
}

async function dropTotals(scratch: Scratch, plan: Plan, rows: Statistics, onlyIfExact: boolean): Promise<void> {
  const above = await totalsAboveSql(scratch, rows);
  if (!above) return;
  const totals = scratch.newName('totals');
  const isExact = 'part_count > 1 AND abs(parts - amount) <= abs(amount) * 1e-6';
  await scratch.run(
    `CREATE TABLE ${totals} AS SELECT own.* FROM ${rows} AS own JOIN ${above} AS above ON ${sameSql(KEYS, 'own', 'above')}
     WHERE ${onlyIfExact ? isExact : 'true'}`,
  );
  await setAside(scratch, `row_no IN (SELECT row_no FROM ${totals})`, 'totals', 'totalOfParts');
  if (onlyIfExact) return;
  const [worst] = await scratch.rows<{ count: number; where: string; total: number; parts: number }>(
    `SELECT (count(*) OVER ())::DOUBLE AS count, round(total, 2) AS total, round(parts, 2) AS parts,
       concat_ws(', ', own.period, own.flow, own.reporter, own.partner, nullif(trim(own.goods, '[]'), '')) AS "where"
     FROM (SELECT ${KEYS.join(', ')}, sum(amount) AS total FROM ${totals} GROUP BY ALL) AS own
     JOIN ${above} AS above ON ${sameSql(KEYS, 'own', 'above')}
     WHERE abs(parts - total) > abs(total) * ${TOLERANCE} ORDER BY abs(parts - total) DESC, "where" LIMIT 1`,
  );
  if (worst) plan.warnings.push(message('partsDiffer', worst));
  await dropCrossingTotals(scratch, rows);
}

/** Where a file of statistics holds a total and its parts, leaves one level of them. */
export async function checkTotals(scratch: Scratch, plan: Plan, fileNo: number): Promise<void> {
  if (plan.layout?.verbatim) return;
  const ofFile = `file_no = ${fileNo}`;
  const rowsWhere = (condition: string): Statistics =>
    `(SELECT row_no, ${MONTH_OR_YEAR} AS period, flow, reporter, partner, ${GOODS} AS goods, flow_level, splits, ${AMOUNT} AS amount
      FROM ${STAGED} WHERE ${ofFile} AND ${condition})`;
  const { statistics, onlyFirsts } = await scratch.row<{ statistics: boolean | null; onlyFirsts: boolean | null }>(
    `SELECT bool_or(${IS_STATISTIC}) AS statistics, bool_and(day(date) = 1 AND ${NAMES_NO_COMPANY}) AS onlyFirsts
     FROM ${STAGED} WHERE ${ofFile}`,
  );
  if (statistics) {
    const rows = rowsWhere(IS_STATISTIC);
    await dropPartsOfFlows(scratch, rows);
    await chooseSplits(scratch, rows);
    await dropGroups(scratch, plan, rows, false);
    await dropTotals(scratch, plan, rows, false);
    await warnOfGroups(scratch, plan, rows);
  } else if (onlyFirsts) {
    // A spreadsheet writes a month as its first day. Such a row is a total only if it says so and its parts prove it.
    await dropGroups(scratch, plan, rowsWhere('true'), true);
    const saysSo = await scratch.count(`${rowsWhere('true')} WHERE ${isWorld('partner')} OR goods = ''`);
    if (saysSo > 0) await dropTotals(scratch, plan, rowsWhere('true'), true);
    await warnOfGroups(scratch, plan, rowsWhere('true'));
  }
  await scratch.run(
    `UPDATE ${STAGED} SET hs = NULL, product = coalesce(product, 'All commodities') WHERE ${ofFile} AND hs = '${ALL_GOODS}'`,
  );
}

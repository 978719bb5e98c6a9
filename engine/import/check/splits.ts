import { WORLD } from '../../../contract/trade/fields.ts';
import { BY_TRANSPORT } from '../rows/sum-signs.ts';
import type { Scratch } from '../scratch.ts';
import { sameSql, setAside } from '../staging.ts';
import { MAIN_KEYS as KEYS } from './statistics.ts';

/* Totals that a file marks as such: whole flows, unsplit figures, and World. `rows` is a `rowsOf`. */

const isWorld = (country: string): string => `${country} = '${WORLD}'`;

export async function dropPartsOfFlows(scratch: Scratch, rows: string): Promise<void> {
  if ((await scratch.count(`${rows} WHERE flow_level = 'part'`)) === 0) return;
  const within = (partner: string): string => `SELECT part.row_no FROM ${rows} AS part SEMI JOIN
      (SELECT DISTINCT ${KEYS.join(', ')} FROM ${rows} WHERE flow_level IS NULL) AS whole
    ON ${sameSql(['period', 'flow', 'reporter'], 'part', 'whole')} AND ${partner} AND starts_with(part.goods, whole.goods)
    WHERE part.flow_level = 'part'`;
  const parts = `${within(sameSql(['partner'], 'part', 'whole'))} UNION ${within(isWorld('whole.partner'))}`;
  await setAside(scratch, `row_no IN (${parts})`, 'totals', 'partOfFlow');
}

/** Of the ways in which a figure is split, keeps one that adds up to it, or else the figure itself. */
export async function chooseSplits(scratch: Scratch, rows: string): Promise<void> {
  if ((await scratch.count(`(SELECT DISTINCT splits FROM ${rows})`)) < 2) return;
  const keys = [...KEYS, 'flow_level'];
  const group = `PARTITION BY ${keys.join(', ')}`;
  const chosen = `SELECT * FROM (
      SELECT *, coalesce(max(amount) FILTER (splits = 0) OVER (${group}), max(amount) OVER (${group})) AS total
      FROM (SELECT ${keys.join(', ')}, splits, coalesce(sum(amount), 0) AS amount FROM ${rows} GROUP BY ALL))
    WHERE abs(amount - total) <= 0.01 + abs(total) * 1e-7
    QUALIFY row_number() OVER (${group} ORDER BY splits & ${BY_TRANSPORT} DESC, bit_count(splits) DESC, splits) = 1`;
  const others = `SELECT row_no FROM ${rows} AS own ANTI JOIN (${chosen}) AS chosen ON ${sameSql([...keys, 'splits'], 'own', 'chosen')}`;
  await setAside(scratch, `row_no IN (${others})`, 'totals', 'otherSplit');
}

/** Totals over countries that cross finer rows without including them: World × 8507 beside China × 85. */
export async function dropCrossingTotals(scratch: Scratch, rows: string): Promise<void> {
  for (const [side, other] of [
    ['reporter', 'partner'],
    ['partner', 'reporter'],
  ] as const) {
    if ((await scratch.count(`${rows} WHERE ${isWorld(side)}`)) === 0) continue;
    const crossing = `SELECT row_no FROM ${rows} AS total SEMI JOIN
        (SELECT DISTINCT period, flow, ${other}, goods FROM ${rows} WHERE ${side} NOT IN ('${WORLD}', '')) AS part
      ON ${sameSql(['period', 'flow'], 'total', 'part')} AND starts_with(total.goods, part.goods)
        AND (${sameSql([other], 'total', 'part')} OR ${isWorld(`part.${other}`)})
      WHERE ${isWorld(`total.${side}`)}`;
    await setAside(scratch, `row_no IN (${crossing})`, 'totals', 'totalOfParts');
  }
}

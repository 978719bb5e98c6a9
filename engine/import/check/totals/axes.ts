import { REST_OF, WORLD } from '../../../../contract/trade/fields.ts';
import { monthSpan } from '../../../../contract/trade/periods.ts';
import { textLiteral } from '../../../duckdb/index.ts';
import { STAGED } from '../../staging.ts';
import { ALL_GOODS, LISTED_CODE } from '../../values/hs.ts';
import { placeOf } from '../../values/places.ts';
import { MAIN_KEYS, rowsOf, TOLERANCE, type Statistics } from '../statistics.ts';
import type { Axis } from './cube.ts';
import { countryItems, namedItems } from './items.ts';
import type { Verdict } from './judge.ts';
import { judgeNames } from './judge-names.ts';
import type { Item } from './proofs.ts';
import type { Names } from './series.ts';

const restOf = (name: string): string => `${textLiteral(REST_OF)} || ${name}`;

export function axisOf(key: string, verdict: Verdict | undefined, asRest: Axis['asRest']): Axis {
  const totals = [...(verdict?.totals ?? [])];
  return {
    key,
    asRest,
    links: totals.flatMap(([total, { members }]) =>
      members.map((member): Axis['links'][number] => [member.key, total.key]),
    ),
    withoutRest: totals.flatMap(([total, { keepsRest }]) => (keepsRest ? [] : [total.key])),
  };
}

const hasSeveral = async (statistics: Statistics, key: string): Promise<boolean> =>
  (await statistics.scratch.count(`(SELECT DISTINCT ${key} FROM ${rowsOf(statistics)} LIMIT 2)`)) > 1;

const mainNames = (statistics: Statistics, key: string, all: string, field = key, label = key): Names => ({
  rows: rowsOf(statistics),
  key,
  label,
  field,
  all: textLiteral(all),
  beside: MAIN_KEYS.filter((each) => each !== key),
});

async function rename(statistics: Statistics, key: string, item: Item, assignment: string): Promise<void> {
  const rows = `SELECT row_no FROM ${rowsOf(statistics)} WHERE ${key} = ${textLiteral(item.key)}`;
  await statistics.scratch.run(`UPDATE ${STAGED} SET ${assignment} WHERE row_no IN (${rows})`);
}

/** A total often leaves empty the keys that all its members share or that it sums over, and would so never meet them. */
export async function fillKeysOfTotals(statistics: Statistics): Promise<boolean> {
  const { scratch } = statistics;
  const rows = rowsOf(statistics);
  const found = await scratch.rows<{ partner: string; noReporter: boolean; noGoods: boolean }>(
    `SELECT partner, bool_and(reporter = '') AS noReporter, bool_and(goods IN ('[]', '')) AS noGoods FROM ${rows} GROUP BY ALL`,
  );
  const lacking = (key: 'noReporter' | 'noGoods'): string[] =>
    found.every((each) => each[key])
      ? []
      : found
          .filter((each) => each[key] && each.partner && !['country', 'residual'].includes(placeOf(each.partner).kind))
          .map(({ partner }) => partner);
  const fill = async (partners: string[], assignment: string): Promise<void> => {
    if (partners.length === 0) return;
    const list = await scratch.tableOf(
      { name: 'VARCHAR' },
      partners.map((name) => [name]),
    );
    await scratch.run(
      `UPDATE ${STAGED} SET ${assignment} WHERE row_no IN (SELECT row_no FROM ${rows} WHERE partner IN (FROM ${list}))`,
    );
  };
  await fill(
    lacking('noReporter'),
    `reporter = (SELECT CASE WHEN min(reporter) = max(reporter) THEN min(reporter) ELSE '${WORLD}' END FROM ${rows} WHERE reporter <> '')`,
  );
  await fill(lacking('noGoods'), `hs = '${ALL_GOODS}', key_goods = ''`);
  return lacking('noGoods').some((partner) => partner !== WORLD);
}

export async function countryAxis(
  statistics: Statistics,
  side: 'reporter' | 'partner',
  overAllGoods = false,
): Promise<Axis> {
  const names = mainNames(statistics, side, WORLD);
  if (overAllGoods) names.beside = names.beside.filter((key) => key !== 'goods');
  const verdict = (await hasSeveral(statistics, side)) ? await judgeNames(statistics, names, countryItems) : undefined;
  if (verdict?.world && verdict.world.key !== WORLD)
    await rename(statistics, side, verdict.world, `${side} = '${WORLD}'`);
  return axisOf(side, verdict, { [side]: restOf(`own.${side}`) });
}

/** The code in the goods of a row, with its list: `0901`, or `sitc 071`. */
const codeOf = (goods: string): string | undefined =>
  /^\d+$/.test(goods) ? goods : LISTED_CODE.exec(goods.slice(1))?.[0];

export async function distinctOf({ scratch }: Statistics, rows: string, key: string): Promise<string[]> {
  return (await scratch.rows<{ key: string }>(`SELECT DISTINCT ${key} AS key FROM ${rows}`)).map((row) => row.key);
}

/** Each code with the shorter ones that it begins with. */
export async function codeLinks(statistics: Statistics): Promise<Axis['links']> {
  const goods = await statistics.scratch.rows<{ key: string; sum: number }>(
    `SELECT goods AS key, coalesce(sum(amount), 0) AS sum FROM ${rowsOf(statistics)} GROUP BY ALL`,
  );
  const byCode = Map.groupBy(
    goods.filter(({ key }) => codeOf(key)),
    ({ key }) => codeOf(key) ?? '',
  );
  const pairs = [...byCode].flatMap(([code, own]) =>
    Array.from({ length: code.length - 1 }, (_, at) => byCode.get(code.slice(0, at + 1)) ?? [])
      .flat()
      .flatMap((wider) => own.map((part) => ({ part, wider }))),
  );
  // Only HS codes get back a lost zero. In other lists 2 may be 02, which 20 is no part of, and the figures show it.
  const listed = pairs.filter(({ wider }) => !/^\d/.test(wider.key));
  const isNested =
    listed.filter(({ part, wider }) => part.sum > wider.sum * (1 + TOLERANCE)).length <= listed.length / 20;
  return pairs.filter(({ wider }) => isNested || /^\d/.test(wider.key)).map(({ part, wider }) => [part.key, wider.key]);
}

export async function goodsAxis(statistics: Statistics): Promise<Axis> {
  const goods = await distinctOf(statistics, rowsOf(statistics), 'goods');
  const isWithinAnother = new Set((await codeLinks(statistics)).map(([name]) => name));
  const names = mainNames(
    statistics,
    'goods',
    '',
    'product',
    `CASE WHEN regexp_full_match(hs, '\\d+') THEN hs ELSE coalesce(hs, product) END`,
  );
  if (isWithinAnother.size > 0) {
    const finer = await statistics.scratch.tableOf(
      { key: 'VARCHAR' },
      [...isWithinAnother].map((key) => [key]),
    );
    names.rows = `(FROM ${names.rows} WHERE goods NOT IN (FROM ${finer}))`;
  }
  const verdict =
    goods.length > 1
      ? await judgeNames(statistics, names, (series) => namedItems(series, '', (key) => codeOf(key) !== undefined))
      : undefined;
  if (verdict?.world && verdict.world.key !== '')
    await rename(statistics, 'goods', verdict.world, `hs = '${ALL_GOODS}', product = NULL, key_goods = ''`);
  const name = `CASE WHEN total.goods = '' THEN 'all goods' ELSE coalesce(own.hs, own.product) END`;
  return axisOf('goods', verdict, { product: restOf(name) });
}

/** Each period with the longer ones that hold it. */
export async function periodAxis(statistics: Statistics): Promise<Axis> {
  const periods = statistics.isDated ? [] : await distinctOf(statistics, rowsOf(statistics), 'period');
  const spans = periods.map((key) => ({ key, ...monthSpan(key) }));
  const links = spans.flatMap((wide) =>
    wide.from === wide.to
      ? []
      : spans
          .filter((own) => own !== wide && own.from >= wide.from && own.to <= wide.to)
          .map((own): Axis['links'][number] => [own.key, wide.key]),
  );
  return { key: 'period', links, withoutRest: [], asRest: { description: restOf('total.period') } };
}

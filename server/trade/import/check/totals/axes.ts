import { AppError, message } from '../../../../../contract/catalogue.ts';
import { REST_OF, WORLD } from '../../../../../contract/trade/fields.ts';
import { countryName } from '../../../../../contract/trade/labels.ts';
import { monthSpan } from '../../../../../contract/trade/periods.ts';
import { textLiteral } from '../../../duckdb/index.ts';
import { findColumn } from '../../detect/given.ts';
import { answer, ask, meaningOf } from '../../questions.ts';
import { rowsAt } from '../../rows/examples.ts';
import { ASIDE, setAside, STAGED } from '../../staging.ts';
import { resolveCountry } from '../../values/countries.ts';
import { ALL_GOODS, LISTED_CODE } from '../../values/hs.ts';
import { placeOf } from '../../values/places.ts';
import { MAIN_KEYS, rowsOf, TOLERANCE, type Statistics } from '../statistics.ts';
import type { Axis } from './cube.ts';
import { countryItems, namedItems } from './items.ts';
import { judge, type Doubt, type Verdict } from './judge.ts';
import type { Item } from './proofs.ts';
import { loadSeries, type Breakdown } from './series.ts';

const MAX_ASKED_APART = 3;
const HOLDS = 'holds:';
const restOf = (name: string): string => `${textLiteral(REST_OF)} || ${name}`;

/** A column of names, and the field by which `--means` knows it. */
interface Names extends Breakdown {
  field: string;
}

/** What the user has said of a name overrules its words. */
function withMeanings({ plan }: Statistics, field: string, items: Item[]): Item[] {
  return items.map((item): Item => {
    const meaning = meaningOf(plan, field, item.label);
    if (meaning?.startsWith(HOLDS)) {
      const held = meaning
        .slice(HOLDS.length)
        .split('+')
        .map((name) => items.find(({ label }) => label === name || label === resolveCountry(name)));
      if (held.includes(undefined) && meaning !== plan.remembered.means?.[`${field}:${item.label}`])
        throw new AppError('optionUnused', {
          option: `means ${field}:${item.label}=${meaning}`,
          file: plan.table.file.name,
        });
      return { ...item, kind: 'group', holds: ({ key }) => held.some((each) => each?.key === key), says: undefined };
    }
    if (meaning && !['total', 'group', 'area'].includes(meaning) && !resolveCountry(meaning))
      throw new AppError('badConstant', { field, value: meaning, expected: 'total, group, area, holds:A+B' });
    return meaning === 'total'
      ? { ...item, kind: 'world' }
      : meaning === 'area'
        ? { ...item, kind: 'single', says: undefined }
        : item;
  });
}

async function askAboutNames(statistics: Statistics, names: Names, doubts: Doubt[], all: Item[]): Promise<void> {
  const { scratch, plan } = statistics;
  const { field } = names;
  const rowsOfItems = (items: Item[]) =>
    rowsAt(
      scratch,
      plan,
      `SELECT min(line) FROM ${names.rows} WHERE amount > 0 AND ${names.key} IN (${items.map(({ key }) => textLiteral(key)).join(', ')}) GROUP BY ${names.key}`,
    );
  const asking = {
    kind: 'means',
    field: field === 'partner' || field === 'reporter' || field === 'product' ? field : null,
  } as const;
  const meaning = (name: string, what: string) => ({ means: { [`${field}:${name}`]: what } });
  if (doubts.length > MAX_ASKED_APART) {
    const examples = doubts.slice(0, 30).map(({ item }) => item.label);
    const answers = [
      answer('answerAllGroups', {}, meaning('*', 'group')),
      answer('answerAllAreas', {}, meaning('*', 'area')),
    ];
    const areGroups = doubts.filter(({ likely }) => likely !== 'area').length >= doubts.length / 2;
    const rows = await rowsOfItems(doubts.slice(0, 8).map(({ item }) => item));
    ask(
      plan,
      'whatAreNames',
      { names: examples.join('; '), count: doubts.length },
      { ...asking, examples, rows, answers: areGroups ? answers : answers.toReversed() },
    );
    return;
  }
  for (const { item, members, likely } of doubts) {
    const below = all.slice(all.indexOf(item) + 1);
    const end = below.findIndex(
      (each, at) =>
        !members.includes(each) ||
        each.kind === 'suspect' ||
        below.slice(0, at + 1).reduce((sum, { sum: own }) => sum + own, 0) > item.sum,
    );
    const held = (end < 0 ? below : below.slice(0, end)).map(({ label }) => label);
    // Where the list of members ends is not known either.
    const runs = [0, 1, 2].filter((fewer) => fewer < held.length).map((fewer) => held.slice(0, held.length - fewer));
    const mayHold = held.length > 0 && held.length <= 30 && item.kind === 'suspect';
    const kinds = {
      total: likely === 'total' ? [answer('answerTotal', {}, meaning(item.label, 'total'))] : [],
      group: [
        ...(mayHold ? runs : []).map((run) =>
          answer(
            'answerHolds',
            { names: run.map((key) => countryName(key, 'en')).join(', ') },
            meaning(item.label, HOLDS + run.join('+')),
          ),
        ),
        answer('answerGroup', {}, meaning(item.label, 'group')),
      ],
      area: [answer('answerArea', {}, meaning(item.label, 'area'))],
    };
    const answers = [...new Set([likely, 'total', 'group', 'area'] as const)].flatMap((kind) => kinds[kind]);
    const rows = await rowsOfItems([item, ...members.toSorted((a, b) => b.sum - a.sum).slice(0, 4)]);
    ask(
      plan,
      item.kind === 'named' ? 'nameMayBeSum' : 'whatIsName',
      { name: item.label },
      { ...asking, examples: [item.label], rows, answers },
    );
  }
}

/** A footer over all periods shows whether the names in doubt are counted in it. */
async function meaningByFooter(
  { scratch, fileNos, measure }: Statistics,
  { rows, key }: Names,
  doubts: Doubt[],
): Promise<'area' | 'group' | undefined> {
  const { footer, all, doubted } = await scratch.row<Record<'footer' | 'all' | 'doubted', number | null>>(
    `SELECT sum(amount) AS "all", sum(amount) FILTER (${key} IN (${doubts.map(({ item }) => textLiteral(item.key)).join(', ')})) AS doubted,
       (SELECT sum(${measure}) FROM ${ASIDE} WHERE file_no = ${fileNos.join()} AND code = 'sumLine' GROUP BY line ORDER BY 1 DESC NULLS LAST LIMIT 1) AS footer
     FROM ${rows}`,
  );
  if (!footer || !all || !doubted) return undefined;
  const isFooter = (sum: number): boolean => Math.abs(sum - footer) < Math.min(doubted / 10, footer * TOLERANCE);
  return isFooter(all) ? 'area' : isFooter(all - doubted) ? 'group' : undefined;
}

/** The names that a layout lists as aggregates, by the cells of other columns. */
async function aggregatesOf({ scratch, plan }: Statistics, { field, key, rows }: Names): Promise<string[]> {
  const listed = plan.layout?.aggregates?.[field === 'partner' || field === 'reporter' ? field : 'goods'];
  const tests = Object.entries(listed ?? {}).flatMap(([header, pattern]) => {
    const column = findColumn(plan.table, header);
    return column ? [`regexp_full_match(c${column.index}, ${textLiteral(`(?i)${pattern}`)})`] : [];
  });
  if (tests.length === 0 || key.startsWith('mark')) return [];
  const lines = `SELECT line FROM ${plan.table.grid.table} WHERE ${tests.join(' OR ')}`;
  return (
    await scratch.rows<{ key: string }>(`SELECT DISTINCT ${key} AS key FROM ${rows} WHERE line IN (${lines})`)
  ).map((row) => row.key);
}

/** Judges one column's names, sets aside the groups that overlap, and asks about those left in doubt. */
export async function judgeNames(
  statistics: Statistics,
  names: Names,
  describe: (series: Awaited<ReturnType<typeof loadSeries>>['series']) => Item[],
): Promise<Verdict | undefined> {
  const { scratch, plan, isDated } = statistics;
  const { series, step } = await loadSeries(scratch, names);
  if (series.length < 2) return undefined;
  const aggregates = await aggregatesOf(statistics, names);
  const { grid, columns } = plan.table;
  const lists = await scratch.rows<{ line: number }>(
    `SELECT line FROM ${grid.table} WHERE ${columns
      .slice(0, 4)
      .map(({ index }) => `regexp_full_match(c${index}, '(?i)(of which|dont|davon|darunter|其中|в том числе)[:：]?')`)
      .join(' OR ')}`,
  );
  for (const own of series) own.headsList = lists.some(({ line }) => line === own.line + 1);
  const described = describe(series).map((item): Item =>
    aggregates.includes(item.key) && item.kind !== 'world'
      ? { ...item, isAggregate: true, kind: item.kind === 'group' ? 'group' : 'suspect' }
      : item,
  );
  const all = withMeanings(statistics, names.field, described);
  const groups = all.filter(({ label }) => meaningOf(plan, names.field, label) === 'group');
  const verdict = judge(
    all.filter((item) => !groups.includes(item)),
    step,
  );
  const open = verdict.doubts.filter(({ item }) => {
    const meaning = meaningOf(plan, names.field, item.label, true);
    if (meaning === 'group') groups.push(item);
    return meaning === undefined && !(isDated && item.kind === 'named');
  });
  const byFooter = open.length > 0 ? await meaningByFooter(statistics, names, open) : undefined;
  if (byFooter === 'group') groups.push(...open.map(({ item }) => item));
  if (open.length > 0 && !byFooter) await askAboutNames(statistics, names, open, all);
  const listOf = (items: Item[]): string =>
    items
      .slice(0, 10)
      .map(({ label }) => label)
      .join('; ');
  if (verdict.slight.length > 0) plan.warnings.push(message('namesUnproven', { names: listOf(verdict.slight) }));

  const overlapping = [...verdict.overlapping, ...groups];
  if (overlapping.length > 0) {
    const isOne = `${names.key} IN (FROM ${await scratch.tableOf(
      { key: 'VARCHAR' },
      overlapping.map(({ key }) => [key]),
    )})`;
    const cell = `hash(${names.beside.join(', ')})`;
    const beside = `SELECT row_no FROM ${names.rows} WHERE ${isOne} AND ${cell} IN (SELECT ${cell} FROM ${names.rows} WHERE NOT ${isOne})`;
    await setAside(scratch, `row_no IN (${beside})`, 'totals', 'overlappingGroup');
    plan.warnings.push(message('groupsSetAside', { groups: listOf(overlapping) }));
  }
  return verdict;
}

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

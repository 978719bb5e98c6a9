import { message } from '../../../../contract/catalogue.ts';
import { textLiteral } from '../../../duckdb/index.ts';
import { findColumn } from '../../detect/given.ts';
import { meaningOf } from '../../detect/questions.ts';
import { ASIDE, setAside } from '../../staging.ts';
import { TOLERANCE, type Statistics } from '../statistics.ts';
import { judge, type Doubt, type Verdict } from './judge.ts';
import { askAboutNames, withMeanings } from './meanings.ts';
import { withIndentedGroups } from './indented.ts';
import type { Item } from './proofs.ts';
import { loadSeries, type Named, type Names } from './series.ts';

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
  describe: (series: Named[]) => Item[],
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
  const described = (await withIndentedGroups(statistics, series, describe(series))).map((item): Item =>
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

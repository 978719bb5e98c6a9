import { WORLD } from '../../../../contract/trade/fields.ts';
import { textLiteral } from '../../../duckdb/index.ts';
import type { Column } from '../../detect/table.ts';
import { dropCrossingTotals } from '../splits.ts';
import { MAIN_KEYS, rowsOf, type Statistics } from '../statistics.ts';
import { markedRowsOf, type Marks } from '../marks.ts';
import { axisOf, codeLinks, countryAxis, distinctOf, fillKeysOfTotals, goodsAxis, periodAxis } from './axes.ts';
import { holdsExactly, replaceTotals, type Axis } from './cube.ts';
import { namedItems } from './items.ts';
import { judgeNames } from './judge-names.ts';

export type { Axis };

const withDetail = (rows: string, detail: string[]): string =>
  `(SELECT *, hash(file_no, flow_level, ${[...detail, '0'].join(', ')}) AS detail FROM ${rows})`;

/** Settles the totals among ports, regimes and columns that no field takes. Returns the columns that had some. */
export async function settleMinorTotals(statistics: Statistics, marks: Marks): Promise<Column[]> {
  const rows = markedRowsOf(statistics, marks);
  const settled: Column[] = [];
  for (const { column, key, alike } of marks.columns.filter(({ isCountry }) => !isCountry)) {
    // A column that only names the group of another's names does not tell those rows apart.
    const beside = [
      ...MAIN_KEYS,
      ...marks.columns.filter((other) => other.key !== key && !alike.includes(other.key)).map((other) => other.key),
    ];
    const names = { rows, key, label: key, field: column.name, beside, all: 'NULL' };
    const verdict = await judgeNames(statistics, names, (series) => namedItems(series, '\0', () => false));
    const axis = axisOf(key, verdict, marks.restOf(column));
    if (verdict?.world) {
      const { key: all } = verdict.world;
      axis.links.push(
        ...(await distinctOf(statistics, rows, key)).flatMap((name): Axis['links'] =>
          name === all ? [] : [[name, all]],
        ),
      );
    }
    if (axis.links.length > 0) settled.push(column);
    await replaceTotals(statistics, { rows: withDetail(rows, []), axes: [axis], fixed: beside });
  }
  return settled;
}

/** Works out which of one table's reporters, partners and goods hold others. */
export async function findTotals(statistics: Statistics): Promise<Axis[]> {
  const overAllGoods = await fillKeysOfTotals(statistics);
  return [
    await countryAxis(statistics, 'reporter'),
    await countryAxis(statistics, 'partner', overAllGoods),
    await goodsAxis(statistics),
  ];
}

/** Leaves one level of every total, in tables that are read together. `found` is what `findTotals` gave for each. */
export async function settleTotals(statistics: Statistics, found: Axis[][], marks: Marks | undefined): Promise<void> {
  const plain = rowsOf(statistics);
  const detail = marks?.columns.flatMap(({ key, isCountry }) => (isCountry ? [] : key)) ?? [
    'transport',
    'trade_mode',
    'port',
    'transit',
    'origin_place',
  ];
  const rows = withDetail(marks ? markedRowsOf(statistics, marks) : plain, detail);
  const axes = [await periodAxis(statistics)];
  for (const [at, first] of (found[0] ?? []).entries()) {
    const own = found.flatMap((each) => each[at] ?? []);
    const axis = {
      ...first,
      links: own.flatMap(({ links }) => links),
      withoutRest: own.flatMap(({ withoutRest }) => withoutRest),
    };
    const names = await distinctOf(statistics, plain, axis.key);
    const all = axis.key === 'goods' ? '' : WORLD;
    if (axis.key === 'goods') {
      const links = await codeLinks(statistics);
      const fixed = MAIN_KEYS.filter((key) => key !== 'goods');
      // Shipments of one day under a heading and under its subheading are both real.
      const saysTotals =
        names.includes('') || (await statistics.scratch.count(`${plain} WHERE partner = ${textLiteral(WORLD)}`)) > 0;
      const isShipped =
        statistics.isDated &&
        !saysTotals &&
        links.length > 0 &&
        !(await holdsExactly(statistics, { rows, axes: [{ ...axis, links }], fixed }));
      // What holds a chapter holds its headings.
      const above = Map.groupBy(axis.links, ([name]) => name);
      if (!isShipped)
        axis.links = [
          ...axis.links,
          ...links,
          ...links.flatMap(([name, code]) =>
            (above.get(code) ?? []).map(([, wider]): Axis['links'][number] => [name, wider]),
          ),
        ];
    }
    if (names.includes(all))
      axis.links = [...axis.links, ...names.flatMap((name): Axis['links'] => (name === all ? [] : [[name, all]]))];
    axes.push(axis);
  }
  await replaceTotals(statistics, { rows, axes, fixed: ['flow'] });
  await dropCrossingTotals(statistics.scratch, plain);
}

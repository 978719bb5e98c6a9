import { isOneOf, TIME_FIELDS } from '../../../contract/trade/fields.ts';
import { amountOf, growth, soleQuantity } from '../../../contract/trade/figures.ts';
import { addYears, yearBefore } from '../../../contract/trade/periods.ts';
import {
  MAX_PIVOT_CELLS,
  type Pivot,
  type PivotCell,
  type PivotPath,
  type PivotRequest,
  type PivotValue,
} from '../../../contract/trade/pivot.ts';
import type { Change, Figures } from '../../../contract/trade/query.ts';
import { comparableFigures, comparablePeriods, latestWindow } from '../totals/compare.ts';
import { coverageOf } from '../coverage/coverage.ts';
import type { Reader } from '../gate/reader.ts';
import { figuresOf, type Cell } from '../totals/tally.ts';
import { inPeriods, withoutTime } from '../fields/time-filter.ts';
import { arrangeAxis } from './axes.ts';
import { planPivot, readLeaves, recount, recountFields, type Leaf, type Plan, type Recount } from './leaves.ts';
import { isFieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';

interface Spot {
  row: PivotPath;
  column: PivotPath;
  cells: Cell[];
}

const spotId = (row: PivotPath, column: PivotPath): string => JSON.stringify([row, column]);
const prefixes = (path: PivotPath): PivotPath[] =>
  Array.from({ length: path.length + 1 }, (_, end) => path.slice(0, end));

/** The fields that a spot has a key for. */
const fieldsOf = ({ layout }: Plan, row: PivotPath, column: PivotPath): Grouping[] => [
  ...layout.down.slice(0, row.length),
  ...layout.across.slice(0, column.length),
];

/** Each leaf's sums go to its own spot, and to every subtotal and total above it. */
function rollUp(
  { layout: { down } }: Plan,
  leaves: Leaf[],
  counts: (leaf: Leaf, row: PivotPath, column: PivotPath) => boolean = () => true,
): Map<string, Spot> {
  const spots = new Map<string, Spot>();
  for (const leaf of leaves) {
    for (const row of prefixes(leaf.path.slice(0, down.length))) {
      for (const column of prefixes(leaf.path.slice(down.length))) {
        if (!counts(leaf, row, column)) continue;
        const id = spotId(row, column);
        const spot = spots.get(id) ?? { row, column, cells: [] };
        spots.set(id, spot);
        spot.cells.push(leaf.cell);
      }
    }
  }
  return spots;
}

interface Compared {
  periods: string[];
  current: Map<string, Spot>;
  previous: Map<string, Spot>;
}

/** As in every view: a cell with a period compares that period, and any other the last twelve comparable months. */
async function compareSpots(reader: Reader, plan: Plan): Promise<Compared | undefined> {
  const { filter, fields, layout } = plan;
  if (!layout.values.some(({ as }) => as === 'change')) return undefined;
  const comparable = comparablePeriods(await coverageOf(reader, filter), filter);
  const latest = latestWindow(comparable);
  if (latest.length === 0) return undefined;
  const isTime = (field = ''): boolean => isOneOf(TIME_FIELDS, field);
  const periods = fields.some(isTime) ? comparable : latest;
  const side = async (shift: (period: string) => string, years: number): Promise<Map<string, Spot>> => {
    const leaves = await readLeaves(reader, plan, {
      filters: [withoutTime(filter), inPeriods(periods.map(shift))],
      flag: inPeriods(latest.map(shift)),
      // The year before may have more combinations, and the flag splits each in two.
      limit: MAX_PIVOT_CELLS * 4,
    });
    const aligned = leaves.map((leaf) => ({
      ...leaf,
      path: leaf.path.map((key, index) => (key && isTime(fields[index]) ? addYears(key, years) : key)),
    }));
    return rollUp(plan, aligned, ({ isFlagged }, row, column) => isFlagged || fieldsOf(plan, row, column).some(isTime));
  };
  const [current, previous] = await Promise.all([side((period) => period, 0), side(yearBefore, 1)]);
  return { periods: latest, current, previous };
}

interface Sources {
  figures: Figures;
  wholes: Record<'shareOfTotal' | 'shareOfRow' | 'shareOfColumn', Figures>;
  change: Change | undefined;
  recounted: Recount | undefined;
  namesUnit: boolean;
}

function valueOf(
  { measure, as }: PivotValue,
  { figures, wholes, change, recounted, namesUnit }: Sources,
): PivotCell['values'][number] {
  if (isFieldRef(measure)) return figures.measures?.[measure]?.value ?? null;
  if (measure === 'medianPrice') return recounted?.priceSpread?.median ?? null;
  if (measure === 'partners' || measure === 'companies') return recounted?.[measure] ?? null;
  if (measure === 'priceCoverage' || measure === 'pricedValueUsd' || measure === 'pricedAmount')
    return figures[measure];
  // Of several units, a quantity can be read only where its row or column names the unit.
  if (measure === 'quantity' && !soleQuantity(wholes.shareOfTotal) && !namesUnit) return null;
  if (as === 'change') return growth(change, measure);
  if (measure === 'price') return figures.price;
  const own = figures.records === 0 ? null : amountOf(figures, measure);
  if (as === 'amount') return own;
  const whole = amountOf(wholes[as], measure);
  return own === null || !whole ? null : own / whole;
}

/** Subtotals and totals are made from the exact sums of their records, so a price in one is a price and not a sum. */
export async function runPivot(reader: Reader, request: PivotRequest): Promise<Pivot> {
  const plan = await planPivot(reader, request);
  const { layout, priceBasis } = plan;
  const wanted = new Set(layout.values.map(({ measure }) => (measure === 'medianPrice' ? 'priceSpread' : measure)));
  const leaves = await readLeaves(reader, plan, { filters: [plan.filter], limit: MAX_PIVOT_CELLS });
  const [compared, recounts, ofFields] = await Promise.all([
    compareSpots(reader, plan),
    recount(
      reader,
      plan,
      (['partners', 'companies', 'priceSpread'] as const).filter((name) => wanted.has(name)),
    ),
    recountFields(reader, plan, [...wanted].filter(isFieldRef)),
  ]);

  const spots = rollUp(plan, leaves);
  const measured = new Map(ofFields.map(({ row, column, measures }) => [spotId(row, column), { measures }]));
  const summed = new Map(
    [...spots].map(([id, { cells }]) => [id, { ...figuresOf(cells, priceBasis), ...measured.get(id) }]),
  );
  const nothing = figuresOf([], priceBasis);
  const figuresAt = (row: PivotPath, column: PivotPath): Figures => summed.get(spotId(row, column)) ?? nothing;
  const split = layout.down.length;
  const rows = arrangeAxis(
    layout.down,
    leaves.map(({ path }) => path.slice(0, split)),
    layout,
    (row) => figuresAt(row, []),
  );
  const columns = arrangeAxis(
    layout.across,
    leaves.map(({ path }) => path.slice(split)),
    layout,
    (column) => figuresAt([], column),
  );

  const [rowPlaces, columnPlaces] = [rows, columns].map(
    (paths) => new Map(paths.map((path, place) => [JSON.stringify(path), place])),
  );
  const recounted = new Map(recounts.map((found) => [spotId(found.row, found.column), found]));
  const total = figuresAt([], []);
  // A spot that had trade only a year before is a fall of 100%.
  const cells = [...new Map([...(compared?.previous ?? []), ...spots])].flatMap(([id, spot]): PivotCell[] => {
    const [row, column] = [rowPlaces?.get(JSON.stringify(spot.row)), columnPlaces?.get(JSON.stringify(spot.column))];
    if (row === undefined || column === undefined) return [];
    const figures = summed.get(id) ?? nothing;
    const sources: Sources = {
      figures,
      wholes: { shareOfTotal: total, shareOfRow: figuresAt(spot.row, []), shareOfColumn: figuresAt([], spot.column) },
      change: compared && {
        periods: compared.periods,
        current: comparableFigures(compared.current.get(id)?.cells, plan),
        previous: comparableFigures(compared.previous.get(id)?.cells, plan),
      },
      recounted: recounted.get(id),
      namesUnit: fieldsOf(plan, spot.row, spot.column).includes('unit'),
    };
    const values = layout.values.map((value) => valueOf(value, sources));
    const { records, priceCoverage, weightCoverage, quantityCoverage, measures } = figures;
    return [
      { row, column, values, records, priceCoverage, weightCoverage, quantityCoverage, ...(measures && { measures }) },
    ];
  });
  return {
    rows,
    columns,
    cells,
    kept: plan.kept,
    unit: soleQuantity(total)?.unit ?? null,
    compared: compared?.periods ?? [],
  };
}

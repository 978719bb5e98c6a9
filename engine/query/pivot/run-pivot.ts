import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import { amountOf, soleQuantity, type Compared, type Growth } from '../../../contract/trade/figures.ts';
import {
  COMPARED_FORMS,
  MAX_PIVOT_CELLS,
  type Pivot,
  type PivotCell,
  type PivotPath,
  type PivotRequest,
  type PivotValue,
} from '../../../contract/trade/pivot.ts';
import type { Figures } from '../../../contract/trade/query.ts';
import type { Reader } from '../gate/reader.ts';
import { figuresOf } from '../totals/tally.ts';
import { arrangeAxis } from './axes.ts';
import { ComparedSpots } from './compared.ts';
import { planPivot, readLeaves, recount, recountFields, type Recount } from './leaves.ts';
import { fieldsOf, rollUp, spotId } from './spots.ts';

interface Sources {
  figures: Figures;
  wholes: Record<'shareOfTotal' | 'shareOfRow' | 'shareOfColumn', Figures>;
  compared: (form: (typeof COMPARED_FORMS)[number], measure: Compared) => Growth;
  recounted: Recount | undefined;
  namesUnit: boolean;
}

function valueOf(
  { measure, as }: PivotValue,
  { figures, wholes, compared, recounted, namesUnit }: Sources,
): PivotCell['values'][number] {
  if (isFieldRef(measure)) return figures.measures?.[measure]?.value ?? null;
  if (measure === 'medianPrice') return recounted?.priceSpread?.median ?? null;
  if (measure === 'partners' || measure === 'companies') return recounted?.[measure] ?? null;
  if (measure === 'priceCoverage' || measure === 'pricedValueUsd' || measure === 'pricedAmount')
    return figures[measure];
  // Of several units, a quantity can be read only where its row or column names the unit.
  if (measure === 'quantity' && !soleQuantity(wholes.shareOfTotal) && !namesUnit) return null;
  if (isOneOf(COMPARED_FORMS, as)) return compared(as, measure);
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
    ComparedSpots.of(reader, plan),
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
  const paths = [...leaves.map(({ path }) => path), ...(compared?.pathsBefore ?? [])];
  const rows = arrangeAxis(
    layout.down,
    paths.map((path) => path.slice(0, split)),
    layout,
    (row) => figuresAt(row, []),
  );
  const columns = arrangeAxis(
    layout.across,
    paths.map((path) => path.slice(split)),
    layout,
    (column) => figuresAt([], column),
  );

  const [rowPlaces, columnPlaces] = [rows, columns].map(
    (axis) => new Map(axis.map((path, place) => [JSON.stringify(path), place])),
  );
  const recounted = new Map(recounts.map((found) => [spotId(found.row, found.column), found]));
  const total = figuresAt([], []);
  // A spot that had trade only a year before is a fall of 100%.
  const cells = [...new Map([...(compared?.spotsBefore ?? []), ...spots])].flatMap(([id, spot]): PivotCell[] => {
    const [row, column] = [rowPlaces?.get(JSON.stringify(spot.row)), columnPlaces?.get(JSON.stringify(spot.column))];
    if (row === undefined || column === undefined) return [];
    const figures = summed.get(id) ?? nothing;
    const sources: Sources = {
      figures,
      wholes: { shareOfTotal: total, shareOfRow: figuresAt(spot.row, []), shareOfColumn: figuresAt([], spot.column) },
      compared: (form, measure) => compared?.valueAt(spot, form, measure) ?? null,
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
    // The leaves come in any order, which differs between a warm market, DuckDB and Trino.
    cells: cells.sort((a, b) => a.row - b.row || a.column - b.column),
    kept: plan.kept,
    unit: soleQuantity(total)?.unit ?? null,
    compared: compared?.periods ?? [],
  };
}

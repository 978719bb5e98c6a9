import { isFieldRef } from '../../contract/trade/field-refs.ts';
import {
  isInOwnUnit,
  OTHER_KEYS,
  type PivotForm,
  type PivotMeasure,
  type PivotValue,
} from '../../contract/trade/pivot.ts';
import { briefly, formatAmount, formatMoney, formatNumber, formatPercent, formatPrice } from '../words/format.ts';
import type { Figure, Sheet, SheetColumn, SheetRow, SheetValue } from './sheet.ts';
import { formatValue, type Kind } from '../../contract/analysis/indicators/table.ts';

const FORMATS: Record<PivotMeasure, (figure: number | null) => string> = {
  valueUsd: formatAmount,
  pricedValueUsd: formatAmount,
  weightKg: formatAmount,
  quantity: formatAmount,
  pricedAmount: formatAmount,
  records: formatNumber,
  partners: formatNumber,
  companies: formatNumber,
  price: formatPrice,
  medianPrice: formatPrice,
  priceCoverage: formatPercent,
};

/** How the forms are written that are neither an amount nor a share. */
export const FORM_KINDS: Partial<Record<PivotForm, Kind>> = {
  ...({ change: 'growth', yearly3: 'growth', yearly5: 'growth' } as const),
  ...({ sharePoints: 'points', contribution: 'points', rank: 'count', rankMove: 'move' } as const),
};

export const isRatio = ({ measure, as }: PivotValue): boolean =>
  as.startsWith('shareOf') || FORM_KINDS[as] === 'growth' || measure === 'priceCoverage';

const isSigned = (form: PivotForm): boolean => form === 'difference' || (form in FORM_KINDS && form !== 'rank');

export function figureText(
  figure: Figure | undefined,
  { measure, as, format = formatAmount }: SheetValue,
  newLabel: string,
): string {
  if (figure === undefined) return '';
  if (figure === 'new') return newLabel;
  if (FORM_KINDS[as]) return formatValue(figure, FORM_KINDS[as]);
  if (isFieldRef(measure)) return briefly(format, null)(figure);
  if (!isInOwnUnit(as)) return formatPercent(figure);
  return (as === 'difference' && (figure ?? 0) > 0 ? '+' : '') + FORMATS[measure](figure);
}

/** With its cents, for a tooltip. */
export function exactText(figure: Figure | undefined, value: SheetValue, newLabel: string): string {
  const isMoney = value.measure === 'valueUsd' || value.measure === 'pricedValueUsd' || value.format === formatMoney;
  return isMoney && typeof figure === 'number' && isInOwnUnit(value.as) && !FORM_KINDS[value.as]
    ? formatMoney(figure)
    : figureText(figure, value, newLabel);
}

/** The deepest tint, in percent, on which text is still easy to read. */
const DEEPEST = 36;

const isPlain = ({ isTotal, path }: SheetRow): boolean => !isTotal && !path.includes(OTHER_KEYS);

/**
 * Gives a cell's tint. Each value is scaled by rank among its own plain cells, so that neither a total nor one huge
 * figure leaves the rest pale. A change is green or red by its sign.
 */
export function heatOf(sheet: Sheet): (row: number, column: SheetColumn) => string | undefined {
  const sizes = sheet.layout.values.map((): number[] => []);
  const plainColumns = Map.groupBy(sheet.columns.filter(isPlain), ({ place }) => place);
  for (const { row, column, values } of sheet.pivot.cells) {
    const line = sheet.rows[row];
    if (!line || !isPlain(line) || !plainColumns.has(column)) continue;
    for (const [index, figure] of values.entries())
      if (typeof figure === 'number') sizes[index]?.push(Math.abs(figure));
  }
  const ranks = sizes.map((list) => {
    const sorted = [...new Set(list)].sort((a, b) => a - b);
    return new Map(sorted.map((size, rank) => [size, (rank + 1) / sorted.length]));
  });
  return (row, column) => {
    const [line, figure] = [sheet.rows[row], sheet.figureAt(row, column)];
    if (
      !line ||
      !isPlain(line) ||
      !isPlain(column) ||
      typeof figure !== 'number' ||
      figure === 0 ||
      column.value.as === 'rank'
    )
      return undefined;
    const colour = figure < 0 ? '--down' : isSigned(column.value.as) ? '--up' : '--accent';
    const depth = (ranks[column.valueIndex]?.get(Math.abs(figure)) ?? 0) ** 2 * DEEPEST;
    return `color-mix(in srgb, var(${colour}) ${depth.toFixed(1)}%, var(--surface))`;
  };
}

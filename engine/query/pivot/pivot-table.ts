import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { fieldLabel, FROM_ZERO } from '../../../contract/trade/labels.ts';
import {
  isInOwnUnit,
  valueTitle,
  type PivotMeasure,
  type PivotRequest,
  type PivotValue,
} from '../../../contract/trade/pivot.ts';
import type { Reader } from '../gate/reader.ts';
import { runPivot } from './run-pivot.ts';
import { formatOf, isFieldRef } from '../../../contract/trade/field-refs.ts';
import { pathNamer } from '../../../contract/trade/pivot-names.ts';
import { addedField } from '../fields/added.ts';

type Kind = 'text' | 'count' | 'money' | 'amount' | 'price' | 'share';

const KINDS: Record<PivotMeasure, Kind> = {
  valueUsd: 'money',
  pricedValueUsd: 'money',
  weightKg: 'amount',
  quantity: 'amount',
  pricedAmount: 'amount',
  records: 'count',
  partners: 'count',
  companies: 'count',
  price: 'price',
  medianPrice: 'price',
  priceCoverage: 'share',
};

const FORM_KINDS: Partial<Record<PivotValue['as'], Kind>> = {
  sharePoints: 'money',
  contribution: 'money',
  rank: 'count',
  rankMove: 'count',
};

/** What a reader needs to redo a price's division. */
const BEHIND_PRICE = ['pricedValueUsd', 'pricedAmount', 'priceCoverage'] as const;
const MAX_COLUMNS = 2000;

export interface PivotTable {
  columns: { name: string; header: string; kind: Kind; width: number }[];
  rows: (string | number | null)[][];
}

/** A pivot as it is laid out on screen, for an export. */
export async function pivotTable(reader: Reader, request: PivotRequest, language: Locale): Promise<PivotTable> {
  const { filter, priceBasis, currency, compare, layout } = request;
  const has = (wanted: PivotMeasure): boolean =>
    layout.values.some(({ measure, as }) => measure === wanted && as === 'amount');
  const added = has('price') ? BEHIND_PRICE.filter((measure) => !has(measure)) : [];
  const values = [...layout.values, ...added.map((measure): PivotValue => ({ measure, as: 'amount' }))];
  const pivot = await runPivot(reader, { filter, priceBasis, currency, compare, layout: { ...layout, values } });
  if (pivot.columns.length * values.length > MAX_COLUMNS) throw new AppError('pivotTooWide', { limit: MAX_COLUMNS });

  const [nameRow, nameColumn] = [pathNamer(pivot, layout.down, language), pathNamer(pivot, layout.across, language)];
  const figureColumns = pivot.columns.flatMap((path, place) =>
    values.map((value) => {
      const title = valueTitle(value, { priceBasis, currency, unit: pivot.unit }, language);
      const header = [...nameColumn(path), title].filter(Boolean).join(' · ');
      const { measure } = value;
      const kind = isFieldRef(measure)
        ? formatOf(addedField(reader.fields, measure))
        : isInOwnUnit(value.as)
          ? KINDS[measure]
          : (FORM_KINDS[value.as] ?? 'share');
      return { name: `${place + 1} ${header}`, header, kind, width: Math.min(40, Math.max(18, header.length + 4)) };
    }),
  );
  const cells = new Map(pivot.cells.map((cell) => [`${cell.row} ${cell.column}`, cell.values]));
  return {
    columns: [
      ...layout.down.map((name) => ({ name, header: fieldLabel(name, language), kind: 'text' as const, width: 28 })),
      ...figureColumns,
    ],
    rows: pivot.rows.map((path, row) => [
      ...nameRow(path).map((name) => name || null),
      ...pivot.columns.flatMap((_, column) =>
        values.map((_value, index) => {
          const value = cells.get(`${row} ${column}`)?.[index] ?? null;
          return value === 'new' ? FROM_ZERO[language] : value;
        }),
      ),
    ]),
  };
}

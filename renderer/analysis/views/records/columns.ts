import type { ColDef } from 'ag-grid-community';
import { z } from 'zod';
import type { Locale } from '../../../../contract/core/messages.ts';
import { isOneOf, NUMBER_FIELDS } from '../../../../contract/trade/fields.ts';
import { FIELD_LABELS, keyLabel } from '../../../../contract/trade/labels.ts';
import type { Filter, Selection } from '../../../../contract/trade/query.ts';
import {
  isUsdPerKg,
  recordColumnSchema,
  type RecordColumn,
  type TradeRecord,
} from '../../../../contract/trade/record.ts';
import type { Units } from '../../../../contract/trade/units.ts';
import { formatMoney, formatPrice, MISSING } from '../../../client/format.ts';
import { I18N } from '../../../client/i18n.ts';
import { stored } from '../../../client/storage.ts';
import type { Editable } from '../../filter-bar/index.ts';
import { priceUnit } from '../../panels/index.ts';
import { MARKED_COLUMNS, MarkedCell } from './marks.tsx';

/** In the order shown: what and how much first, so that they are in sight without scrolling. */
const WIDTHS = {
  date: 108,
  flow: 76,
  reporter: 108,
  partner: 116,
  hs: 100,
  product: 160,
  valueUsd: 128,
  weightKg: 124,
  priceUsdPerKg: 138,
  importer: 220,
  exporter: 220,
  description: 280,
  quantity: 116,
  unit: 80,
  value: 150,
  currency: 104,
  manufacturer: 220,
  port: 130,
  foreignPort: 130,
  originPlace: 130,
  transit: 110,
  transport: 110,
  tradeMode: 140,
  incoterm: 104,
  valueBasis: 116,
  reference: 150,
  dataset: 160,
} satisfies Partial<Record<RecordColumn, number>>;

export type ShownColumn = keyof typeof WIDTHS;
export const COLUMNS = Object.keys(WIDTHS) as ShownColumn[];

export type ColumnChoices = Partial<Record<RecordColumn, boolean>>;
/** The columns that the user turned on or off. All others show when the selection has something in them. */
export const columnChoices = stored<ColumnChoices>(
  'recordColumns',
  z.partialRecord(recordColumnSchema, z.boolean()),
  {},
);

function hasContent(column: ShownColumn, { stated, total, currencies }: Selection, units: Units): boolean {
  if (column === 'priceUsdPerKg' && !isUsdPerKg(units)) return true;
  if (column === 'valueUsd' && units.currency) return false;
  if (column === 'value' || column === 'currency')
    return currencies.length > 0 || Object.keys(total.unconverted).length > 0;
  if (column === 'valueUsd' || column === 'weightKg') return total[column] !== null;
  if (column === 'priceUsdPerKg') return total.price !== null;
  if (column === 'quantity') return Object.keys(total.quantity).length > 0;
  return Boolean(stated[column]) || (column === 'partner' && !stated.importer && !stated.exporter);
}

/** In a declared currency, that value takes the place of the dollar value. */
export function columnsInOrder({ currency }: Units): ShownColumn[] {
  if (!currency) return COLUMNS;
  return COLUMNS.map((column) => (column === 'valueUsd' ? 'value' : column === 'value' ? 'valueUsd' : column));
}

export function visibleColumns(choices: ColumnChoices, selection: Selection, units: Units): ShownColumn[] {
  return columnsInOrder(units).filter((column) => choices[column] ?? hasContent(column, selection, units));
}

/** The column `priceUsdPerKg` shows the price in the view's units. */
export function columnTitle(column: ShownColumn, units: Units, locale: Locale): string {
  const { t } = I18N[locale];
  if (column === 'value' && units.currency)
    return t('views.withUnit', { label: t('views.metrics.valueUsd'), unit: units.currency });
  if (column !== 'priceUsdPerKg' || isUsdPerKg(units)) return FIELD_LABELS[column][locale];
  return t('views.withUnit', { label: t('views.metrics.price'), unit: priceUnit(units, locale) });
}

/** A record shows its weight and quantity as declared, where a total would round them. */
const DECLARED = new Intl.NumberFormat('en', { maximumFractionDigits: 6 });

export function cellText(column: ShownColumn, value: string | number | null, locale: Locale): string {
  if (value === null) return MISSING;
  if (typeof value === 'string') return keyLabel(column, value, locale);
  if (column === 'priceUsdPerKg') return formatPrice(value);
  return column === 'valueUsd' || column === 'value' ? formatMoney(value) : DECLARED.format(value);
}

/** A run of months, such as a fiscal year, is longer than any day. */
export function leastWidth(column: ShownColumn, { covered }: Selection): number {
  return column === 'date' && covered.some((period) => period.includes('/')) ? 140 : 60;
}

function isFiltered(column: ShownColumn, { include, exclude, from, to, ranges }: Filter): boolean {
  if (column === 'date') return Boolean(from ?? to);
  return isOneOf(NUMBER_FIELDS, column) ? Boolean(ranges?.[column]) : Boolean(include?.[column] ?? exclude?.[column]);
}

export function columnDef(column: ShownColumn, filter: Filter, locale: Locale): ColDef<Partial<TradeRecord>> {
  const isNumber = isOneOf(NUMBER_FIELDS, column);
  const subject: Editable = column === 'date' ? 'period' : column;
  return {
    colId: column,
    field: column,
    initialWidth: WIDTHS[column],
    cellDataType: false,
    cellClass: isNumber ? 'number' : undefined,
    headerClass: [isNumber ? 'ag-right-aligned-header' : '', isFiltered(column, filter) ? 'filtered' : ''].filter(
      Boolean,
    ),
    sortingOrder: isNumber ? ['desc', 'asc', null] : ['asc', 'desc', null],
    valueFormatter: ({ data }) => (data?.[column] === undefined ? '' : cellText(column, data[column], locale)),
    cellRenderer: MARKED_COLUMNS.includes(column) ? MarkedCell : undefined,
    tooltip: true,
    filterParams: { subject },
  };
}

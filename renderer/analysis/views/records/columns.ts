import type { ColDef } from 'ag-grid-community';
import { z } from 'zod';
import type { Locale } from '../../../../contract/core/messages.ts';
import { FIELDS, isOneOf, NUMBER_FIELDS } from '../../../../contract/trade/fields.ts';
import { FIELD_LABELS, keyLabel } from '../../../../contract/trade/labels.ts';
import type { Filter, Selection } from '../../../../contract/trade/query.ts';
import {
  isUsdPerKg,
  RECORD_COLUMNS,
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

export type ShownColumn = Exclude<RecordColumn, 'datePrecision'>;

/** What and how much come first, so that they are in sight without scrolling. */
const FIRST: ShownColumn[] = [
  ...(['date', 'flow', 'reporter', 'partner', 'hs', 'product', 'valueUsd', 'weightKg', 'priceUsdPerKg'] as const),
  ...(['importer', 'exporter', 'description', 'quantity', 'unit', 'value', 'currency', 'manufacturer'] as const),
];
export const COLUMNS = [...new Set([...FIRST, ...RECORD_COLUMNS.filter((name) => name !== 'datePrecision')])];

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
  const { format } = FIELDS[column];
  return format === 'price' ? formatPrice(value) : format === 'money' ? formatMoney(value) : DECLARED.format(value);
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
    initialWidth: FIELDS[column].width,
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

import type { ColDef } from 'ag-grid-community';
import { z } from 'zod';
import { CENTS_BELOW } from '../../../../contract/analysis/indicators/table.ts';
import type { Locale } from '../../../../contract/core/messages.ts';
import { namedKey } from '../../../../contract/trade/code-names.ts';
import { fieldRefSchema, formatOf, isFieldRef, type FieldRef } from '../../../../contract/trade/field-refs.ts';
import { FIELDS, isOneOf, NUMBER_FIELDS } from '../../../../contract/trade/fields.ts';
import { fieldLabel, keyLabel } from '../../../../contract/trade/labels.ts';
import type { Filter, RecordSort, Selection } from '../../../../contract/trade/query.ts';
import {
  isUsdPerKg,
  RECORD_COLUMNS,
  recordColumnSchema,
  type RecordColumn,
  type TradeRecord,
} from '../../../../contract/trade/record.ts';
import type { Units } from '../../../../contract/trade/units.ts';
import type { Editable } from '../../../../presentation/filter/chips.ts';
import { parseSort, refsInSort } from '../../../../presentation/filter/sort.ts';
import { priceUnit, type ViewScope } from '../../../../presentation/panels/index.ts';
import type { FieldList } from '../../../../presentation/words/field-list.ts';
import { fieldTitle } from '../../../../presentation/words/fields.ts';
import { briefly, formatMoney, formatNumber, formatPrice, MISSING } from '../../../client/format.ts';
import { I18N } from '../../../client/i18n.ts';
import { stored } from '../../../client/storage.ts';
import type { ColumnContext } from '../../../ui/grid/index.ts';
import { MARKED_COLUMNS, MarkedCell } from './marks.tsx';

type BuiltInColumn = Exclude<RecordColumn, 'datePrecision'>;
export type ShownColumn = BuiltInColumn | FieldRef;

/** What the columns are drawn by. */
export type ColumnScope = Pick<ViewScope, 'priceBasis' | 'currency' | 'fields' | 'locale'>;

/** What and how much come first, so that they are in sight without scrolling. */
const FIRST: BuiltInColumn[] = [
  ...(['date', 'flow', 'reporter', 'partner', 'hs', 'product', 'valueUsd', 'weightKg', 'priceUsdPerKg'] as const),
  ...(['importer', 'exporter', 'description', 'quantity', 'unit', 'value', 'currency', 'manufacturer'] as const),
];
const COLUMNS = [...new Set([...FIRST, ...RECORD_COLUMNS.filter((name) => name !== 'datePrecision')])];

export const recordSortIn = (text: string | undefined): RecordSort =>
  parseSort(text, [...COLUMNS, ...refsInSort(text)]);

export type ColumnChoices = Partial<Record<RecordColumn | FieldRef, boolean>>;
/** The columns that the user turned on or off. All others show when the selection has something in them. */
export const columnChoices = stored<ColumnChoices>(
  'recordColumns',
  z.partialRecord(z.union([recordColumnSchema, fieldRefSchema]), z.boolean()),
  {},
);

function hasContent(column: BuiltInColumn, { stated, total, currencies }: Selection, units: Units): boolean {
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
export function builtInColumns({ currency }: Units): BuiltInColumn[] {
  if (!currency) return COLUMNS;
  return COLUMNS.map((column) => (column === 'valueUsd' ? 'value' : column === 'value' ? 'valueUsd' : column));
}

/** A page of records takes 100 fields, of which one may be the price's basis. */
export const MAX_ADDED_COLUMNS = 99;
const USUAL_ADDED_COLUMNS = 24;

/** The user's own fields and the costs. The files' other columns show only once they are chosen. */
export const usualFields = (fields: FieldList): FieldRef[] =>
  fields.offered('value').flatMap(({ ref, source }) => (source === 'columns' ? [] : ref));

/** The usual fields follow the price, so that they are in sight. */
export function columnsInOrder(scope: ColumnScope): ShownColumn[] {
  const builtIn: ShownColumn[] = builtInColumns(scope);
  const early = builtIn.toSpliced(builtIn.indexOf('priceUsdPerKg') + 1, 0, ...usualFields(scope.fields));
  return [...new Set([...early, ...scope.fields.offered('value').map(({ ref }) => ref)])];
}

export function visibleColumns(choices: ColumnChoices, selection: Selection, scope: ColumnScope): ShownColumn[] {
  const usual = usualFields(scope.fields).slice(0, USUAL_ADDED_COLUMNS);
  const shown = columnsInOrder(scope).filter(
    (column) => choices[column] ?? (isFieldRef(column) ? usual.includes(column) : hasContent(column, selection, scope)),
  );
  const beyond: ShownColumn[] = shown.filter(isFieldRef).slice(MAX_ADDED_COLUMNS);
  return shown.filter((column) => !beyond.includes(column));
}

/** Those in the grid, those that a record's details list, and the one that prices are per. */
export function fieldsToAsk(visible: ShownColumn[], { fields, priceBasis }: ColumnScope): FieldRef[] {
  const wanted = new Set([priceBasis, ...visible, ...usualFields(fields)].filter(isFieldRef));
  return [...wanted].slice(0, MAX_ADDED_COLUMNS + 1).sort();
}

export const valueIn = (record: Partial<TradeRecord> | undefined, column: ShownColumn) =>
  isFieldRef(column) ? record?.fields?.[column] : record?.[column];

/** The column `priceUsdPerKg` shows the price in the view's units. */
export function columnTitle(column: ShownColumn, scope: ColumnScope): string {
  const { fields, locale, ...units } = scope;
  const field = isFieldRef(column) && fields.find(column);
  if (field) return fieldTitle(field, locale);
  const { t } = I18N[locale];
  if (column === 'value' && units.currency)
    return t('views.withUnit', { label: t('views.metrics.valueUsd'), unit: units.currency });
  if (column !== 'priceUsdPerKg' || isUsdPerKg(units)) return fieldLabel(column, locale);
  return t('views.withUnit', { label: t('views.metrics.price'), unit: priceUnit(units, locale) });
}

/** A record shows its weight and quantity as declared, where a total would round them. */
const DECLARED = new Intl.NumberFormat('en', { maximumFractionDigits: 6 });

const formatIn = (column: ShownColumn, { fields }: ColumnScope) =>
  isFieldRef(column) ? formatOf(fields.find(column) ?? { type: 'number', unit: '' }) : FIELDS[column].format;

export function cellText(column: ShownColumn, value: string | number | null, scope: ColumnScope): string {
  if (value === null) return MISSING;
  if (typeof value === 'string') return keyLabel(column, value, scope.locale);
  const format = formatIn(column, scope);
  return format === 'price' ? formatPrice(value) : format === 'money' ? formatMoney(value) : DECLARED.format(value);
}

/** The code of a record that names no product, with the name of its goods. */
export const namedCode = (record: Partial<TradeRecord> | undefined, locale: Locale): string | undefined =>
  record?.hs && !record.product ? namedKey('hs', record.hs, null, locale) : undefined;

/** A run of months, such as a fiscal year, is longer than any day. */
export function leastWidth(column: ShownColumn, { covered, stated }: Selection): number {
  if (column === 'hs' && !stated.product) return 180;
  return column === 'date' && covered.some((period) => period.includes('/')) ? 140 : 60;
}

function isFiltered(column: ShownColumn, { include, exclude, from, to, period, ranges }: Filter): boolean {
  if (column === 'date') return Boolean(from ?? to ?? period);
  if (isFieldRef(column)) return Boolean(ranges?.[column] ?? include?.[column] ?? exclude?.[column]);
  return isOneOf(NUMBER_FIELDS, column) ? Boolean(ranges?.[column]) : Boolean(include?.[column] ?? exclude?.[column]);
}

/** As the grid shows it: a column whose sum is in the millions has no cents. */
export function briefText(
  column: ShownColumn,
  value: string | number | null,
  sum: unknown,
  scope: ColumnScope,
): string {
  if (typeof value === 'number' && Math.abs(value) >= CENTS_BELOW) return formatNumber(value);
  if (typeof value !== 'number' || formatIn(column, scope) !== 'money') return cellText(column, value, scope);
  return briefly(formatMoney, typeof sum === 'number' ? sum : null)(value);
}

export function columnDef(
  column: ShownColumn,
  filter: Filter,
  sum: unknown,
  scope: ColumnScope,
): ColDef<Partial<TradeRecord>> {
  const isNumber = isFieldRef(column) ? scope.fields.find(column)?.type === 'number' : isOneOf(NUMBER_FIELDS, column);
  const headerName = columnTitle(column, scope);
  const subject: Editable = column === 'date' ? 'period' : column;
  return {
    colId: column,
    headerName,
    valueGetter: ({ data }) => valueIn(data, column),
    initialWidth: isFieldRef(column) ? Math.min(Math.max(headerName.length * 7 + 60, 130), 240) : FIELDS[column].width,
    cellDataType: false,
    cellClass: isNumber ? 'number' : undefined,
    headerClass: [isNumber ? 'ag-right-aligned-header' : '', isFiltered(column, filter) ? 'filtered' : ''].filter(
      Boolean,
    ),
    sortingOrder: isNumber ? ['desc', 'asc', null] : ['asc', 'desc', null],
    valueFormatter: ({ data }) => {
      const value = valueIn(data, column);
      if (value === undefined) return '';
      return (column === 'hs' ? namedCode(data, scope.locale) : undefined) ?? briefText(column, value, sum, scope);
    },
    context: { exact: (value) => cellText(column, value, scope) } satisfies ColumnContext,
    cellRenderer: MARKED_COLUMNS.includes(column) ? MarkedCell : undefined,
    filterParams: { subject },
  };
}

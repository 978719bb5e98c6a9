import { formatCoverage } from '../../contract/analysis/indicators/table.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { isFieldRef, type FieldRef, type Grouping } from '../../contract/trade/field-refs.ts';
import { UNKNOWN_UNIT } from '../../contract/trade/fields.ts';
import {
  amountOf,
  coverageOfFigure,
  coversTooLittle,
  soleQuantity,
  type Amount,
} from '../../contract/trade/figures.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import type { Figures, Group, PriceBasis } from '../../contract/trade/query.ts';
import type { Units } from '../../contract/trade/units.ts';
import { namedKey } from '../../contract/trade/code-names.ts';
import type { FieldList, ListedField } from '../words/field-list.ts';
import { fieldTitle, formatterOf } from '../words/fields.ts';
import { briefly, formatAmount, formatMoney, formatNumber, formatPercent, formatPrice } from '../words/format.ts';
import { I18N } from '../words/i18n.ts';
import type { Answer, ViewScope } from './scope.ts';

export type MetricName = Amount | 'price';

/** One of a group's figures, with its name, unit and format. */
export interface Metric<Name = MetricName | FieldRef> {
  name: Name;
  label: string;
  unit: string;
  /** The label with its unit, for a header or an axis. */
  title: string;
  read: (figures: Figures) => number | null;
  /** With all its digits, for a tooltip. */
  format: (value: number | null | undefined) => string;
  /** For a table or a tile. */
  brief: (value: number | null | undefined) => string;
  /** Whether there is a figure, and it covers too little of the value to be relied on. */
  isWeak: (figures: Figures | undefined) => boolean;
  /** In words: always for a price, and for an amount that some records lack. */
  coverage: (figures: Figures | undefined) => string | false;
}

export function unitName(unit: string, locale: Locale): string {
  return unit === UNKNOWN_UNIT ? I18N[locale].t('views.units.unknown') : unit;
}

export function basisName(basis: PriceBasis, locale: Locale): string {
  if (basis === 'kg' || basis === 't') return I18N[locale].t(`views.units.${basis}`);
  if (isFieldRef(basis)) return fieldLabel(basis, locale);
  return unitName(basis.slice('unit:'.length), locale);
}

export function priceUnit({ priceBasis = 'kg', currency }: Partial<Units>, locale: Locale): string {
  return `${currency ?? I18N[locale].t('views.units.usd')}/${basisName(priceBasis, locale)}`;
}

const FORMATS: Record<MetricName, Metric['format']> = {
  valueUsd: formatMoney,
  weightKg: formatAmount,
  quantity: formatAmount,
  records: formatNumber,
  price: formatPrice,
};

export function metricOf(name: MetricName, { query, result }: Answer, locale: Locale): Metric<MetricName> {
  const { t } = I18N[locale];
  const unit = {
    valueUsd: query.currency ?? t('views.units.usd'),
    weightKg: t('views.units.kg'),
    quantity: unitName(soleQuantity(result.total)?.unit ?? '', locale),
    records: '',
    price: priceUnit(query, locale),
  }[name];
  const label = t(`views.metrics.${name}`);
  const read: Metric['read'] = (figures) => (name === 'price' ? figures.price : amountOf(figures, name));
  return {
    name,
    label,
    unit,
    title: unit ? t('views.withUnit', { label, unit }) : label,
    read,
    format: (value) => FORMATS[name](value),
    brief: briefly(FORMATS[name], read(result.total)),
    isWeak: (figures) => figures !== undefined && read(figures) !== null && coversTooLittle(figures, name),
    coverage(figures) {
      const share = figures ? coverageOfFigure(figures, name) : null;
      const format = name === 'price' ? formatPercent : formatCoverage;
      return (name === 'price' || (share ?? 1) < 1) && t('views.coverageOf', { share: format(share) });
    },
  };
}

/** A measure, or the sum of a number field. */
function metricOfField(field: ListedField, locale: Locale, total?: Figures): Metric<FieldRef> {
  const { ref, unit } = field;
  const read: Metric['read'] = ({ measures }) => measures?.[ref]?.value ?? null;
  return {
    name: ref,
    label: fieldLabel(ref, locale),
    unit,
    title: fieldTitle(field, locale),
    read,
    format: formatterOf(field),
    brief: briefly(formatterOf(field), total && read(total)),
    isWeak: (figures) => figures !== undefined && read(figures) !== null && coversTooLittle(figures, ref),
    coverage: (figures) =>
      I18N[locale].t('views.coverageOf', { share: formatPercent(figures && coverageOfFigure(figures, ref)) }),
  };
}

/** The metrics of the fields among a query's or a pivot's measures. */
export const fieldMetricsOf = (
  measures: readonly string[] | undefined,
  fields: FieldList,
  locale: Locale,
  total?: Figures,
): Metric<FieldRef>[] =>
  (measures ?? []).filter(isFieldRef).flatMap((ref) => {
    const field = fields.find(ref);
    return field ? metricOfField({ ...field, ref }, locale, total) : [];
  });

/** The amounts that a selection has, the one to rank by first. */
export function amountsOf(total: Figures, hasCurrency: boolean): [Amount, ...Amount[]] {
  const known: Amount[] = [];
  if (total.valueUsd !== null || hasCurrency) known.push('valueUsd');
  if (total.weightKg !== null) known.push('weightKg');
  const quantity = soleQuantity(total);
  if (quantity && quantity.quantity !== total.weightKg) known.push('quantity');
  const [first, ...rest] = known;
  return first ? [first, ...rest, 'records'] : ['records'];
}

/** Whether the selection has both money and something to divide it by, on any basis. */
export function canHavePrice({ selection: { total }, currency, priceBasis }: ViewScope): boolean {
  const hasMoney = total.valueUsd !== null || currency !== undefined;
  return hasMoney && (isFieldRef(priceBasis) || total.weightKg !== null || Object.keys(total.quantity).length > 0);
}

/** A group's key as people read it. An HS code comes with the name of its goods. */
export function groupName(field: Grouping, key: string | null, label: Group['label'], locale: Locale): string {
  return namedKey(field, key, label, locale);
}

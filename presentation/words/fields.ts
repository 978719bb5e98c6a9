import type { Locale } from '../../contract/core/messages.ts';
import { formatOf } from '../../contract/trade/field-refs.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import type { ListedField } from './field-list.ts';
import { formatAmount, formatMoney, formatPrice } from './format.ts';
import { I18N } from './i18n.ts';

/** With its unit, for a header or an axis. A cost's label has it already. */
export function fieldTitle({ ref, unit, kind }: ListedField, locale: Locale): string {
  const label = fieldLabel(ref, locale);
  if (!unit || kind === 'builtIn') return label;
  return I18N[locale].t('common.withDetail', { label, detail: unitText(unit, locale) });
}

export function unitText(unit: string, locale: Locale): string {
  const { t } = I18N[locale];
  return unit.replace(/\bcurrency\b/, t('fields.ownCurrency')).replace(/^unit\b|(?<=[/·])unit\b/, t('fields.ownUnit'));
}

const FORMATS = { money: formatMoney, price: formatPrice, amount: formatAmount, text: formatAmount };

export const formatterOf = (field: ListedField) => FORMATS[formatOf(field)];

import { useEffect, useMemo } from 'react';
import { useLocation } from 'react-router';
import type { Locale } from '../../contract/core/messages.ts';
import { formatOf } from '../../contract/trade/field-refs.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import { useCall } from './api/index.ts';
import { FieldList, type ListedField, type Way } from '../../presentation/words/field-list.ts';
import { carriedSearch, useSearchEdit, withParams, withPresentNames } from './filter/index.ts';
import { formatAmount, formatMoney, formatPrice } from './format.ts';
import { I18N } from './i18n.ts';

/** `fields` is empty until it `isKnown`, so that nothing waits for it that can do without. */
export function useFields() {
  const { data, isFetching, failure, refetch } = useCall('fields', {}, { quiet: true });
  const fields = useMemo(() => new FieldList(data), [data]);
  return { fields, isKnown: data !== undefined, isFetching, failure, refetch };
}

/** Rewrites the former names in the address. */
export function usePresentNames(): void {
  const { fields, isFetching } = useFields();
  const { search } = useLocation();
  const editSearch = useSearchEdit();
  useEffect(() => {
    if (!isFetching) editSearch((current) => withPresentNames(current, fields), true);
  }, [editSearch, fields, isFetching, search]);
}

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

/** Opens an editor over the selection of `search`. An extraction starts from the description `record`. */
export const newFieldAddress = (way: Way, search: string, record?: string): string =>
  `/my-database/fields${withParams(carriedSearch(search), { new: way, record })}`;

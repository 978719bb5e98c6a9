import { useTranslation } from 'react-i18next';
import type { ImportField } from '../../../contract/data/imports/index.ts';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import { useLocale } from '../../client/i18n.ts';

export const FIELD_GROUPS = {
  time: ['date', 'year', 'month', 'day', 'datePrecision'],
  amounts: ['valueUsd', 'value', 'currency', 'valueBasis', 'weightKg', 'quantity', 'unit'],
  route: ['flow', 'reporter', 'partner', 'transit', 'port', 'foreignPort', 'originPlace', 'transport'],
  goods: ['hs', 'product', 'description'],
  companies: ['importer', 'exporter', 'manufacturer', 'trader', 'counterparty'],
  other: ['tradeMode', 'incoterm', 'reference', 'dataset'],
} as const satisfies Record<string, readonly ImportField[]>;
export type FieldGroup = keyof typeof FIELD_GROUPS;

export function useFieldLabel(): (field: ImportField) => string {
  const { t } = useTranslation();
  const locale = useLocale();
  return (field) => (field === 'day' ? t('imports.day') : FIELD_LABELS[field][locale]);
}

import type { Grouping } from '../../contract/trade/field-refs.ts';
import { isOneOf } from '../../contract/trade/fields.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import type { ViewScope } from '../panels/index.ts';

const WITH_PLURALS = [
  ...(['partner', 'reporter', 'importer', 'exporter', 'manufacturer', 'port', 'foreignPort'] as const),
  ...(['origin', 'destination', 'originPlace', 'transport', 'hs4', 'hs', 'product'] as const),
];

export type RankedField = (typeof WITH_PLURALS)[number];

/** What a field's groups are called together. */
export const pluralOf = (field: Grouping, { t, locale }: ViewScope): string =>
  isOneOf(WITH_PLURALS, field) ? t(`views.plural.${field}`) : fieldLabel(field, locale);

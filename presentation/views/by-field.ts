import { isFieldRef, type Grouping } from '../../contract/trade/field-refs.ts';
import { DIMENSIONS, isOneOf, TIME_DIMENSIONS } from '../../contract/trade/fields.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import type { Option, Params, ViewDeclaration, ViewScope } from '../panels/index.ts';
import { rankingParts } from './rankings.ts';

const OPENING_FIELDS = ['hs4', 'product', 'partner', 'reporter'] as const;

/** Periods are not ranked: the trend has them. */
function chosenIn({ by = '' }: Params): Grouping | undefined {
  return isFieldRef(by) || (isOneOf(DIMENSIONS, by) && !isOneOf(TIME_DIMENSIONS, by)) ? by : undefined;
}

function fieldIn({ params, fields, selection }: ViewScope): Grouping {
  const own = fields.offered('value').find(({ source, type }) => source === 'own' && type === 'text');
  return chosenIn(params) ?? own?.ref ?? OPENING_FIELDS.find((field) => selection.stated[field]) ?? 'flow';
}

export const byOption: Option<Grouping> = {
  read: fieldIn,
  pinned: (scope) => ({ by: fieldIn(scope) }),
};

export const byFieldView: ViewDeclaration = {
  title({ t, locale, params }) {
    const field = chosenIn(params);
    return field ? t('views.titles.byChosen', { name: fieldLabel(field, locale) }) : t('views.titles.byField');
  },
  awaitsFields: true,
  needs(scope) {
    const field = fieldIn(scope);
    return isFieldRef(field) ? [] : [field];
  },
  parts: rankingParts(byOption),
};

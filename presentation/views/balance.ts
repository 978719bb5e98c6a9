import { EXPLANATIONS } from '../../contract/analysis/indicators/index.ts';
import type { Grouping } from '../../contract/trade/field-refs.ts';
import { FIELD_LABELS } from '../../contract/trade/labels.ts';
import type { Found } from '../indicators/asking.ts';
import { indicatorChart, indicatorTable, isUnavailable } from '../indicators/declaring.ts';
import { drawBalance } from '../indicators/drawings.ts';
import {
  folding,
  choiceOption,
  grainOption,
  mapOption,
  NO_TABLE,
  panelRow,
  subjectOf,
  type About,
  type Outcome,
  type ViewDeclaration,
  type ViewScope,
} from '../panels/index.ts';

const MAX_ROWS = 1500;

const balanceGrain = grainOption(48);

const fieldsIn = ({ selection: { stated } }: ViewScope) =>
  (['partner', 'reporter', stated.hs ? 'hs4' : 'product'] as const).filter((field) => stated[field]);

const groupOption = choiceOption({
  param: 'group',
  label: ({ t }) => t('views.groupBy'),
  offered: (scope) => [...fieldsIn(scope), 'time' as const],
  usual: (scope) => fieldsIn(scope)[0] ?? 'time',
  labelOf: (group, scope) => FIELD_LABELS[group === 'time' ? balanceGrain.read(scope) : group][scope.locale],
});

/** Where there is no balance, the table alone says why. */
const lacksBalance = (asked: Outcome<Found<'balance'>>): boolean => Boolean(asked.failure) || isUnavailable(asked);

const balanceBy = (by: Grouping | undefined, scope: ViewScope): About => ({
  subject: subjectOf(scope, 'both'),
  topic: EXPLANATIONS.balance.title[scope.locale],
  by: by && [by],
});

const headline = indicatorTable('balance', {
  id: 'headline',
  title: ({ t }) => t('views.headline'),
  about: (scope) => balanceBy(undefined, scope),
  options: { by: balanceGrain },
  question: ({ by }) => ({ by, limit: MAX_ROWS }),
  table: ({ facts }) => ({ facts, table: NO_TABLE }),
  look: 'factsHeadline',
  hides: (outcome) => !outcome.answer || lacksBalance(outcome),
});

const overTime = indicatorChart('balance', {
  id: 'overTime',
  title: ({ t }) => t('views.overTime'),
  options: { by: balanceGrain },
  about: (setting) => balanceBy(setting.by, setting),
  question: ({ by }) => ({ by, limit: MAX_ROWS }),
  draw: drawBalance,
  controls: [balanceGrain],
  hides: lacksBalance,
});

const largest = indicatorChart('balance', {
  id: 'largestBalances',
  title: ({ t }) => t('indicators.largestBalances'),
  options: { by: mapOption(groupOption, (group, scope) => (group === 'time' ? fieldsIn(scope)[0] : group)) },
  about: (setting) => balanceBy(setting.by, setting),
  applies: ({ by }) => by !== undefined,
  question: ({ by }) => ({ by, limit: MAX_ROWS }),
  draw: drawBalance,
  hides: lacksBalance,
});

const breakdown = indicatorTable('balance', {
  id: 'table',
  title: ({ t, locale }, found) =>
    found?.finding.unavailable ? EXPLANATIONS.balance.title[locale] : t('views.breakdown'),
  options: { group: groupOption, grain: balanceGrain },
  question: ({ group, grain }) => ({ by: group === 'time' ? grain : group, limit: MAX_ROWS }),
  about: (setting) => balanceBy(setting.group === 'time' ? setting.grain : setting.group, setting),
  table: ({ table }) => ({ facts: [], table }),
  controls: [groupOption],
});

export const balanceView: ViewDeclaration = {
  title: ({ locale }) => EXPLANATIONS.balance.title[locale],
  // It sets one flow against the other, so a selection that holds both is no mistake.
  expectedNotes: ['mixedFlows', 'bothSidesOfTrade'],
  parts: [
    headline,
    folding(panelRow([overTime, largest], 'wide-first')),
    breakdown,
    indicatorTable('mirror', { question: () => ({}) }),
  ],
};

import { EXPLANATIONS } from '../../contract/analysis/indicators/index.ts';
import { formatValue } from '../../contract/analysis/indicators/table.ts';
import { FIELD_LABELS } from '../../contract/trade/labels.ts';
import type { Asked } from '../../renderer/client/api/index.ts';
import {
  drawBalance,
  indicatorChart,
  indicatorTable,
  isUnavailable,
  useIndicator,
  type Found,
} from '../../renderer/analysis/indicators/index.ts';
import {
  choiceOption,
  grainOption,
  mapOption,
  panelRow,
  Tile,
  useScope,
  type ViewDeclaration,
  type ViewScope,
} from '../../renderer/analysis/panels/index.ts';
import { MarketPicker } from '../../renderer/analysis/views/pages/market.tsx';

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
const lacksBalance = (asked: Asked<Found<'balance'>>): boolean => Boolean(asked.failure) || isUnavailable(asked);

function BalanceHeadline() {
  const scope = useScope();
  const { t, locale } = scope;
  const balance = useIndicator('balance', { by: balanceGrain.read(scope), limit: MAX_ROWS });
  if (!balance.answer || lacksBalance(balance)) return null;
  return (
    <section className="headline" aria-label={t('views.headline')} aria-busy={balance.busy}>
      {balance.answer.facts.map(({ label, kind, value }) => (
        <Tile
          key={label}
          label={label}
          figure={formatValue(value, kind, locale)}
          detail={kind !== 'share' && formatValue(value, kind)}
        />
      ))}
    </section>
  );
}

const overTime = indicatorChart('balance', {
  id: 'overTime',
  title: ({ t }) => t('views.overTime'),
  options: { by: balanceGrain },
  question: ({ by }) => ({ by, limit: MAX_ROWS }),
  draw: drawBalance,
  controls: [balanceGrain],
  hides: lacksBalance,
});

const largest = indicatorChart('balance', {
  id: 'largestBalances',
  title: ({ t }) => t('indicators.largestBalances'),
  options: { by: mapOption(groupOption, (group, scope) => (group === 'time' ? fieldsIn(scope)[0] : group)) },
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
  table: ({ table }) => ({ facts: [], table }),
  controls: [groupOption],
});

export const balanceView: ViewDeclaration = {
  title: ({ locale }) => EXPLANATIONS.balance.title[locale],
  // It sets one flow against the other, so a selection that holds both is no mistake.
  expectedNotes: ['mixedFlows', 'bothSidesOfTrade'],
  controls: <MarketPicker />,
  parts: [
    <BalanceHeadline />,
    panelRow([overTime, largest], 'wide-first'),
    breakdown,
    indicatorTable('mirror', { question: () => ({}) }),
  ],
};

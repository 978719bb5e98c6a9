import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Dimension } from '../../../../contract/trade/fields.ts';
import { countryName, FIELD_LABELS } from '../../../../contract/trade/labels.ts';
import type { Measure } from '../../../../contract/trade/query.ts';
import { exactField, useChoice, useFilter, withValues, type Key } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { FieldEditor } from '../../filter-bar/index.ts';
import { PopoverButton } from '../../../ui/PopoverButton.tsx';
import { Switcher } from '../../../ui/Switcher.tsx';
import { ChartPanel } from '../../panels/ChartPanel.tsx';
import { drawGrowth, drawPriceSpread, drawShares, GOODS_COLUMNS } from '../charts/market.ts';
import { useRanking } from '../charts/panels.tsx';
import { BARS, drawRanking } from '../charts/ranking.ts';
import { ActiveContentPanel } from '../../indicators/ActiveContentPanel.tsx';
import { GroupTable } from '../tables/GroupTable.tsx';
import { useAmountChoice } from '../../panels/options.tsx';
import { useQuery, useScope, type Answer, type Asked } from '../../panels/context.ts';
import { Headline } from '../../panels/Headline.tsx';
import { canHavePrice } from '../../panels/metrics.ts';
import { View } from '../View.tsx';
import { ReportLink } from './ReportLink.tsx';

const GROUPINGS = ['both', 'partner', 'goods'] as const;
type Grouping = (typeof GROUPINGS)[number];

const keysOf = ({ result }: Answer): Key[] => result.rows.map(({ keys }) => keys[0] ?? null);

export function MarketPicker() {
  const { t } = useTranslation();
  const locale = useLocale();
  const [first, ...more] = useFilter().include?.reporter ?? [];
  const market = first && more.length === 0 ? countryName(first, locale) : undefined;
  return (
    <PopoverButton placement="bottom-end" content={(close) => <FieldEditor subject="reporter" onDone={close} />}>
      <Button
        icon="globe"
        endIcon="caret-down"
        text={market ? t('views.market', { market }) : t('views.chooseMarket')}
      />
    </PopoverButton>
  );
}

/** Partners against goods. Where the data has only one of the two, or one kind of goods, a plain ranking says more. */
function SharesChart({ leaders, across }: { leaders: Asked; across: Dimension | undefined }) {
  const { t } = useTranslation();
  const { filter } = useScope();
  const { amount, control } = useAmountChoice();
  const goods = useRanking(across ?? 'partner', { top: GOODS_COLUMNS });
  const leading =
    across &&
    leaders.answer &&
    goods.answer &&
    goods.answer.result.groupCount > 1 &&
    withValues(withValues(filter, 'partner', keysOf(leaders.answer)), exactField(across), keysOf(goods.answer));
  const pairs = useQuery(leading ? { filter: leading, by: ['partner', across] } : null);
  return (
    <ChartPanel
      title={t('views.shares')}
      sources={[leaders, goods, leading ? pairs : leaders]}
      draw={(answers, pen) => (leading ? drawShares(answers, amount, pen) : drawRanking(answers[0], amount, pen))}
      controls={control}
    />
  );
}

function Market() {
  const { t } = useTranslation();
  const locale = useLocale();
  const scope = useScope();
  const { stated } = scope.selection;
  const { amount } = useAmountChoice();
  const goodsField: Dimension = stated.hs ? 'hs' : 'product';
  const groupings: Record<Grouping, Dimension[]> = {
    both: ['partner', goodsField],
    partner: ['partner'],
    goods: [goodsField],
  };
  const lead = stated.partner ? 'partner' : 'goods';
  const hasBoth = Boolean(stated.partner && stated[goodsField]);
  const options = hasBoth ? GROUPINGS : ([lead] as const);
  const [grouping, setGrouping] = useChoice<Grouping>('group', options, options[0]);

  const measuresOf = (option: Grouping): Measure[] =>
    groupings[option].includes('hs') ? ['priceSpread', 'label'] : ['priceSpread'];
  const nameOf = (option: Grouping): string => groupings[option].map((by) => FIELD_LABELS[by][locale]).join(' × ');
  const leaders = useRanking(stated.partner ? 'partner' : goodsField, {
    top: BARS,
    measures: measuresOf(lead),
    compare: 'previousYear',
  });
  return (
    <>
      <Headline />
      <div className="charts wide-first">
        <SharesChart leaders={leaders} across={hasBoth ? goodsField : undefined} />
        <ChartPanel
          title={t(`views.growthBy.${lead}`)}
          sources={[leaders]}
          draw={([answer], pen) => drawGrowth(answer, amount, pen)}
        />
      </div>
      <GroupTable
        title={t('views.breakdown')}
        query={{ by: groupings[grouping], measures: measuresOf(grouping), compare: 'previousYear' }}
        controls={
          <Switcher
            label={t('views.groupBy')}
            options={options}
            labelOf={nameOf}
            value={grouping}
            onChange={setGrouping}
          />
        }
      />
      {canHavePrice(scope) && (
        <ChartPanel
          title={t(`views.spreadBy.${lead}`)}
          sources={[leaders]}
          draw={([answer], pen) => drawPriceSpread(answer, pen)}
        />
      )}
      <ActiveContentPanel />
    </>
  );
}

export function MarketPage() {
  const { t } = useTranslation();
  return (
    <View
      title={t('views.titles.market')}
      needs={['partner', 'hs', 'product']}
      controls={
        <>
          <MarketPicker />
          <ReportLink />
        </>
      }
    >
      <Market />
    </View>
  );
}

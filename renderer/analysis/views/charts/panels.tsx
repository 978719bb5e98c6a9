import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { unitsIn } from '../../../../contract/analysis/indicators/wording.ts';
import type { Dimension, TimeDimension } from '../../../../contract/trade/fields.ts';
import type { QueryInput } from '../../../../contract/trade/query.ts';
import { exactField, withValues } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { ForecastButton } from '../../forecasting/index.ts';
import { useAmountChoice, useGrainChoice } from '../../panels/options.tsx';
import { useQuery, useScope, type Asked } from '../../panels/context.ts';
import { canHavePrice } from '../../panels/metrics.ts';
import { ChartPanel } from '../../panels/ChartPanel.tsx';
import { drawOverTime, SERIES } from './over-time.ts';
import { drawRanking, leadersOf } from './ranking.ts';
import { drawTrend } from './trend.ts';

/** More than there are countries, so that a map is whole. */
const RANKED = 300;
export const TREND_STEPS = 96;
const STACKED_STEPS = 30;

export function trendQuery(grain: TimeDimension): QueryInput {
  return { by: [grain], compare: 'previousYear', sort: { by: 'key', direction: 'asc' } };
}

/** The largest groups by the chosen amount. */
export function useRanking(field: Dimension, more: QueryInput = {}): Asked {
  const { amount } = useAmountChoice();
  const measures: QueryInput['measures'] = field.startsWith('hs') ? ['label'] : [];
  return useQuery({ by: [field], measures, sort: { by: amount, direction: 'desc' }, top: RANKED, ...more });
}

export function RankingChart({ field, title, controls }: { field: Dimension; title: string; controls?: ReactNode }) {
  const { amount } = useAmountChoice();
  return (
    <ChartPanel
      title={title}
      sources={[useRanking(field)]}
      draw={([ranking], pen) => drawRanking(ranking, amount, pen)}
      controls={controls}
    />
  );
}

export function OverTimeChart({ field, className }: { field: Dimension; className?: string }) {
  const { t } = useTranslation();
  const { amount } = useAmountChoice();
  const { grain, control } = useGrainChoice(STACKED_STEPS);
  const ranking = useRanking(field);
  // Both parts take their filter from the ranking's own answer, so that all three describe one selection.
  const { filter = {}, by: [ranked = field] = [], currency } = ranking.answer?.query ?? {};
  const keys = ranking.answer && leadersOf(ranking.answer, SERIES).map((row) => row.keys[0] ?? null);
  const exact = exactField(ranked);
  const leaders = useQuery(keys ? { currency, filter: withValues(filter, exact, keys), by: [ranked, grain] } : null);
  const left = keys && withValues(filter, exact, [...(filter.exclude?.[exact] ?? []), ...keys], 'exclude');
  const others = useQuery(left ? { currency, filter: left, by: [grain] } : null);
  return (
    <ChartPanel
      title={t('views.overTime')}
      className={className}
      sources={[ranking, leaders, others]}
      draw={([first, second, third], pen) =>
        drawOverTime({ ranking: first, leaders: second, others: third }, amount, pen)
      }
      controls={control}
    />
  );
}

export function AmountTrendChart({ className }: { className?: string }) {
  const { t } = useTranslation();
  const { amount, control: amountControl } = useAmountChoice();
  const { grain, control: grainControl } = useGrainChoice(TREND_STEPS);
  return (
    <ChartPanel
      title={t('views.trendOf', { metric: t(`views.metrics.${amount}`) })}
      className={className}
      sources={[useQuery(trendQuery(grain))]}
      draw={([trend], pen) => drawTrend(trend, amount, pen)}
      controls={
        <>
          {amountControl}
          {grainControl}
        </>
      }
    />
  );
}

export function PriceTrendChart() {
  const { t } = useTranslation();
  const { grain } = useGrainChoice(TREND_STEPS);
  const prices = useQuery(trendQuery(grain));
  const scope = useScope();
  const { per } = unitsIn(scope, useLocale());
  if (!canHavePrice(scope)) return null;
  const { filter, priceBasis, currency, caption } = scope;
  return (
    <ChartPanel
      title={t('views.trendOf', { metric: t('views.metrics.price') })}
      sources={[prices]}
      draw={([trend], pen) => drawTrend(trend, 'price', pen)}
      controls={<ForecastButton scope={{ filter, priceBasis, currency }} unit={per} caption={caption} />}
    />
  );
}

import { useTranslation } from 'react-i18next';
import { EXPLANATIONS, type SeriesMeasure } from '../../../contract/analysis/indicators/index.ts';
import { useChoice } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatSpan } from '../../client/format.ts';
import { Switcher } from '../../ui/Switcher.tsx';
import { ChartPanel } from '../panels/ChartPanel.tsx';
import { useScope } from '../panels/context.ts';
import { amountsOf, canHavePrice } from '../panels/metrics.ts';
import { usePeriodChoice } from './options.tsx';
import { drawChange, drawn, drawSeasons } from './drawings.ts';
import { IndicatorActions, RecordsMenu } from './IndicatorActions.tsx';
import { FactsAndRows, IndicatorPanel } from './IndicatorPanel.tsx';
import { useIndicator } from './use-indicator.ts';

export function ChangeChart() {
  const locale = useLocale();
  const { caption } = useScope();
  const { years, control } = usePeriodChoice();
  const change = useIndicator('change', years);
  return (
    <ChartPanel
      title={EXPLANATIONS.change.title[locale]}
      sources={[change]}
      draw={drawn(drawChange)}
      controls={
        <>
          {control}
          <RecordsMenu indicator={change} />
          <IndicatorActions indicator={change} subject={caption} />
        </>
      }
    />
  );
}

export function CagrPanel() {
  const { t } = useTranslation();
  const cagr = useIndicator('cagr', {});
  const { base, year } = cagr.answer?.finding ?? {};
  return (
    <IndicatorPanel indicator={cagr} hint={base && year ? formatSpan(String(base), String(year)) : undefined}>
      {({ finding: { rows }, table }) => (
        <FactsAndRows
          label={t('indicators.wholeYears')}
          table={table}
          facts={rows
            .filter(({ measure }) => measure !== 'records' || rows.length === 1)
            .map(({ measure, cagr: value }) => ({ label: t(`views.metrics.${measure}`), kind: 'growth', value }))}
        />
      )}
    </IndicatorPanel>
  );
}

export function SeasonChart() {
  const { t } = useTranslation();
  const locale = useLocale();
  const scope = useScope();
  const amounts = amountsOf(scope.selection.total, scope.currency !== undefined);
  const options: SeriesMeasure[] = canHavePrice(scope) ? [...amounts, 'price'] : amounts;
  const [measure, choose] = useChoice('season', options, amounts[0]);
  const seasons = useIndicator('seasonality', { measure });
  return (
    <ChartPanel
      title={EXPLANATIONS.seasonality.title[locale]}
      sources={[seasons]}
      draw={drawn(drawSeasons)}
      controls={
        <>
          <Switcher
            label={t('indicators.seasonOf')}
            options={options}
            labelOf={(option) => t(`views.metrics.${option}`)}
            value={measure}
            onChange={choose}
          />
          <RecordsMenu indicator={seasons} />
          <IndicatorActions indicator={seasons} subject={scope.caption} />
        </>
      }
    />
  );
}

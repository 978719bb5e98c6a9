import { useTranslation } from 'react-i18next';
import { AmountTrendChart, PriceTrendChart, TREND_STEPS, trendQuery } from '../charts/panels.tsx';
import { CagrPanel, ChangeChart, SeasonChart } from '../../indicators/panels.tsx';
import { GroupTable } from '../tables/GroupTable.tsx';
import { useGrainChoice } from '../../panels/options.tsx';
import { Headline } from '../../panels/Headline.tsx';
import { View } from '../View.tsx';
import { ReportLink } from './ReportLink.tsx';

function TrendTable() {
  const { t } = useTranslation();
  const { grain } = useGrainChoice(TREND_STEPS);
  return <GroupTable title={t(`views.by.${grain}`)} query={trendQuery(grain)} />;
}

export function TrendPage() {
  const { t } = useTranslation();
  return (
    <View title={t('views.titles.trend')} controls={<ReportLink />}>
      <Headline />
      <div className="charts wide-first">
        <AmountTrendChart />
        <PriceTrendChart />
      </div>
      <div className="charts wide-first">
        <ChangeChart />
        <CagrPanel />
      </div>
      <TrendTable />
      <SeasonChart />
    </View>
  );
}

import { cagrPanel, changePanel, seasonalityPanel } from '../../renderer/analysis/indicators/index.ts';
import { Headline, panelRow, type ViewDeclaration } from '../../renderer/analysis/panels/index.ts';
import { amountTrendPanel, priceTrendPanel, trendGrain, trendQuery } from './charts.ts';
import { groupTablePanel } from '../../renderer/analysis/views/tables/GroupTable.tsx';
import { ReportLink } from '../../renderer/analysis/views/pages/ReportLink.tsx';

const trendTable = groupTablePanel({
  options: { grain: trendGrain },
  title: ({ t, grain }) => t(`views.by.${grain}`),
  query: ({ grain }) => trendQuery(grain),
});

export const trendView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.trend'),
  controls: <ReportLink />,
  parts: [
    <Headline />,
    panelRow([amountTrendPanel, priceTrendPanel], 'wide-first'),
    panelRow([changePanel, cagrPanel], 'wide-first'),
    trendTable,
    seasonalityPanel,
  ],
};

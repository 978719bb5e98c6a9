import { cagrPanel, changePanel, seasonalityPanel } from '../../indicators/index.ts';
import { Headline, panelRow, type ViewDeclaration } from '../../panels/index.ts';
import { amountTrendPanel, priceTrendPanel, trendGrain, trendQuery } from '../charts/panels.tsx';
import { groupTablePanel } from '../tables/GroupTable.tsx';
import { ReportLink } from './ReportLink.tsx';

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

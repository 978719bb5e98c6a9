import { cagrPanel, changePanel, seasonalityPanel } from '../indicators/panels.ts';
import { panelRow, type ViewDeclaration } from '../panels/index.ts';
import { amountTrendPanel, priceTrendPanel, trendGrain, trendQuery } from './charts.ts';
import { groupTablePanel } from './group-table.ts';
import { headlinePanel } from './headline.ts';

const trendTable = groupTablePanel({
  options: { grain: trendGrain },
  title: ({ t, grain }) => t(`views.by.${grain}`),
  query: ({ grain }) => trendQuery(grain),
});

export const trendView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.trend'),
  parts: [
    headlinePanel,
    panelRow([amountTrendPanel, priceTrendPanel], 'wide-first'),
    panelRow([changePanel, cagrPanel], 'wide-first'),
    trendTable,
    seasonalityPanel,
  ],
};

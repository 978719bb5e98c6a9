import { cagrPanel, changePanel, seasonalityPanel } from '../indicators/panels.ts';
import { folding, panelRow, type ViewDeclaration } from '../panels/index.ts';
import { amountTrendPanel, priceTrendPanel, trendGrain, trendQuery } from './charts.ts';
import { groupTablePanel } from './group-table.ts';
import { headlinePanel } from './headline.ts';
import { driversPanel, whatChangedPanel } from './what-changed.ts';

const trendTable = groupTablePanel({
  options: { grain: trendGrain },
  title: ({ t, grain }) => t(`views.by.${grain}`),
  query: ({ grain }) => trendQuery(grain),
  isSeries: true,
});

export const trendView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.trend'),
  parts: [
    headlinePanel,
    folding(panelRow([amountTrendPanel, priceTrendPanel], 'wide-first')),
    trendTable,
    panelRow([whatChangedPanel, driversPanel], 'wide-last'),
    panelRow([changePanel, cagrPanel], 'wide-first'),
    seasonalityPanel,
  ],
};

import { definePanel, type ViewDeclaration } from '../panels/index.ts';
import { amountTrendPanel } from './charts.ts';
import { headlinePanel } from './headline.ts';

export const recordsPanel = definePanel({
  id: 'records',
  title: ({ t }) => t('records.title'),
  look: 'records',
});

export const recordsView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.records'),
  parts: [
    headlinePanel,
    { applies: ({ params }) => Boolean(params.trend), parts: [{ ...amountTrendPanel, className: 'low' }] },
    recordsPanel,
  ],
};

import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useParam } from '../../../client/filter/index.ts';
import { ExportRecordsButton } from '../../exports/index.ts';
import { Headline, type ViewDeclaration } from '../../panels/index.ts';
import { amountTrendPanel } from '../../../../presentation/views/charts.ts';
import { recordSortIn } from '../records/columns.ts';
import { recordsPanel } from '../records/panel.tsx';

function ChartToggle() {
  const { t } = useTranslation();
  const [chart, setChart] = useParam('trend');
  return (
    <Button
      icon="timeline-bar-chart"
      text={t('records.chart')}
      active={Boolean(chart)}
      aria-pressed={Boolean(chart)}
      onClick={() => setChart(chart ? undefined : 'on')}
    />
  );
}

export const recordsView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.records'),
  controls: <ChartToggle />,
  actions: ({ filter, units, params }) => (
    <ExportRecordsButton filter={filter} units={units} sort={recordSortIn(params.order)} />
  ),
  parts: [
    <Headline />,
    { applies: ({ params }) => Boolean(params.trend), parts: [{ ...amountTrendPanel, className: 'low' }] },
    recordsPanel,
  ],
};

import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { recordsView } from '../../../../presentation/views/records.ts';
import { useParam } from '../../../client/filter/index.ts';
import { ExportRecordsButton } from '../../exports/index.ts';
import type { ViewScreen } from '../../panels/index.ts';
import { recordSortIn } from '../records/columns.ts';
import { LOOKS } from './looks.tsx';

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

export const recordsScreen: ViewScreen = {
  ...recordsView,
  looks: LOOKS,
  controls: <ChartToggle />,
  actions: ({ filter, units, params }) => (
    <ExportRecordsButton filter={filter} units={units} sort={recordSortIn(params.order)} />
  ),
};

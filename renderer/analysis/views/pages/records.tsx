import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useParam } from '../../../client/filter/index.ts';
import { parseSort } from '../../../ui/grid/index.ts';
import { ExportRecordsButton } from '../../exports/index.ts';
import { AmountTrendChart } from '../charts/panels.tsx';
import { COLUMNS } from '../records/columns.ts';
import { LazyRecordsTable } from '../records/LazyRecordsTable.tsx';
import { Headline } from '../../panels/Headline.tsx';
import { View } from '../View.tsx';

export function RecordsPage() {
  const { t } = useTranslation();
  const [chart, setChart] = useParam('trend');
  const sort = parseSort(useParam('order')[0], COLUMNS);
  const chartToggle = (
    <Button
      icon="timeline-bar-chart"
      text={t('records.chart')}
      active={Boolean(chart)}
      aria-pressed={Boolean(chart)}
      onClick={() => setChart(chart ? undefined : 'on')}
    />
  );
  return (
    <View
      title={t('views.titles.records')}
      controls={chartToggle}
      actions={(filter, units) => <ExportRecordsButton filter={filter} units={units} sort={sort} />}
    >
      <Headline />
      {chart && <AmountTrendChart className="low" />}
      <LazyRecordsTable />
    </View>
  );
}

import type { Table } from '../../../contract/analysis/indicators/table.ts';
import type { ReportChart as Spec } from '../../../contract/analysis/report/index.ts';
import { baseLayout, CHART_COLOURS } from '../../../presentation/chart/index.ts';
import { drawSection } from '../../../presentation/drawings/report.ts';
import { useLocale } from '../../client/i18n.ts';
import { Chart } from '../../ui/chart/index.ts';

/** Paper is white in both themes. */
const COLOURS = CHART_COLOURS.light;
export function ReportChart({ title, chart, table }: { title: string; chart: Spec; table: Table }) {
  const { data, layout } = drawSection(chart, table, { locale: useLocale(), colours: COLOURS });
  return (
    <div className="report-chart" style={{ height: chart.type === 'bars' ? 60 + chart.rows * 17 : 215 }}>
      <Chart label={title} figure={{ data, layout: { ...baseLayout(COLOURS), ...layout } }} />
    </div>
  );
}

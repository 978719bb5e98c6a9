import { formatValue, type Table } from '../../../contract/analysis/indicators/table.ts';
import type { ReportChart as Spec } from '../../../contract/analysis/report/index.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import {
  amountTicks,
  axis,
  baseLayout,
  CHART_COLOURS,
  hoverText,
  placeTicks,
  plain,
  shortened,
  type Figure,
} from '../../../presentation/chart/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Chart } from '../../ui/chart/index.ts';

/** Paper is white in both themes. */
const COLOURS = CHART_COLOURS.light;
const TIME_LABELS = 8;

function figureOf({ type, column, rows: count }: Spec, { columns, rows }: Table, locale: Locale): Figure {
  const index = columns.findIndex(({ name }) => name === column);
  const { header = '', kind = 'amount' } = columns[index] ?? {};
  const labels = rows.slice(0, count).map(({ cells }) => String(cells[0] ?? ''));
  const values = rows.slice(0, count).map(({ cells }) => (typeof cells[index] === 'number' ? cells[index] : null));
  const places = labels.map((_, place) => place);
  const hover = {
    hovertext: labels.map((label, place) => hoverText(label, formatValue(values[place], kind))),
    hoverinfo: 'text',
  } as const;
  const marker = { color: COLOURS.primary };
  if (type === 'bars') {
    return {
      data: [{ type: 'bar', orientation: 'h', x: values, y: places, marker, ...hover }],
      layout: {
        bargap: 0.3,
        xaxis: axis(header, COLOURS, { ...amountTicks(values, locale, 4), tickangle: 0 }),
        yaxis: axis('', COLOURS, {
          ...placeTicks(labels.map((label) => shortened(label, 38))),
          tickfont: { color: COLOURS.text },
          range: [count - 0.5, -0.5],
        }),
      },
    };
  }
  const shown = places.filter((place) => place % Math.ceil(count / TIME_LABELS) === 0);
  const line = { color: COLOURS.secondary, width: 2 };
  return {
    data: [
      type === 'line'
        ? { type: 'scatter', mode: 'lines+markers', x: places, y: values, line, marker: { size: 4 }, ...hover }
        : { type: 'bar', x: places, y: values, marker, ...hover },
    ],
    layout: {
      bargap: 0.25,
      xaxis: axis(columns[0]?.header ?? '', COLOURS, {
        tickvals: shown,
        ticktext: shown.map((place) => plain(labels[place] ?? '')),
        range: [-0.6, count - 0.4],
        showgrid: false,
        zeroline: false,
      }),
      yaxis: axis(header, COLOURS, type === 'line' ? { tickformat: ',~r' } : amountTicks(values, locale)),
    },
  };
}

export function ReportChart({ title, chart, table }: { title: string; chart: Spec; table: Table }) {
  const { data, layout } = figureOf(chart, table, useLocale());
  return (
    <div className="report-chart" style={{ height: chart.type === 'bars' ? 60 + chart.rows * 17 : 215 }}>
      <Chart label={title} figure={{ data, layout: { ...baseLayout(COLOURS), ...layout } }} />
    </div>
  );
}

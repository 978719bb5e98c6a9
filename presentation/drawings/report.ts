import { formatValue, type Table } from '../../contract/analysis/indicators/table.ts';
import type { ReportChart } from '../../contract/analysis/report/index.ts';
import { amountTicks, axis, GAIN, hoverText, LOSS, placeTicks, plain, type Figure } from '../chart/index.ts';
import type { Pen } from '../panels/index.ts';

const TIME_LABELS = 8;

/** One column of a section's table against its first. */
export function drawSection(
  { type, column, rows: count }: ReportChart,
  { columns, rows }: Table,
  { locale, colours }: Pick<Pen, 'locale' | 'colours'>,
): Figure {
  const index = columns.findIndex(({ name }) => name === column);
  const { header = '', kind = 'amount' } = columns[index] ?? {};
  const labels = rows.slice(0, count).map(({ cells }) => String(cells[0] ?? ''));
  const values = rows.slice(0, count).map(({ cells }) => (typeof cells[index] === 'number' ? cells[index] : null));
  const places = labels.map((_, place) => place);
  const hover = {
    hovertext: labels.map((label, place) => hoverText(label, formatValue(values[place], kind))),
    hoverinfo: 'text',
  } as const;
  const marker = { color: kind === 'gain' ? values.map((value) => ((value ?? 0) < 0 ? LOSS : GAIN)) : colours.primary };
  if (type === 'bars') {
    return {
      data: [{ type: 'bar', orientation: 'h', x: values, y: places, marker, ...hover }],
      layout: {
        bargap: 0.3,
        xaxis: axis(header, colours, { ...amountTicks(values, locale, 4), tickangle: 0 }),
        yaxis: axis('', colours, {
          ...placeTicks(labels, 38),
          tickfont: { color: colours.text },
          range: [count - 0.5, -0.5],
        }),
      },
    };
  }
  const shown = places.filter((place) => place % Math.ceil(count / TIME_LABELS) === 0);
  const line = { color: colours.secondary, width: 2 };
  return {
    data: [
      type === 'line'
        ? { type: 'scatter', mode: 'lines+markers', x: places, y: values, line, marker: { size: 4 }, ...hover }
        : { type: 'bar', x: places, y: values, marker, ...hover },
    ],
    layout: {
      bargap: 0.25,
      xaxis: axis(columns[0]?.header ?? '', colours, {
        categoryarray: labels,
        tickvals: shown,
        ticktext: shown.map((place) => plain(labels[place] ?? '')),
        range: [-0.6, count - 0.4],
        showgrid: false,
        zeroline: false,
      }),
      yaxis: axis(header, colours, type === 'line' ? { tickformat: ',~r' } : amountTicks(values, locale)),
    },
  };
}

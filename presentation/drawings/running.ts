import { timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import type { Grain } from '../../contract/trade/fields.ts';
import { amountTicks, axis, GAIN, hoverText, LOSS } from '../chart/index.ts';
import {
  metricOf,
  runningOf,
  timeAxis,
  type Drawing,
  type History,
  type MetricName,
  type Pen,
  type Running,
} from '../panels/index.ts';
import { formatGrowth } from '../words/format.ts';

/** The sum of twelve months as a line, or the change on the step before as bars. */
export function drawRunning(history: History, name: MetricName, shown: keyof Running, pen: Pen): Drawing | string {
  const { t, locale, colours } = pen;
  const grain = history.query.by?.[0] as Grain;
  const [metric, at] = [metricOf(name, history, locale), runningOf(history, name)];
  const steps = timeSteps(pen.selection, grain, [], history.query.filter?.fiscalStart);
  const x = steps.map(({ key }) => key);
  const y = x.map((key) => at(key)[shown]).map((value) => (value === 'new' ? null : value));
  if (y.every((value) => value === null)) return t(`comparing.needs.${shown}`);
  const label = t(`comparing.${shown}`);
  const written = (value: number | null): string =>
    shown === 'rolling' ? metric.format(value) : formatGrowth(value, '');
  const shared = {
    name: label,
    x,
    y,
    hovertext: x.map((key, place) => hoverText(key, `${label}: ${written(y[place] ?? null)}`)),
    hoverinfo: 'text',
  } as const;
  return {
    data: [
      shown === 'rolling'
        ? {
            ...shared,
            type: 'scatter',
            mode: 'lines+markers',
            line: { color: colours.primary, width: 2 },
            marker: { size: 4 },
          }
        : { ...shared, type: 'bar', marker: { color: y.map((value) => ((value ?? 0) < 0 ? LOSS : GAIN)) } },
    ],
    layout: {
      bargap: 0.25,
      hovermode: 'x',
      xaxis: timeAxis(steps, grain, pen),
      yaxis:
        shown === 'rolling'
          ? axis(metric.title, colours, amountTicks(y, locale))
          : axis(label, colours, { tickformat: '+.0%' }),
    },
    groupAt: ({ index }) => ({ by: [grain], keys: [x[Number(index)] ?? null] }),
  };
}

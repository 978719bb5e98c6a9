import { timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import type { Grain } from '../../contract/trade/fields.ts';
import { comparableAmount, growth } from '../../contract/trade/figures.ts';
import { addYears } from '../../contract/trade/periods.ts';
import type { Group } from '../../contract/trade/query.ts';
import { amountTicks, axis, hoverText, type Figure } from '../chart/index.ts';
import {
  barPattern,
  metricOf,
  patternRemarks,
  stepName,
  stepsOf,
  timeAxis,
  wholeFirst,
  type Answer,
  type Drawing,
  type History,
  type Metric,
  type MetricName,
  type Pen,
} from '../panels/index.ts';
import { formatGrowth } from '../words/format.ts';

const MARKERS_UP_TO = 40;

export type Trend = Answer & { history?: History };

/** Drawn only where it compares the whole of the row: five months are never set against a bar of twelve. */
function yearBefore(row: Group | undefined, metric: Metric<MetricName>): number | null {
  if (!row?.change || row.change.current.records !== row.figures.records) return null;
  return comparableAmount(row.change.previous, metric.name);
}

/** An amount as bars, or the price as a line, against the year before. The answer is grouped by time alone. */
export function drawTrend(answer: Trend, name: MetricName, pen: Pen): Drawing | string {
  const { t, locale, colours } = pen;
  const metric = metricOf(name, answer, locale);
  const isPrice = name === 'price';
  if (metric.read(answer.result.total) === null) return isPrice ? t('views.noPrices') : t('views.notInData');

  const grain = answer.query.by?.[0] as Grain;
  const byKey = new Map(answer.result.rows.map((row) => [row.keys[0] ?? '', row]));
  const steps = timeSteps(pen.selection, grain, [...byKey.keys()], answer.query.filter?.fiscalStart);
  const earlier = answer.history && stepsOf(answer.history, name);
  const inOrder = steps.map((step) => {
    const row = byKey.get(step.key);
    const value = row ? metric.read(row.figures) : step.covered && !isPrice ? 0 : null;
    const change = growth(row?.change, name);
    const hover = hoverText(
      stepName(step, pen),
      `${metric.title}: ${metric.format(value)}`,
      metric.coverage(row?.figures),
      change !== null && t('views.onYearBefore', { growth: formatGrowth(change, t('views.new')) }),
    );
    const isEmpty = !row && step.covered && !step.partial;
    const before = isEmpty ? (earlier?.amountAt(addYears(step.key, -1)) ?? null) : yearBefore(row, metric);
    return { ...step, value, before, hover, isWeak: metric.isWeak(row?.figures) };
  });

  const points = isPrice ? inOrder : wholeFirst(inOrder);
  const x = points.map(({ key }) => key);
  const y = points.map(({ value }) => value);
  const before = inOrder.map((point) => point.before);
  const shared = { name: metric.label, x, y, hovertext: points.map(({ hover }) => hover), hoverinfo: 'text' } as const;
  const markerSize = steps.length > MARKERS_UP_TO ? 3.5 : 6;
  const data: Figure['data'] = [
    isPrice
      ? {
          ...shared,
          type: 'scatter',
          mode: 'lines+markers',
          line: { color: colours.secondary, width: 2 },
          marker: {
            size: points.map(({ isWeak }) => (isWeak ? 8 : markerSize)),
            color: points.map(({ isWeak }) => (isWeak ? colours.surface : colours.secondary)),
            line: { color: colours.secondary, width: 1 },
            opacity: 1,
          },
        }
      : {
          ...shared,
          type: 'bar',
          marker: { color: colours.primary, pattern: { shape: points.map(barPattern), size: 5 } },
        },
  ];
  const hasBefore = before.some((value) => value !== null);
  if (hasBefore) {
    data.push({
      type: 'scatter',
      name: t('views.yearBefore'),
      x: steps.map(({ key }) => key),
      y: before,
      mode: 'lines+markers',
      line: { color: isPrice ? colours.muted : colours.text, width: 1.2, dash: 'dot' },
      marker: { size: markerSize - 1 },
      hoverinfo: 'skip',
    });
  }
  const priceRemark = points.some(({ isWeak }) => isWeak) ? t('views.hollowPoints') : undefined;
  return {
    data,
    layout: {
      showlegend: hasBefore,
      bargap: 0.25,
      hovermode: 'x',
      xaxis: timeAxis(steps, grain, pen),
      yaxis: axis(metric.title, colours, isPrice ? { tickformat: ',~r' } : amountTicks([...y, ...before], locale)),
    },
    groupAt: ({ index }) => ({ by: [grain], keys: [x[Number(index)] ?? null] }),
    remark: isPrice ? priceRemark : patternRemarks(points, pen).join(' '),
  };
}

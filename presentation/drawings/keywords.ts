import { timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import type { TimeDimension } from '../../contract/trade/fields.ts';
import { shareOf, type Amount } from '../../contract/trade/figures.ts';
import { amountTicks, axis, coloursOf, hoverText, placeTicks, plain, seriesName } from '../chart/index.ts';
import { metricOf, stepName, timeAxis, type Answer, type Drawing, type MetricName, type Pen } from '../panels/index.ts';
import { formatPercent } from '../words/format.ts';

const BARS = 12;
const LEAST_PLACES = 5;

/** The words as bars side by side. They overlap, so they are never stacked. */
export function drawKeywords(answer: Answer, amount: Amount, { t, locale, colours }: Pen): Drawing | string {
  const metric = metricOf(amount, answer, locale);
  const rows = answer.result.rows
    .toSorted((a, b) => (metric.read(b.figures) ?? 0) - (metric.read(a.figures) ?? 0))
    .slice(0, BARS);
  if (rows.length === 0) return t('goods.keywords.noneFound');
  const words = rows.map(({ keys }) => keys[0] ?? '');
  const values = rows.map(({ figures }) => metric.read(figures));
  const shares = rows.map(({ figures }) => formatPercent(shareOf(figures, answer.result.total, amount)));
  return {
    data: [
      {
        type: 'bar',
        orientation: 'h',
        x: values,
        y: words.map((_, index) => index),
        marker: { color: colours.primary },
        text: shares.map(plain),
        textposition: 'outside',
        cliponaxis: false,
        hovertext: words.map((word, index) => hoverText(word, `${metric.title}: ${metric.format(values[index])}`)),
        hoverinfo: 'text',
      },
    ],
    layout: {
      bargap: 0.3,
      hovermode: 'y',
      margin: { l: 12, r: 44, t: 0, b: 8 },
      xaxis: axis(metric.title, colours, { ...amountTicks(values, locale, 4), tickangle: 0 }),
      yaxis: axis(t('goods.keywords.word'), colours, {
        ...placeTicks(words, 24),
        tickfont: { color: colours.text },
        range: [Math.max(words.length, LEAST_PLACES) - 0.5, -0.5],
      }),
    },
    groupAt: () => undefined,
  };
}

/** A line for each word. The answer is grouped by keyword and time. */
export function drawKeywordTrends(answer: Answer, name: MetricName, pen: Pen): Drawing | string {
  const { t, locale, colours } = pen;
  const { rows } = answer.result;
  const metric = metricOf(name, answer, locale);
  if (rows.length === 0) return t('goods.keywords.noneFound');
  if (metric.read(answer.result.total) === null) return t('views.noPrices');
  const grain = answer.query.by?.[1] as TimeDimension;
  const steps = timeSteps(
    pen.selection,
    grain,
    rows.flatMap(({ keys }) => keys[1] ?? []),
  );
  const words = answer.query.keywords ?? [];
  const palette = coloursOf(words);
  const isPrice = name === 'price';
  const lines = words.map((word) => {
    const byTime = new Map(
      rows.flatMap(({ keys, figures }) => (keys[0] === word ? [[keys[1], figures] as const] : [])),
    );
    const points = steps.map((step) => {
      const figures = byTime.get(step.key);
      const value = figures ? metric.read(figures) : step.covered && !isPrice ? 0 : null;
      const coverage = metric.coverage(figures);
      const hollow = metric.isWeak(figures)
        ? t('views.hollowPoints')
        : !isPrice && step.partial && t('goods.keywords.partialPoints');
      return {
        value,
        hollow,
        hover: hoverText(word, stepName(step, pen), `${metric.title}: ${metric.format(value)}`, coverage),
      };
    });
    return { word, points, color: palette.get(word) ?? colours.primary };
  });
  const all = lines.flatMap(({ points }) => points);
  return {
    data: lines.map(({ word, points, color }) => ({
      type: 'scatter',
      mode: 'lines+markers',
      ...seriesName(word, 24),
      x: steps.map(({ key }) => key),
      y: points.map(({ value }) => value),
      line: { color, width: 2 },
      marker: {
        size: 5,
        color: points.map(({ hollow }) => (hollow ? colours.surface : color)),
        line: { color, width: 1 },
      },
      hovertext: points.map(({ hover }) => hover),
      hoverinfo: 'text',
    })),
    layout: {
      showlegend: true,
      xaxis: timeAxis(steps, grain, pen),
      yaxis: axis(
        metric.title,
        colours,
        isPrice
          ? { tickformat: ',~r' }
          : amountTicks(
              all.map(({ value }) => value),
              locale,
            ),
      ),
    },
    groupAt: ({ index }) => ({ by: [grain], keys: [steps[Number(index)]?.key ?? null] }),
    remark: [...new Set(all.map(({ hollow }) => hollow))].filter(Boolean).join(' '),
  };
}

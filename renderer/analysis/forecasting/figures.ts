import type { TFunction } from 'i18next';
import type { Forecast, Observation, Point } from '../../../contract/analysis/forecasting/index.ts';
import { monthsBetween } from '../../../contract/trade/periods.ts';
import { axis, baseLayout, hoverText, type ChartColours, type Figure } from '../../../presentation/chart/index.ts';
import { formatPrice } from '../../client/format.ts';

export interface Pen {
  t: TFunction;
  colours: ChartColours;
  /** Such as USD/kg. */
  unit: string;
}

type Trace = Figure['data'][number];

const SHOWN_HISTORY = 48;

const hover = ({ month, value }: Observation, name: string, { unit }: Pen, ...more: string[]): string =>
  hoverText(month, `${name}: ${formatPrice(value)} ${unit}`, ...more);

/** A month without a price is a gap in the line. */
export function priceLine(prices: Observation[], pen: Pen): Trace {
  const name = pen.t('forecasts.actual');
  const known = new Map(prices.map((price) => [price.month, price]));
  const points = monthsBetween(prices[0]?.month ?? '', prices.at(-1)?.month ?? '').map((month) => ({
    month,
    price: known.get(month),
  }));
  return {
    type: 'scatter',
    mode: 'lines+markers',
    name,
    x: points.map(({ month }) => month),
    y: points.map(({ price }) => price?.value ?? null),
    line: { color: pen.colours.secondary, width: 2 },
    marker: { size: 4 },
    hovertext: points.map(({ price }) => (price ? hover(price, name, pen) : '')),
    hoverinfo: 'text',
  };
}

function band(points: Point[], level: 80 | 95, { t, colours }: Pen): Trace {
  const outline = [
    ...points.map((point) => [point.month, point[`hi${level}`]] as const),
    ...points.toReversed().map((point) => [point.month, point[`lo${level}`]] as const),
  ];
  return {
    type: 'scatter',
    mode: 'none',
    fill: 'toself',
    fillcolor: colours.primary + (level === 80 ? '40' : '24'),
    name: t('forecasts.interval', { level }),
    x: outline.map(([month]) => month),
    y: outline.map(([, value]) => value),
    hoverinfo: 'skip',
  };
}

export function forecastLine(points: Point[], name: string, pen: Pen): Trace {
  const range = (point: Point, level: 80 | 95): string =>
    `${pen.t('forecasts.interval', { level })}: ${formatPrice(point[`lo${level}`])} – ${formatPrice(point[`hi${level}`])}`;
  return {
    type: 'scatter',
    mode: 'lines+markers',
    name,
    x: points.map(({ month }) => month),
    y: points.map(({ value }) => value),
    line: { color: pen.colours.primary, width: 2, dash: 'dot' },
    marker: { size: 4 },
    hovertext: points.map((point) => hover(point, name, pen, range(point, 80), range(point, 95))),
    hoverinfo: 'text',
  };
}

export function layoutOf({ t, colours, unit }: Pen): Figure['layout'] {
  return {
    ...baseLayout(colours),
    showlegend: true,
    xaxis: axis(t('forecasts.month'), colours, { type: 'date', tickformat: '%Y-%m', showgrid: false }),
    yaxis: axis(t('forecasts.priceIn', { unit }), colours, { tickformat: ',~r' }),
  };
}

export function fanFigure({ history, points }: Forecast, staffFigures: Observation[], pen: Pen): Figure {
  // The fan opens from the last known price.
  const root = history
    .slice(-1)
    .map(({ month, value }) => ({ month, value, lo80: value, hi80: value, lo95: value, hi95: value }));
  const own = pen.t('forecasts.staffFigure');
  const staff: Trace = {
    type: 'scatter',
    mode: 'markers',
    name: own,
    x: staffFigures.map(({ month }) => month),
    y: staffFigures.map(({ value }) => value),
    marker: { symbol: 'diamond', size: 9, color: pen.colours.text },
    hovertext: staffFigures.map((figure) => hover(figure, own, pen)),
    hoverinfo: 'text',
  };
  return {
    data: [
      band([...root, ...points], 95, pen),
      band([...root, ...points], 80, pen),
      priceLine(history.slice(-SHOWN_HISTORY), pen),
      forecastLine(points, pen.t('forecasts.forecast'), pen),
      ...(staffFigures.length > 0 ? [staff] : []),
    ],
    layout: layoutOf(pen),
  };
}

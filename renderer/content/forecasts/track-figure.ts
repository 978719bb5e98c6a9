import type { Observation } from '../../../contract/analysis/forecasting/index.ts';
import type { ForecastDetails } from '../../../contract/content/forecasts/index.ts';
import type { Figure } from '../../../presentation/chart/index.ts';
import { forecastLine, layoutOf, priceLine, type Pen } from '../../analysis/forecasting/index.ts';
import { formatDate } from '../../client/format.ts';

const MONTHS_BEFORE_TRACK = 6;

/** Each publication, as far as its months have come to pass, against what happened. */
export function trackFigure(issues: ForecastDetails['issues'], actual: Observation[], pen: Pen): Figure {
  const first = issues.flatMap(({ points }) => points.map(({ month }) => month)).sort()[0] ?? '';
  const from = Math.max(0, actual.findIndex(({ month }) => month >= first) - MONTHS_BEFORE_TRACK);
  const lines = issues.map(({ publishTime, points }, index) => ({
    ...forecastLine(points, pen.t('forecasts.publishedOn', { date: formatDate(publishTime) }), pen),
    name: pen.t('forecasts.publications'),
    legendgroup: 'issues',
    showlegend: index === 0,
    opacity: 0.75,
  }));
  return { data: [priceLine(actual.slice(from), pen), ...lines], layout: layoutOf(pen) };
}

import { useTranslation } from 'react-i18next';
import type { ForecastDetails } from '../../../contract/content/forecasts/index.ts';
import { formatNumber } from '../../client/format.ts';
import { Panel } from '../../ui/Page.tsx';
import { FigurePanel, type Subject } from '../../analysis/forecasting/index.ts';
import { trackFigure } from './track-figure.ts';

export function TrackRecord({ details: { issues, actual }, ...subject }: Subject & { details: ForecastDetails }) {
  const { t } = useTranslation();
  const outcomes = new Map(actual.map(({ month, value }) => [month, value]));
  const settled = issues
    .map((issue) => ({ ...issue, points: issue.points.filter(({ month }) => outcomes.has(month)) }))
    .filter(({ points }) => points.length > 0);
  const points = settled.flatMap((issue) => issue.points);
  if (points.length === 0)
    return (
      <Panel title={t('forecasts.trackRecord')} className="forecast-wide">
        <p className="listing-padded muted">{t('forecasts.noTrackYet')}</p>
      </Panel>
    );
  const inside = points.filter(({ month, lo80, hi80 }) => {
    const outcome = outcomes.get(month) ?? NaN;
    return outcome >= lo80 && outcome <= hi80;
  });
  const footer = t('forecasts.trackSummary', { inside: formatNumber(inside.length), all: formatNumber(points.length) });
  return (
    <FigurePanel
      {...subject}
      title={t('forecasts.trackRecord')}
      footer={footer}
      draw={(pen) => trackFigure(settled, actual, pen)}
    />
  );
}

import type { Dimension } from '../../contract/trade/fields.ts';
import type { Amount } from '../../contract/trade/figures.ts';
import { countryName } from '../../contract/trade/labels.ts';
import { coloursOf, hoverText, mapLayout, type Spot } from '../chart/index.ts';
import { metricOf, type Answer, type Drawing, type Pen } from '../panels/index.ts';
import { formatPercent } from '../words/format.ts';
import { arcBetween } from './arc.ts';
import { ALPHA_3 } from './map-areas.ts';

export const LANE_FIELDS: Dimension[] = ['reporter', 'partner', 'flow'];
export const LANES = 40;

const WIDEST = 9;

/** A line for each of the largest lanes, from the country of origin to a dot on the destination. */
export function drawLanes(
  answer: Answer,
  centres: Map<string, Spot>,
  amount: Amount,
  { t, locale, colours }: Pen,
): Drawing | string {
  const metric = metricOf(amount, answer, locale);
  const lanes = answer.result.rows.flatMap(({ keys, figures }) => {
    const [reporter = '', partner = '', flow] = keys.map((key) => key ?? '');
    const ends = flow === 'export' ? [reporter, partner] : [partner, reporter];
    const value = metric.read(figures) ?? 0;
    const [from, to] = ends.map((end) => centres.get(ALPHA_3.get(end) ?? ''));
    return value > 0 && reporter !== partner && from && to
      ? [{ keys, partner, ends, value, arc: arcBetween(from, to) }]
      : [];
  });
  if (lanes.length === 0) return t('flows.noLanes');
  const total = metric.read(answer.result.total) ?? 0;
  const largest = Math.max(...lanes.map(({ value }) => value));
  const tints = coloursOf([...new Set(lanes.map(({ partner }) => partner))]);
  const hidden = 1 - lanes.reduce((sum, { value }) => sum + value, 0) / total;
  return {
    data: lanes.map(({ partner, ends, value, arc }) => {
      const [width, color] = [Math.max(1, WIDEST * Math.sqrt(value / largest)), tints.get(partner)];
      return {
        type: 'scattergeo',
        mode: 'lines+markers',
        lon: arc.map(([lon]) => lon),
        lat: arc.map(([, lat]) => lat),
        opacity: 0.75,
        line: { width, color },
        marker: {
          size: arc.map((spot) => (spot === arc.at(-1) ? width + 6 : 0)),
          color,
          opacity: 1,
          line: { width: 0 },
        },
        hovertext: hoverText(
          ends.map((end) => countryName(end, locale)).join(' → '),
          `${metric.title}: ${metric.format(value)}`,
          `${t('views.share')}: ${formatPercent(value / total)}`,
        ),
        hoverinfo: 'text',
      };
    }),
    layout: mapLayout(colours, { lonaxis: { range: [-180, 180] }, lataxis: { range: [-56, 80] } }),
    groupAt: ({ trace }) => ({ by: LANE_FIELDS, keys: lanes[trace]?.keys ?? [] }),
    remark: [t('flows.lanesExplained'), hidden > 1e-9 && t('flows.lanesLeftOut', { share: formatPercent(hidden) })]
      .filter(Boolean)
      .join(' '),
  };
}

import type { Amount } from '../../contract/trade/figures.ts';
import { amountTicks, mapLayout, plain } from '../chart/index.ts';
import { metricOf, type Answer, type Drawing, type Pen } from '../panels/index.ts';
import { formatPercent } from '../words/format.ts';
import { fieldOf, groupHover } from './ranking.ts';
import { ALPHA_3 } from './map-areas.ts';
import { OTHER_ASIA } from '../../contract/trade/fields.ts';

export function drawCountryMap(answer: Answer, amount: Amount, pen: Pen): Drawing | string {
  const { t, locale, colours } = pen;
  const metric = metricOf(amount, answer, locale);
  const placed = answer.result.rows.filter(
    ({ keys, figures }) => ALPHA_3.has(keys[0] ?? '') && metric.read(figures) !== null,
  );
  // Of two keys for one outline, the larger is drawn.
  const rows = [...Map.groupBy(placed, ({ keys }) => ALPHA_3.get(keys[0] ?? '')).values()].flatMap(
    ([first]) => first ?? [],
  );
  if (rows.length === 0) return t('views.nothingToMap');
  const values = rows.map(({ figures }) => Math.max(metric.read(figures) ?? 0, 0));
  const mapped = values.reduce((sum, value) => sum + value, 0);
  const unmapped = 1 - mapped / (metric.read(answer.result.total) ?? 0);
  // Shaded by square root, or one large partner would leave all others the same pale colour.
  const { tickvals, ticktext } = amountTicks(values, locale, 4);
  return {
    data: [
      {
        type: 'choropleth',
        locationmode: 'ISO-3',
        locations: rows.map(({ keys }) => ALPHA_3.get(keys[0] ?? '') ?? ''),
        z: values.map(Math.sqrt),
        zmin: 0,
        zmax: Math.sqrt(Math.max(...values)) || 1,
        colorscale: colours.scale,
        marker: { line: { color: colours.surface, width: 0.4 } },
        colorbar: {
          title: { text: plain(metric.title), side: 'right' },
          tickvals: tickvals.map(Math.sqrt),
          ticktext,
          thickness: 8,
          len: 0.7,
          outlinewidth: 0,
        },
        hovertext: rows.map((row) => groupHover(row, answer, amount, pen)),
        hoverinfo: 'text',
      },
    ],
    layout: mapLayout(colours),
    groupAt: ({ index }) => ({ by: [fieldOf(answer)], keys: rows[Number(index)]?.keys ?? [] }),
    remark:
      [
        unmapped > 1e-9 && t('views.notOnMap', { share: formatPercent(unmapped) }),
        rows.some(({ keys }) => keys[0] === OTHER_ASIA) && t('views.otherAsia'),
      ]
        .filter(Boolean)
        .join(' ') || undefined,
  };
}

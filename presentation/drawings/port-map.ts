import type { Amount } from '../../contract/trade/figures.ts';
import { mapLayout } from '../chart/index.ts';
import { metricOf, type Answer, type Drawing, type Pen } from '../panels/index.ts';
import { formatPercent } from '../words/format.ts';
import type { Place, PortFinder } from './port-places.ts';
import { fieldOf, groupHover, leadersOf } from './ranking.ts';

const LARGEST_DIAMETER = 34;
const SMALLEST_DIAMETER = 5;

const WIDEST_REGION = 150;
const LEAST_HEIGHT = 22;
const ASPECT = 2.4;

/** Closes in on ports that lie in one region. Otherwise the map shows the world. */
function regionAround(places: Place[], borderColour: string): Parameters<typeof mapLayout>[1] {
  const extent = (values: number[]) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, size: (high - low) * 1.3 };
  };
  const [lon, lat] = [extent(places.map((place) => place.lon)), extent(places.map((place) => place.lat))];
  const height = Math.max(lat.size, lon.size / ASPECT, LEAST_HEIGHT);
  if (height * ASPECT > WIDEST_REGION) return {};
  const around = (middle: number, size: number): [number, number] => [middle - size / 2, middle + size / 2];
  return {
    projection: { type: 'equirectangular' },
    lonaxis: { range: around(lon.middle, height * ASPECT) },
    lataxis: { range: around(lat.middle, height) },
    showcountries: true,
    countrycolor: borderColour,
  };
}

/** `lanes` groups the same ports by their country too, which tells Valencia in Spain from Valencia in Venezuela. */
export function drawPortMap(
  ranking: Answer,
  lanes: Answer,
  placeOfPort: PortFinder,
  amount: Amount,
  pen: Pen,
): Drawing | string {
  const { t, locale, colours } = pen;
  const field = fieldOf(ranking);
  const metric = metricOf(amount, ranking, locale);
  const countries = Map.groupBy(lanes.result.rows, ({ keys }) => keys[0]);
  const placeOf = (port: string): Place | undefined => {
    const own = countries.get(port)?.map(({ keys }) => keys[1] ?? null) ?? [];
    // A landlocked partner ships through another country's port.
    const candidates = field === 'foreignPort' ? [...own, null] : own;
    return candidates.map((country) => placeOfPort(port, country)).find(Boolean);
  };
  const ranked = leadersOf(ranking, Infinity);
  const spots = ranked.flatMap((row) => {
    const place = row.keys[0] && placeOf(row.keys[0]);
    const value = metric.read(row.figures) ?? 0;
    return place && value > 0 ? [{ ...place, row, value }] : [];
  });
  if (spots.length === 0) return t('views.nothingToMap');

  const largest = Math.max(...spots.map(({ value }) => value));
  const unmapped = 1 - spots.reduce((sum, { value }) => sum + value, 0) / (metric.read(ranking.result.total) ?? 0);
  return {
    data: [
      {
        type: 'scattergeo',
        mode: 'markers',
        lon: spots.map(({ lon }) => lon),
        lat: spots.map(({ lat }) => lat),
        marker: {
          size: spots.map(({ value }) => Math.max(Math.sqrt(value / largest) * LARGEST_DIAMETER, SMALLEST_DIAMETER)),
          color: colours.primary,
          opacity: 0.7,
          line: { color: colours.surface, width: 1 },
        },
        hovertext: spots.map(({ row }) => groupHover(row, ranking, amount, pen)),
        hoverinfo: 'text',
      },
    ],
    layout: mapLayout(colours, regionAround(spots, colours.surface)),
    groupAt: ({ index }) => ({ by: [field], keys: spots[Number(index)]?.row.keys ?? [] }),
    remark: unmapped > 1e-9 ? t('views.notOnMap', { share: formatPercent(unmapped) }) : undefined,
  };
}

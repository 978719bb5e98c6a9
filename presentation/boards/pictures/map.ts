import { geoEquirectangular, geoNaturalEarth1, geoPath } from 'd3-geo';
import { feature } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';
import { emsOf, PICTURE } from '../../../contract/analysis/boards/index.ts';
import { CHART_COLOURS, hoverTitle, loadOutlines, unescaped, type Figure } from '../../chart/index.ts';
import { marksAt, svgOf, textAt, type Marks } from './svg.ts';

interface Shading {
  locations: string[];
  z: number[];
  zmax: number;
  colorbar: { title: { text: string }; tickvals: number[]; ticktext: string[] };
}

const NAMED = 12;
const KEY = { x: PICTURE.width - 70, y: 70, width: 10, height: 240 };
const { scale, land, surface, muted } = CHART_COLOURS.light;

function shade(share: number): string {
  const upper = Math.max(
    1,
    scale.findIndex(([stop]) => stop >= share),
  );
  const [[from, low], [to, high]] = scale.slice(upper - 1, upper + 1) as [[number, string], [number, string]];
  const channel = (at: number): number => {
    const [a = 0, b = 0] = [low, high].map((colour) => parseInt(colour.slice(at, at + 2), 16));
    return Math.round(a + ((b - a) * (share - from)) / (to - from));
  };
  return `rgb(${[1, 3, 5].map(channel).join()})`;
}

function keyOf({ zmax, colorbar: { title, tickvals, ticktext } }: Shading): string[] {
  const { x, y, width, height } = KEY;
  const stops = scale.map(([stop, colour]) => `<stop offset="${stop}" stop-color="${colour}"/>`).join('');
  return [
    `<linearGradient id="key" x1="0" y1="1" x2="0" y2="0">${stops}</linearGradient><rect x="${x}" y="${y}" width="${width}" height="${height}" fill="url(#key)"/>`,
    textAt(PICTURE.width - 4, y - 18, title.text, 'end', muted),
    ...tickvals.flatMap((tick, index) =>
      tick <= zmax ? textAt(x + width + 5, y + height * (1 - tick / zmax), ticktext[index] ?? '', 'start', muted) : [],
    ),
  ];
}

/** A picture has no pointer to rest on a dot, so the largest are named where there is room. */
function namesOf(traces: (Marks & { spots: number[][] })[]): string[] {
  const dots = traces.flatMap(({ spots, marker, hovertext = '' }) =>
    spots.map(([x = 0, y = 0], index) => {
      const hover = typeof hovertext === 'string' ? hovertext : (hovertext[index] ?? '');
      return { x, y, radius: (marker?.size?.[index] ?? 0) / 2, name: hoverTitle(hover) };
    }),
  );
  const taken: { left: number; right: number; y: number }[] = [];
  return dots
    .filter(({ radius }) => radius > 0)
    .slice(0, NAMED)
    .flatMap(({ x, y, radius, name }) => {
      const width = emsOf(unescaped(name)) * 11;
      const left = [x + radius + 3, x - radius - 3 - width].find(
        (start) =>
          start >= 0 &&
          start + width <= PICTURE.width &&
          !taken.some((box) => Math.abs(box.y - y) < 13 && start < box.right && start + width > box.left),
      );
      if (left === undefined) return [];
      taken.push({ left, right: left + width, y });
      return left > x ? textAt(left, y, name) : textAt(left + width, y, name, 'end');
    });
}

/** Shaded countries, or points and lines over the land. */
export async function drawMap({ data, layout: { geo } }: Figure): Promise<string> {
  const world = (await loadOutlines()) as unknown as Topology<{ countries: GeometryCollection }>;
  const shading = data[0]?.type === 'choropleth' ? (data[0] as unknown as Shading) : undefined;
  const [west = -180, east = 180] = (geo?.lonaxis?.range ?? []) as number[];
  const [south = -56, north = 80] = (geo?.lataxis?.range ?? []) as number[];
  const middle = (west + east) / 2;
  const corners = [west + 0.01, middle, east - 0.01].flatMap((lon) =>
    [south, Math.min(north, Math.max(south, 0)), north].map((lat) => [lon, lat]),
  );
  const frame: [[number, number], [number, number]] = [
    [0, 0],
    [shading ? KEY.x - 10 : PICTURE.width, PICTURE.height],
  ];
  const projection = (geo?.projection?.type === 'equirectangular' ? geoEquirectangular() : geoNaturalEarth1())
    .rotate([-middle, 0])
    .fitExtent(frame, { type: 'MultiPoint', coordinates: corners })
    .clipExtent(frame);
  const path = geoPath(projection);
  const countries = feature(world, world.objects.countries).features.map((country) => {
    const level = shading?.z[shading.locations.indexOf(String(country.id))];
    const fill = shading && level !== undefined ? shade(level / shading.zmax) : land;
    const outline = (path(country) ?? '').replace(/(\.\d)\d+/g, '$1');
    return outline && `<path d="${outline}" fill="${fill}" stroke="${surface}" stroke-width="0.6"/>`;
  });
  if (shading) return svgOf([...countries, ...keyOf(shading)]);
  const traces = (data as (Marks & { lon: number[]; lat: number[] })[]).map((trace) => ({
    ...trace,
    spots: trace.lon.map((lon, index) => projection([lon, trace.lat[index] ?? 0]) ?? []),
  }));
  return svgOf([...countries, ...traces.map((trace) => marksAt(trace.spots, trace)), ...namesOf(traces)]);
}

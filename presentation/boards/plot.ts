import type { LayoutAxis } from 'plotly.js';
import type { Plot, Series } from '../../contract/analysis/boards/index.ts';
import { CHART_COLOURS, hoverTitle, unescaped, type Figure } from '../chart/index.ts';
import { axesOf, isAcross, pointsOf, tracesOf, type Trace } from '../chart/traces.ts';
import type { Address } from '../panels/index.ts';

const LABELLED_UP_TO = 16;

const titleOf = (axis: Partial<LayoutAxis> | undefined): string => unescaped(axis?.title?.text ?? '');

function shapeOf({ type, mode, line, marker, fill, stackgroup }: Trace): Series['as'] {
  if (type === 'bar') return 'bars';
  if (mode === 'markers') return marker?.symbol === 'diamond' ? 'diamonds' : 'dashes';
  return (fill ?? stackgroup) ? 'area' : line?.dash ? 'dotted' : 'line';
}

function seriesOf(trace: Trace, figure: Figure, valueTitle: string): Series {
  const points = pointsOf(trace, figure);
  const figures = (isAcross(figure) ? trace.x : trace.y) ?? [];
  const { color = [], pattern } = trace.marker ?? {};
  const { primary, surface } = CHART_COLOURS.light;
  const fills = points.map((point) => (typeof color === 'string' ? color : (color[point] ?? primary)));
  return {
    name: trace.meta ?? (trace.name ? unescaped(trace.name) : valueTitle),
    as: shapeOf(trace),
    values: points.map((point) => {
      // A bar of no length whose label has no digit stands for a figure that is not known.
      const isUnknown = figures[point] === 0 && !/\d/.test(trace.text?.[point] ?? '0');
      return typeof figures[point] === 'number' && !isUnknown ? figures[point] : null;
    }),
    colour: trace.line?.color ?? fills[0] ?? primary,
    colours: trace.type === 'bar' && Array.isArray(color) ? fills : undefined,
    hatches: points.map((point, at) =>
      fills[at] === surface ? '/' : ((pattern?.shape?.[point] ?? '') as '' | '/' | 'x'),
    ),
  };
}

/** Office has no floating bar, so each stands on an invisible one. One that crosses zero is two bars. */
function floating(own: Series, bases: number[], isWaterfall: boolean, { t }: Address): Series[] {
  const ends = own.values.map((size, place) => {
    const from = bases[place] ?? 0;
    return { low: Math.min(from, from + (size ?? 0)), high: Math.max(from, from + (size ?? 0)) };
  });
  const base = ends.map(({ low, high }) => Math.max(low, 0) + Math.min(high, 0));
  const above = ends.map(({ low, high }) => Math.max(high, 0) - Math.max(low, 0));
  const below = ends.map(({ low, high }) => Math.min(low, 0) - Math.min(high, 0));
  const crosses = below.some((size) => size < 0);
  const signs = own.values.map((size, place) => ((size ?? 0) < 0 ? '-' : bases[place] ? '+' : ''));
  const sizes = { ...own, values: above.map((size, place) => (own.values[place] === null ? null : size)) };
  return [
    { name: t(isWaterfall ? 'documents.base' : 'documents.low'), as: 'base', values: base, colour: own.colour },
    isWaterfall ? { ...sizes, name: t('documents.size'), labels: crosses ? undefined : signs } : sizes,
    ...(crosses ? [{ ...own, name: t('documents.belowZero'), values: below }] : []),
    ...(isWaterfall ? [{ ...own, as: 'cells' as const }] : []),
  ];
}

function bubblesOf(
  { x = [], y = [], customdata = [], meta = '', hovertext = [], marker }: Trace,
  { layout }: Figure,
): Plot {
  const column = (name: string, figures: unknown[]): Series => ({
    name,
    as: 'cells',
    values: figures.map((figure) => (typeof figure === 'number' ? figure : null)),
    colour: CHART_COLOURS.light.primary,
    colours: [marker?.color ?? []].flat(),
  });
  return {
    categories: hovertext.map((hover) => unescaped(hoverTitle(hover))),
    categoryTitle: '',
    valueTitle: titleOf(layout.yaxis),
    series: [column(titleOf(layout.xaxis), x), column(titleOf(layout.yaxis), y), column(meta, customdata)],
    bubbles: { isRatioAcross: layout.xaxis?.tickformat?.endsWith('%') ?? false },
  };
}

/** A figure as a chart that Office has, if it is made of bars, lines and points along named categories, or of bubbles. */
export function plotOf(figure: Figure, address: Address): Plot | undefined {
  const traces = tracesOf(figure);
  const { categories, values, names } = axesOf(figure);
  if (traces[0]?.customdata) return bubblesOf(traces[0], figure);
  if (names.length === 0 || traces.some(({ type }) => type !== 'bar' && type !== 'scatter')) return undefined;
  const valueTitle = titleOf(values).replace(address.t('views.logScale', { title: '' }), '');
  const origin = typeof traces[0]?.base === 'number' ? traces[0].base : undefined;
  const main = traces.filter(({ line }) => !line?.dash);
  const series = traces.flatMap((trace) => {
    const own = seriesOf(trace, figure, valueTitle);
    const { base } = trace;
    if (Array.isArray(base))
      return floating(
        own,
        pointsOf(trace, figure).map((point) => base[point] ?? 0),
        main.length === 1,
        address,
      );
    const isLabelled = traces.length === 1 && own.as === 'bars' && names.length <= LABELLED_UP_TO;
    const figures = own.values.map((value) => (value === null ? null : value + (base ?? 0)));
    return { ...own, values: figures, labels: isLabelled || undefined };
  });
  return {
    categories: names,
    categoryTitle: titleOf(categories),
    valueTitle,
    series,
    origin,
    isRatio: values?.tickformat?.endsWith('%'),
    // Office sets points only on upright bars.
    isAcross: isAcross(figure) && traces.every(({ type }) => type === 'bar'),
    isStacked:
      figure.layout.barmode === 'relative' || traces.some(({ base, stackgroup }) => Array.isArray(base) || stackgroup),
  };
}

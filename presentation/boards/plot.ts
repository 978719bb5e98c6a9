import type { LayoutAxis } from 'plotly.js';
import type { Plot, Series } from '../../contract/analysis/boards/index.ts';
import { CHART_COLOURS, hoverTitle, unescaped, type Figure } from '../chart/index.ts';
import { axesOf, isAcross, pointsOf, tracesOf, type Trace } from '../chart/traces.ts';
import type { Address } from '../panels/index.ts';
import { floating, waterfall } from './floating-bars.ts';

const LABELLED_UP_TO = 16;
const LABEL_ROOM = 0.15;

const titleOf = (axis: Partial<LayoutAxis> | undefined): string => unescaped(axis?.title?.text ?? '');

const textsOf = (trace: Trace, figure: Figure): string[] =>
  pointsOf(trace, figure).map((point) => trace.text?.[point] ?? '');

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

/** The label of a bar that points at the names would run into its name. */
function clearOfNames(figures: (number | null)[]): Plot['scale'] {
  const sizes = [0, ...figures.map((figure) => figure ?? 0)];
  const [low, high] = [Math.min(...sizes), Math.max(...sizes)];
  return low < 0 ? { min: low - (high - low) * LABEL_ROOM } : undefined;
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
  const isAlone = traces.filter(({ line }) => !line?.dash).length === 1;
  const parts = traces.map((trace): Pick<Plot, 'series' | 'scale'> => {
    const own = seriesOf(trace, figure, valueTitle);
    const { base } = trace;
    if (Array.isArray(base)) {
      const bases = pointsOf(trace, figure).map((point) => base[point] ?? 0);
      if (isAlone) return waterfall(own, bases, textsOf(trace, figure), address);
      return { series: floating(own, bases, [address.t('documents.low'), own.name], address) };
    }
    const isLabelled = traces.length === 1 && own.as === 'bars' && names.length <= LABELLED_UP_TO;
    const figures = own.values.map((value) => (value === null ? null : value + (base ?? 0)));
    const scale = isLabelled && isAcross(figure) ? clearOfNames(figures) : undefined;
    return { series: [{ ...own, values: figures, labels: isLabelled || undefined }], scale };
  });
  const series = parts.flatMap((part) => part.series);
  // Office labels no bar that has no figure, so a word in its place, such as "new", goes beside the name.
  const words = traces[0] && series[0]?.labels === true ? textsOf(traces[0], figure) : [];
  return {
    categories: names.map((name, place) => {
      const word = words[place] ?? '';
      const isWord = series[0]?.values[place] === null && /\p{L}/u.test(word);
      return isWord ? address.t('views.withUnit', { label: name, unit: word }) : name;
    }),
    categoryTitle: titleOf(categories),
    valueTitle,
    series,
    origin,
    scale: parts[0]?.scale,
    isRatio: values?.tickformat?.endsWith('%'),
    // Office sets points only on upright bars.
    isAcross: isAcross(figure) && traces.every(({ type }) => type === 'bar'),
    isStacked:
      series.length > 1 &&
      (figure.layout.barmode === 'relative' ||
        traces.some(({ base, stackgroup }) => Array.isArray(base) || stackgroup)),
  };
}

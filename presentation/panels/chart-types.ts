import type { Data } from 'plotly.js';
import type { Figure } from '../chart/index.ts';
import { axesOf, isAcross, pointsOf, tracesOf, type Trace } from '../chart/traces.ts';
import type { PanelDeclaration, Setting } from './declaration.ts';
import type { Drawing, Pen } from './drawing.ts';

export type ChartType = 'bars' | 'columns' | 'stacked' | 'lines' | 'areas';

/** A dotted line, such as the year before, is there to compare with, and stays as it is. */
const isMain = ({ line }: Trace): boolean => line?.dash === undefined;

/** The types that fit a drawing, the one that it was drawn in first. None where there is no choice. */
export function typesOf(drawing: Figure): ChartType[] {
  const main = tracesOf(drawing).filter(isMain);
  const { categories, names } = axesOf(drawing);
  const isPlain = main.every(({ type, base }) => type === main[0]?.type && base === undefined);
  if (names.length === 0 || !isPlain) return [];
  if (main[0]?.type === 'scatter') return ['lines', 'columns'];
  if (main[0]?.type !== 'bar') return [];
  if (isAcross(drawing)) return ['bars', 'columns'];
  // A line says that one point leads to the next, which only periods do.
  if (categories?.type !== 'category' || main.some(({ marker }) => Array.isArray(marker?.color))) return [];
  return drawing.layout.barmode === 'relative'
    ? ['stacked', 'columns', 'lines', 'areas']
    : ['columns', 'lines', 'areas'];
}

function upright(drawing: Drawing): Drawing {
  const { margin, xaxis, yaxis, ...layout } = drawing.layout;
  const { range = [], ...categories } = yaxis ?? {};
  return {
    ...drawing,
    data: tracesOf(drawing).map((trace) => ({ ...trace, orientation: 'v', x: trace.y, y: trace.x })) as Data[],
    layout: {
      ...layout,
      hovermode: 'x',
      margin: { l: 12, r: 16, t: 16, b: 8 },
      xaxis: {
        ...categories,
        autotickangles: [0, -45],
        ticklabeloverflow: 'allow',
        range: range.toReversed() as [number, number],
      },
      yaxis: xaxis,
    },
  };
}

/** Hatched bars become hollow points. */
function asLines(drawing: Drawing, isFilled: boolean, { t, colours }: Pen): Drawing {
  const orders = tracesOf(drawing).map((trace) => pointsOf(trace, drawing).filter((point) => point >= 0));
  const data = tracesOf(drawing).map((trace, place) => {
    if (!isMain(trace)) return trace;
    const inOrder = <Item>(items: Item[] = []) => orders[place]?.map((point) => items[point]);
    const { color, pattern } = trace.marker ?? {};
    const fills = inOrder(pattern?.shape)?.map((shape) => (shape ? colours.surface : color));
    return {
      ...trace,
      type: 'scatter',
      mode: 'lines+markers',
      x: inOrder(trace.x),
      y: inOrder(trace.y),
      hovertext: inOrder(trace.hovertext),
      line: { color, width: 2 },
      marker: { size: 5, color: fills, line: { color, width: 1 }, opacity: 1 },
      ...(isFilled && (drawing.layout.barmode === 'relative' ? { stackgroup: 'all' } : { fill: 'tozeroy' })),
    };
  });
  return {
    ...drawing,
    data: data as Data[],
    layout: { ...drawing.layout, barmode: undefined },
    groupAt: (point) => drawing.groupAt({ ...point, index: orders[point.trace]?.[Number(point.index)] ?? -1 }),
    remark: drawing.remark
      ?.replace(t('views.hatchedBars'), t('goods.keywords.partialPoints'))
      .replace(t('views.crossedBars'), t('views.hollowPoints')),
  };
}

/** Hollow points become hatched bars. */
function asColumns(drawing: Drawing, { t, colours }: Pen): Drawing {
  const isWeak = drawing.remark?.includes(t('views.hollowPoints'));
  const data = tracesOf(drawing).map((trace) => {
    if (trace.type === 'bar' || !isMain(trace)) return trace;
    const { line, mode, marker, ...rest } = trace;
    const shape = [marker?.color].flat().map((fill) => (fill === colours.surface ? (isWeak ? 'x' : '/') : ''));
    return { ...rest, type: 'bar', marker: { color: line?.color, pattern: { shape, size: 5 } } };
  });
  return {
    ...drawing,
    data: data as Data[],
    layout: { ...drawing.layout, barmode: 'group' },
    remark: drawing.remark
      ?.replace(t('goods.keywords.partialPoints'), t('views.hatchedBars'))
      .replace(t('views.hollowPoints'), t('views.crossedBars')),
  };
}

/** The parameter that holds the type chosen for a panel. */
export const typeParam = ({ id }: Pick<PanelDeclaration, 'id'>): string => `type.${id}`;

export interface TypedDrawing extends Drawing {
  types: ChartType[];
  type: ChartType | undefined;
}

/** A panel's chart in the type that the address chooses, if that one fits. */
export function drawPanel(
  panel: PanelDeclaration,
  answer: unknown,
  pen: Setting & Pen,
): TypedDrawing | string | undefined {
  const drawing = panel.chart?.(answer, pen);
  if (typeof drawing !== 'object') return drawing;
  const types = typesOf(drawing);
  const type = types.find((one) => one === pen.params[typeParam(panel)]) ?? types[0];
  if (type === types[0]) return { ...drawing, types, type };
  if (type !== 'columns') return { ...asLines(drawing, type === 'areas', pen), types, type };
  return { ...(isAcross(drawing) ? upright(drawing) : asColumns(drawing, pen)), types, type };
}

import type { Figure } from './layout.ts';

/** The parts of Plotly's bar and scatter traces that our drawings use. */
export interface Trace {
  type?: string;
  name?: string;
  meta?: string;
  orientation?: 'h' | 'v';
  mode?: string;
  x?: (string | number | null)[];
  y?: (string | number | null)[];
  base?: number | number[];
  text?: string[];
  hovertext?: string[];
  customdata?: (number | null)[];
  fill?: string;
  stackgroup?: string;
  line?: { color?: string; dash?: string; width?: number };
  marker?: { color?: string | string[]; symbol?: string; pattern?: { shape?: string[] } };
}

export const tracesOf = ({ data }: Figure): Trace[] => data as Trace[];

export const isAcross = (figure: Figure): boolean => tracesOf(figure)[0]?.orientation === 'h';

/** A figure's axis of categories and its axis of values. Both are absent from a map. */
export function axesOf(figure: Figure) {
  const { xaxis, yaxis } = figure.layout;
  const [categories, values] = isAcross(figure) ? [yaxis, xaxis] : [xaxis, yaxis];
  return { categories, values, names: Array.from(categories?.categoryarray ?? [], String) };
}

/** For each of the figure's categories, the index of the trace's point there, or -1. */
export function pointsOf(trace: Trace, figure: Figure): number[] {
  const places = (isAcross(figure) ? trace.y : trace.x) ?? [];
  return axesOf(figure).names.map((name, place) => places.indexOf(typeof places[0] === 'number' ? place : name));
}

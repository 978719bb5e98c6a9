import type { Data, Layout, LayoutAxis } from 'plotly.js';
import type { Locale } from '../../contract/core/messages.ts';
import { formatCompact } from '../words/format.ts';
import type { ChartColours } from './colours.ts';
import { plain, shortened } from './text.ts';

export interface Figure {
  data: Data[];
  layout: Partial<Layout>;
}

const FONT = "'Inter Variable', system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";

export function baseLayout(colours: ChartColours): Partial<Layout> {
  return {
    autosize: true,
    paper_bgcolor: colours.surface,
    plot_bgcolor: colours.surface,
    font: { family: FONT, size: 11, color: colours.muted },
    margin: { l: 12, r: 16, t: 8, b: 8 },
    hovermode: 'closest',
    dragmode: false,
    showlegend: false,
    legend: { orientation: 'h', x: 0, y: 1, yanchor: 'bottom', font: { color: colours.text }, traceorder: 'normal' },
    hoverlabel: {
      align: 'left',
      bgcolor: colours.surface,
      bordercolor: colours.rest,
      font: { family: FONT, size: 12, color: colours.text },
    },
  };
}

export function axis(title: string, colours: ChartColours, more: Partial<LayoutAxis> = {}): Partial<LayoutAxis> {
  return {
    title: { text: plain(title), standoff: 8, font: { size: 11 } },
    automargin: true,
    fixedrange: true,
    gridcolor: colours.grid,
    zerolinecolor: colours.rest,
    ticks: '',
    ticklabelstandoff: 4,
    ...more,
  };
}

/** Round ticks that include zero, labelled as the language counts: 1.5B in English, 15亿 in Chinese. */
export function amountTicks(values: (number | null)[], locale: Locale, count = 5) {
  const known = values.filter((value) => value !== null);
  const [low, high] = [Math.min(0, ...known), Math.max(0, ...known)];
  const rough = (high - low || 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 2.5, 5].find((factor) => factor * power >= rough) ?? 10);
  const tickvals = Array.from({ length: count + 3 }, (_, index) => (Math.floor(low / step) + index) * step);
  return { rangemode: 'tozero' as const, tickvals, ticktext: tickvals.map((tick) => formatCompact(tick, locale)) };
}

/** Labels at 0, 1, 2…: two names that are cut to the same text still keep a place each. An export reads them whole. */
export function placeTicks(labels: string[], width = Infinity): Partial<LayoutAxis> {
  return {
    tickvals: labels.map((_, index) => index),
    ticktext: labels.map((label) => plain(shortened(label, width))),
    categoryarray: labels,
    showgrid: false,
    zeroline: false,
  };
}

export function mapLayout(colours: ChartColours, more: Layout['geo'] = {}): Partial<Layout> {
  return {
    margin: { l: 4, r: 4, t: 0, b: 4 },
    geo: {
      // The coarser outlines have no Singapore, Hong Kong or Macao.
      resolution: 50,
      projection: { type: 'natural earth' },
      lataxis: { range: [-56, 80] },
      lonaxis: { range: [-150, 180] },
      bgcolor: colours.surface,
      showframe: false,
      showcoastlines: false,
      showland: true,
      landcolor: colours.land,
      fitbounds: false,
      ...more,
    },
  };
}

export interface ChartPoint {
  trace: number;
  /** The point's place in its trace; in a heat map, its row and column. */
  index: number | number[];
  /** In a Sankey, whether `index` counts its links and not its nodes. */
  isLink?: boolean;
}

/** A trace's name: short in the legend, and whole for an export. */
export const seriesName = (name: string, width: number) => ({ name: plain(shortened(name, width)), meta: name });

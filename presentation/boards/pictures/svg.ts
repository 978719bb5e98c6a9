import { PICTURE } from '../../../contract/analysis/boards/index.ts';
import { CHART_COLOURS, plain, unescaped } from '../../chart/index.ts';

const { text: INK, surface } = CHART_COLOURS.light;

/** `label` is as Plotly reads it, and so has no markup of its own. */
export function textAt(x: number, y: number, label: string, anchor = 'start', colour = INK): string {
  const safe = plain(
    unescaped(label)
      .toWellFormed()
      .replace(/[\p{Cc}\ufffe\uffff]/gu, ' '),
  );
  const halo = `stroke="${surface}" stroke-width="3.5" stroke-opacity="0.85" stroke-linejoin="round" paint-order="stroke"`;
  return `<text x="${x}" y="${y + 4}" text-anchor="${anchor}" fill="${colour}" ${halo}>${safe}</text>`;
}

export function svgOf(shapes: string[]): string {
  const { width, height } = PICTURE;
  // Those with Chinese letters come first, and none is quoted, or resvg takes any font that it finds.
  const font = 'Microsoft YaHei, PingFang SC, Noto Sans CJK SC, Arial, Liberation Sans, DejaVu Sans, sans-serif';
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${font}" font-size="11"><rect width="${width}" height="${height}" fill="${surface}"/>${shapes.join('')}</svg>`;
}

/** The parts of Plotly's traces of points and lines that our maps and networks use. */
export interface Marks {
  mode?: string;
  opacity?: number;
  hovertext?: string | string[];
  line?: { color?: string; width?: number };
  marker?: { size?: number[]; color?: string | string[]; opacity?: number };
}

export function marksAt(spots: number[][], { mode = '', opacity = 1, line, marker }: Marks): string {
  const dots = spots.map(([x = 0, y = 0], index) => {
    const colour = typeof marker?.color === 'string' ? marker.color : marker?.color?.[index];
    const radius = (marker?.size?.[index] ?? 0) / 2;
    return radius > 0
      ? `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour ?? INK}" opacity="${marker?.opacity ?? 1}"/>`
      : '';
  });
  const stroke = mode.includes('lines')
    ? `<polyline points="${spots.join(' ')}" fill="none" stroke="${line?.color ?? INK}" stroke-width="${line?.width ?? 1}"/>`
    : '';
  return `<g opacity="${opacity}">${stroke}${dots.join('')}</g>`;
}

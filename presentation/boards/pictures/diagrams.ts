import { emsOf, PICTURE } from '../../../contract/analysis/boards/index.ts';
import { CHART_COLOURS, unescaped, type Figure } from '../../chart/index.ts';
import { marksAt, svgOf, textAt, type Marks } from './svg.ts';

interface Sankey {
  node: { label: string[]; color: string[] };
  link: { source: number[]; target: number[]; value: number[]; color: string[] };
}

const { width: WIDTH, height: HEIGHT } = PICTURE;
const [TOP, GAP, THICKNESS] = [26, 12, 12];

/** Each stage is a column of nodes in their order, and each link a band between two of them. */
export function drawStages({ data, layout }: Figure): string {
  const { node, link } = data[0] as unknown as Sankey;
  const links = link.value.map((value, index) => ({
    value,
    from: link.source[index] ?? 0,
    to: link.target[index] ?? 0,
    colour: link.color[index] ?? '',
  }));
  const stageOf = (index: number): number => {
    const into = links.find(({ to }) => to === index);
    return into ? stageOf(into.from) + 1 : 0;
  };
  const sumOf = (end: 'from' | 'to', index: number): number =>
    links.reduce((sum, one) => sum + (one[end] === index ? one.value : 0), 0);
  const sized = node.label.map((label, index) => ({
    label,
    index,
    stage: stageOf(index),
    size: Math.max(sumOf('from', index), sumOf('to', index)),
  }));
  const stages = [
    ...Map.groupBy(
      sized.filter(({ size }) => size > 0),
      ({ stage }) => stage,
    ).values(),
  ];
  const unit = Math.min(
    ...stages.map((nodes) => (HEIGHT - TOP - GAP * nodes.length) / nodes.reduce((sum, { size }) => sum + size, 0)),
  );
  const spots = new Map<number, { x: number; leaving: number; arriving: number }>();
  const nodes = stages.flatMap((own, stage) => {
    const x = (stage * (WIDTH - THICKNESS)) / Math.max(1, stages.length - 1);
    const isLast = stage === stages.length - 1;
    let y = TOP;
    return own.map(({ label, index, size }) => {
      const [top, height] = [y, size * unit];
      y += height + GAP;
      spots.set(index, { x, leaving: top, arriving: top });
      const name = textAt(isLast ? x - 4 : x + THICKNESS + 4, top + height / 2, label, isLast ? 'end' : 'start');
      return `<rect x="${x}" y="${top}" width="${THICKNESS}" height="${height}" fill="${node.color[index] ?? ''}"/>${name}`;
    });
  });
  const bands = links.map(({ from, to, value, colour }) => {
    const [source, target, depth] = [spots.get(from), spots.get(to), value * unit];
    if (!source || !target) return '';
    const [left, right, start, end] = [source.x + THICKNESS, target.x, source.leaving, target.arriving];
    const middle = (left + right) / 2;
    source.leaving += depth;
    target.arriving += depth;
    return `<path fill="${colour}" d="M${left},${start}C${middle},${start} ${middle},${end} ${right},${end}v${depth}C${middle},${end + depth} ${middle},${start + depth} ${left},${start + depth}z"/>`;
  });
  const headings = (layout.annotations ?? []).map(({ x, text = '' }) =>
    textAt(Number(x) * WIDTH, 10, text, x === 0 ? 'start' : x === 1 ? 'end' : 'middle', CHART_COLOURS.light.muted),
  );
  return svgOf([...bands, ...nodes, ...headings]);
}

/** Points, lines and labels on axes that are not shown, as in a network. */
export function drawFreely({ data, layout }: Figure): string {
  const [left = 0, right = 1] = (layout.xaxis?.range ?? []) as number[];
  const [bottom = 0, top = 1] = (layout.yaxis?.range ?? []) as number[];
  const spot = (x: number, y: number): [number, number] => [
    ((x - left) / (right - left)) * WIDTH,
    ((top - y) / (top - bottom)) * HEIGHT,
  ];
  const marks = (data as (Marks & { x: number[]; y: number[] })[]).map((trace) =>
    marksAt(
      trace.x.map((x, index) => spot(x, trace.y[index] ?? 0)),
      trace,
    ),
  );
  const labels = (layout.annotations ?? []).map(({ x, y, text = '', xanchor, xshift = 0 }) => {
    const [across, down] = spot(Number(x), Number(y));
    const room = (xanchor === 'right' ? across : WIDTH - across) - Math.abs(xshift) - 4;
    const size = Math.min(11, room / emsOf(unescaped(text)));
    return `<g font-size="${size}">${textAt(across + xshift + Math.sign(xshift) * 2, down, text, xanchor === 'right' ? 'end' : 'start')}</g>`;
  });
  return svgOf([...marks, ...labels]);
}

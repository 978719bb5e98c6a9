import type { Amount } from '../../contract/trade/figures.ts';
import type { Group } from '../../contract/trade/query.ts';
import { hoverText, plain, shortened, type Figure } from '../chart/index.ts';
import { metricOf, type Answer, type Drawing, type Pen } from '../panels/index.ts';
import { fieldOf, rowColours } from './ranking.ts';

const PARTNERS = 10;
const RIVALS = 12;
const NAME_WIDTH = 34;

export const partnersIn = ({ result: { rows } }: Answer): Group[] =>
  rows.filter(({ keys }) => keys[0] !== null).slice(0, PARTNERS);

interface Node {
  name: string;
  x: number;
  y: number;
  value: number;
  colour: string;
}

/** Evenly down a column, the first on top. */
const heightOf = (place: number, count: number): number => 1 - (place + 0.5) / count;

/**
 * Three columns: the company, its largest partners, and whom else those trade with. `others` is grouped by partner and
 * then by the other company.
 */
export function drawNetwork(
  company: string,
  ranking: Answer,
  others: Answer,
  amount: Amount,
  pen: Pen,
): Drawing | string {
  const { t, locale, colours } = pen;
  const metric = metricOf(amount, ranking, locale);
  const read = ({ figures }: Pick<Group, 'figures'>): number => Math.max(0, metric.read(figures) ?? 0);
  const rows = partnersIn(ranking);
  if (rows.length === 0) return t('flows.noPartners');
  const tints = rowColours(rows, pen);
  const centre: Node = {
    name: company,
    x: 0,
    y: 0.5,
    value: read({ figures: ranking.result.total }),
    colour: colours.text,
  };
  const partners = rows.map((row, place): Node => ({
    name: row.keys[0] ?? '',
    x: 1,
    y: heightOf(place, rows.length),
    value: read(row),
    colour: tints[place] ?? colours.rest,
  }));
  const rivals = [...Map.groupBy(others.result.rows, ({ keys }) => keys[1] ?? '')]
    .map(([name, ties]) => ({ name, ties, value: ties.reduce((sum, tie) => sum + read(tie), 0) }))
    .sort((a, b) => b.value - a.value)
    .slice(0, RIVALS)
    .map((rival, place, all) => ({ ...rival, x: 2, y: heightOf(place, all.length), colour: colours.notStated }));

  const edges = partners.flatMap((partner) => [
    { from: centre, to: partner, value: partner.value, colour: partner.colour, opacity: 0.6 },
    ...rivals.flatMap((rival) =>
      rival.ties
        .filter(({ keys }) => keys[0] === partner.name)
        .map((tie) => ({ from: partner, to: rival, value: read(tie), colour: partner.colour, opacity: 0.3 })),
    ),
  ]);
  const nodes = [centre, ...partners, ...rivals];
  const largest = Math.max(...nodes.map(({ value }) => value), ...edges.map(({ value }) => value)) || 1;
  const meaning = (x: number): string =>
    x === 2 ? t('flows.withPartners') : x === 1 ? t('flows.withCompany') : metric.label;
  const lines: Figure['data'] = edges.map(({ from, to, value, colour, opacity }) => ({
    type: 'scatter',
    mode: 'lines',
    x: [from.x, to.x],
    y: [from.y, to.y],
    opacity,
    line: { width: Math.max(0.8, 9 * Math.sqrt(value / largest)), color: colour },
    hoverinfo: 'skip',
  }));
  const sizeOf = ({ value }: Node): number => 6 + 20 * Math.sqrt(value / largest);
  // A label has a ground of its own, or the lines would strike it through.
  const annotations = nodes.map((node) => ({
    x: node.x,
    y: node.y,
    text: plain(shortened(node.name, NAME_WIDTH)),
    showarrow: false,
    xanchor: node.x === 0 ? ('right' as const) : ('left' as const),
    xshift: (node.x === 0 ? -1 : 1) * (sizeOf(node) / 2 + 1),
    font: { color: colours.text },
    bgcolor: `${colours.surface}e0`,
  }));
  const hidden = { visible: false, fixedrange: true };
  return {
    data: [
      ...lines,
      {
        type: 'scatter',
        mode: 'markers',
        x: nodes.map(({ x }) => x),
        y: nodes.map(({ y }) => y),
        cliponaxis: false,
        marker: {
          size: nodes.map(sizeOf),
          color: nodes.map(({ colour }) => colour),
          opacity: 1,
          line: { width: 0 },
        },
        hovertext: nodes.map(({ name, value, x }) =>
          hoverText(name, `${meaning(x)}: ${metric.format(value)} ${metric.unit}`),
        ),
        hoverinfo: 'text',
      },
    ],
    layout: { annotations, xaxis: { ...hidden, range: [-0.6, 2.6] }, yaxis: { ...hidden, range: [0, 1] } },
    groupAt: ({ index }) =>
      rows[Number(index) - 1] && { by: [fieldOf(ranking)], keys: rows[Number(index) - 1]?.keys ?? [] },
    remark: t('flows.networkExplained'),
  };
}

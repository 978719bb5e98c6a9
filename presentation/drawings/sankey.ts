import { amountOf, type Amount } from '../../contract/trade/figures.ts';
import { fieldLabel, OTHERS } from '../../contract/trade/labels.ts';
import type { Group } from '../../contract/trade/query.ts';
import { hoverText, plain, shortened } from '../chart/index.ts';
import { groupName, metricOf, type Answer, type Drawing, type Pen } from '../panels/index.ts';
import { formatPercent } from '../words/format.ts';
import { linksBetween } from './links.ts';
import { fieldOf, rowColours } from './ranking.ts';

const NODES = 8;
const NAME_WIDTH = 34;

export const nodesOf = (ranking: Answer): Group[] => ranking.result.rows.slice(0, NODES);

/** `rankings` has one answer for each stage, and `pairs` one for each two neighbours, grouped by both. */
export function drawSankey(
  rankings: [Answer, ...Answer[]],
  pairs: Answer[],
  amount: Amount,
  pen: Pen,
): Drawing | string {
  const { t, locale, colours } = pen;
  const metric = metricOf(amount, rankings[0], locale);
  const total = metric.read(rankings[0].result.total) ?? 0;
  if (total <= 0) return t('views.notInData');
  const read = (row: Group | undefined): number => (row ? (amountOf(row.figures, amount) ?? 0) : 0);
  const stages = rankings.map((ranking) =>
    nodesOf(ranking).map((row) => ({ key: row.keys[0] ?? null, amount: read(row) })),
  );

  const nodes = rankings.flatMap((ranking, stage) => {
    const [field, rows] = [fieldOf(ranking), nodesOf(ranking)];
    const tints = rowColours(rows, pen);
    const named = rows.map((row, place) => ({
      ...{ stage, place, field, keys: row.keys, value: read(row) },
      name: groupName(field, row.keys[0] ?? null, row.label, locale),
      colour: tints[place] ?? colours.notStated,
    }));
    const value = total - named.reduce((sum, node) => sum + node.value, 0);
    return [
      ...named,
      { stage, place: rows.length, field, keys: undefined, value, name: OTHERS[locale], colour: colours.rest },
    ];
  });
  const nodeAt = (stage: number, place: number): number =>
    nodes.findIndex((node) => node.stage === stage && node.place === place);
  const links = pairs.flatMap(({ result: { rows } }, stage) =>
    linksBetween(stages[stage] ?? [], stages[stage + 1] ?? [], total, (a, b) =>
      read(rows.find(({ keys }) => keys[0] === a && keys[1] === b)),
    ).map(({ from, to, amount: value }) => ({ source: nodeAt(stage, from), target: nodeAt(stage + 1, to), value })),
  );
  const drawn = links.filter(({ value }) => value > 0);
  const hover = (title: string, value: number): string =>
    hoverText(
      title,
      `${metric.title}: ${metric.format(value)}`,
      `${t('views.share')}: ${formatPercent(value / total)}`,
    );
  const hovertemplate = '%{customdata}<extra></extra>';

  return {
    data: [
      {
        type: 'sankey',
        arrangement: 'fixed',
        textfont: { color: colours.text, size: 11, shadow: 'none' },
        node: {
          sort: 'input',
          pad: 10,
          thickness: 12,
          line: { width: 0 },
          label: nodes.map(({ name }) => plain(shortened(name, NAME_WIDTH))),
          color: nodes.map(({ colour }) => colour),
          customdata: nodes.map(({ name, value }) => hover(name, value)),
          hovertemplate,
        },
        link: {
          sort: 'input',
          source: drawn.map(({ source }) => source),
          target: drawn.map(({ target }) => target),
          value: drawn.map(({ value }) => value),
          color: drawn.map(({ source }) => `${nodes[source]?.colour ?? colours.rest}4d`),
          customdata: drawn.map(({ source, target, value }) =>
            hover(`${nodes[source]?.name ?? ''} → ${nodes[target]?.name ?? ''}`, value),
          ),
          hovertemplate,
        },
      },
    ],
    layout: {
      margin: { l: 12, r: 12, t: 24, b: 10 },
      annotations: rankings.map((ranking, stage) => {
        const x = stage / (rankings.length - 1);
        const xanchor = x === 0 ? 'left' : x === 1 ? 'right' : 'center';
        return {
          x,
          xanchor,
          y: 1,
          yanchor: 'bottom',
          xref: 'paper',
          yref: 'paper',
          showarrow: false,
          text: fieldLabel(fieldOf(ranking), locale),
        };
      }),
    },
    groupAt({ index, isLink }) {
      const link = drawn[Number(index)];
      const ends = (isLink && link ? [link.source, link.target] : [Number(index)]).flatMap(
        (place) => nodes[place] ?? [],
      );
      if (!ends.every(({ keys }) => keys)) return undefined;
      return { by: ends.map(({ field }) => field), keys: ends.flatMap(({ keys }) => keys ?? []) };
    },
    remark: drawn.length < links.length ? t('flows.negativeLeftOut') : undefined,
  };
}

import { codeName, isCodeField } from '../../contract/trade/code-names.ts';
import { growth, shareOf, type Amount } from '../../contract/trade/figures.ts';
import { fieldLabel, keyLabel } from '../../contract/trade/labels.ts';
import { axis, GAIN, hoverText, LOSS, placeTicks, plain, seriesName, shortened } from '../chart/index.ts';
import { BARS, groupName, metricOf, NAME_WIDTH, type Answer, type Drawing, type Pen } from '../panels/index.ts';
import { formatGrowth, formatPercent, formatSpan } from '../words/format.ts';
import { fieldOf, groupHover, namesAxis, rowColours } from './ranking.ts';

export const GOODS_COLUMNS = 8;
/** Letters across all the column headings. */
const HEADING_ROOM = 76;
const CELLS = { type: 'heatmap', showscale: false, xgap: 2, ygap: 2 } as const;

/** Partners down, goods across, and each pair's share of the whole market. */
export function drawShares(
  [partners, goods, pairs]: readonly [Answer, Answer, Answer],
  amount: Amount,
  pen: Pen,
): Drawing {
  const { t, locale, colours } = pen;
  const [down, across] = [fieldOf(partners), fieldOf(goods)];
  const metric = metricOf(amount, partners, locale);
  const rows = partners.result.rows.slice(0, BARS);
  const columns = goods.result.rows.slice(0, GOODS_COLUMNS);
  const byPair = new Map(pairs.result.rows.map(({ keys, figures }) => [JSON.stringify(keys), figures]));
  const cells = rows.map(({ keys: [partner = null] }) =>
    columns.map(({ keys: [good = null], label }) => {
      const figures = byPair.get(JSON.stringify([partner, good]));
      const share = figures ? shareOf(figures, partners.result.total, amount) : null;
      const hover = hoverText(
        `${keyLabel(down, partner, locale)} · ${groupName(across, good, label, locale)}`,
        `${metric.title}: ${metric.format(figures && metric.read(figures))}`,
        `${t('views.share')}: ${formatPercent(share)}`,
      );
      return { keys: [partner, good], share, hover };
    }),
  );
  const width = Math.floor(HEADING_ROOM / columns.length);
  const headings = columns.map(({ keys, label }) =>
    [keyLabel(across, keys[0] ?? null, locale), (isCodeField(across) && codeName(keys[0] ?? null, label, locale)) || '']
      .map((line, place) => plain(shortened(line, place === 0 ? Math.max(width, 10) : width)))
      .join('<br>'),
  );
  const names = columns.map(({ keys, label }) => groupName(across, keys[0] ?? null, label, locale));
  const tints = rowColours(columns, pen);
  return {
    standIn: {
      data: names.map((name, column) => ({
        type: 'bar',
        orientation: 'h',
        ...seriesName(name, NAME_WIDTH),
        x: cells.map((row) => row[column]?.share ?? null),
        y: rows.map((_, index) => index),
        marker: { color: tints[column] },
      })),
      layout: {
        barmode: 'relative',
        xaxis: axis(t('views.share'), colours, { tickformat: '.0%' }),
        yaxis: namesAxis(rows, down, pen),
      },
    },
    data: [
      // Under the shares, so that pairs with no trade still have their place in the grid.
      {
        ...CELLS,
        z: cells.map((row) => row.map(() => 0)),
        colorscale: [
          [0, colours.grid],
          [1, colours.grid],
        ],
        opacity: 0.5,
        hoverinfo: 'skip',
      },
      {
        ...CELLS,
        z: cells.map((row) => row.map(({ share }) => (share === null ? null : Math.sqrt(Math.max(share, 0))))),
        text: cells.map((row) => row.map(({ share }) => (share === null ? '' : plain(formatPercent(share))))),
        hovertext: cells.map((row) => row.map(({ hover }) => hover)),
        texttemplate: '%{text}',
        textfont: { size: 10.5 },
        hoverinfo: 'text',
        hoverongaps: false,
        colorscale: colours.scale,
      },
    ],
    layout: {
      xaxis: axis(fieldLabel(across, locale), colours, {
        ...placeTicks(headings),
        ticktext: headings,
        tickfont: { size: 10 },
        range: [-0.5, Math.max(columns.length, 3) - 0.5],
      }),
      yaxis: namesAxis(rows, down, pen),
    },
    groupAt: ({ index }) => {
      const [row = 0, column = 0] = [index].flat();
      return { by: [down, across], keys: cells[row]?.[column]?.keys ?? [] };
    },
  };
}

/** The middle half of each group's prices, with the median and the weighted price. Extremes are in the table. */
export function drawPriceSpread(answer: Answer, pen: Pen): Drawing | string {
  const { t, locale, colours } = pen;
  const field = fieldOf(answer);
  const price = metricOf('price', answer, locale);
  const leaders = answer.result.rows.slice(0, BARS);
  const spreads = leaders.flatMap((row) => (row.priceSpread ? [{ ...row.priceSpread, row }] : []));
  if (spreads.length === 0) return t('views.noPrices');
  const hovertext = spreads.map(({ row, q1, median, q3 }) =>
    hoverText(
      groupName(field, row.keys[0] ?? null, row.label, locale),
      `${price.title}: ${price.format(row.figures.price)}`,
      t('views.coverageOf', { share: formatPercent(row.figures.priceCoverage) }),
      `${t('views.spread.median')}: ${price.format(median)}`,
      `${t('views.spread.middle')}: ${formatSpan(price.format(q1), price.format(q3))}`,
    ),
  );
  const y = spreads.map((_, index) => index);
  const mark = (name: string, x: (number | null)[], symbol: 'line-ns' | 'diamond') =>
    ({
      type: 'scatter',
      mode: 'markers',
      name,
      x,
      y,
      hovertext,
      hoverinfo: 'text',
      marker: {
        symbol,
        size: symbol === 'diamond' ? 5 : 11,
        color: colours.text,
        line: { color: colours.text, width: 1.5 },
      },
    }) as const;
  const isWide = Math.max(...spreads.map(({ q3 }) => q3)) > 100 * Math.min(...spreads.map(({ q1 }) => q1));
  return {
    data: [
      {
        type: 'bar',
        orientation: 'h',
        name: t('views.spread.middle'),
        base: spreads.map(({ q1 }) => q1),
        x: spreads.map(({ q1, q3 }) => q3 - q1),
        y,
        width: 0.55,
        marker: { color: colours.primary },
        hovertext,
        hoverinfo: 'text',
      },
      mark(
        t('views.spread.median'),
        spreads.map(({ median }) => median),
        'line-ns',
      ),
      mark(
        t('views.spread.weighted'),
        spreads.map(({ row }) => row.figures.price),
        'diamond',
      ),
    ],
    layout: {
      showlegend: true,
      xaxis: axis(isWide ? t('views.logScale', { title: price.title }) : price.title, colours, {
        tickformat: ',~r',
        ...(isWide && { type: 'log', dtick: 1 }),
      }),
      yaxis: namesAxis(
        spreads.map(({ row }) => row),
        field,
        pen,
      ),
    },
    groupAt: ({ index }) => ({ by: [field], keys: spreads[Number(index)]?.row.keys ?? [] }),
  };
}

/** How much each of the largest groups grew or shrank on the year before. */
export function drawGrowth(answer: Answer, amount: Amount, pen: Pen): Drawing | string {
  const { t, colours } = pen;
  const field = fieldOf(answer);
  const periods = answer.result.totalChange?.periods;
  if (!periods) return t('views.noComparison');
  const rows = answer.result.rows.slice(0, BARS);
  const growths = rows.map(({ change }) => growth(change, amount));
  const ratios = growths.map((ratio) => (typeof ratio === 'number' ? ratio : 0));
  const [low, high] = [Math.min(0, ...ratios), Math.max(0, ...ratios)];
  const room = (high - low || 1) * 0.35;
  return {
    data: [
      {
        type: 'bar',
        orientation: 'h',
        x: ratios,
        y: rows.map((_, index) => index),
        marker: { color: ratios.map((ratio) => (ratio < 0 ? LOSS : GAIN)) },
        text: growths.map((ratio) => formatGrowth(ratio, t('views.new'))),
        textposition: 'outside',
        cliponaxis: false,
        hovertext: rows.map((row) => groupHover(row, answer, amount, pen)),
        hoverinfo: 'text',
      },
    ],
    layout: {
      bargap: 0.3,
      hovermode: 'y',
      xaxis: axis(t('views.changeAxis', { periods: formatSpan(periods[0], periods.at(-1)) }), colours, {
        tickformat: ',.0%',
        range: [low < 0 ? low - room : 0, high + room],
      }),
      yaxis: namesAxis(rows, field, pen),
    },
    groupAt: ({ index }) => ({ by: [field], keys: rows[Number(index)]?.keys ?? [] }),
  };
}

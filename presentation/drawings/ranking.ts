import type { Grouping } from '../../contract/trade/field-refs.ts';
import { shareOf, type Amount } from '../../contract/trade/figures.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import type { Group } from '../../contract/trade/query.ts';
import { amountTicks, axis, coloursOf, hoverText, placeTicks } from '../chart/index.ts';
import {
  barPattern,
  BARS,
  groupName,
  metricOf,
  NAME_WIDTH,
  patternRemarks,
  type Answer,
  type Drawing,
  type Metric,
  type Pen,
} from '../panels/index.ts';
import { formatCompact, formatPercent } from '../words/format.ts';
import { reportedBy } from '../panels/sides.ts';

const LEAST_PLACES = 5;

export function fieldOf({ query }: Answer): Grouping {
  return query.by?.[0] ?? 'partner';
}

/** The largest groups that have a name. "Not stated" would often dwarf them, so it is drawn only when it is alone. */
export function leadersOf({ result: { rows } }: Answer, count: number): Group[] {
  const named = rows.filter(({ keys }) => keys[0] !== null);
  return (named.length > 0 ? named : rows).slice(0, count);
}

/** One colour for each row, the same in every chart that shows its key. */
export function rowColours(rows: Group[], { colours }: Pen): string[] {
  const given = coloursOf(rows.flatMap(({ keys }) => keys[0] ?? []));
  return rows.map(({ keys }) => given.get(keys[0] ?? '') ?? colours.notStated);
}

/** A group's name, amount and share, for a pointer that rests on it. */
export function groupHover(row: Group, answer: Answer, amount: Amount, { t, locale }: Pen): string {
  const metric = metricOf(amount, answer, locale);
  return hoverText(
    groupName(fieldOf(answer), row.keys[0] ?? null, row.label, locale),
    `${metric.title}: ${metric.format(metric.read(row.figures))}`,
    `${t('views.share')}: ${formatPercent(shareOf(row.figures, answer.result.total, amount))}`,
    metric.coverage(row.figures),
    row.sides && `${t('views.sides.reportedBy')}: ${reportedBy(row, t) ?? ''}`,
  );
}

/** Names down the side, the first on top. */
export function namesAxis(rows: Group[], field: Grouping, { locale, colours }: Pen) {
  const names = rows.map(({ keys, label }) => groupName(field, keys[0] ?? null, label, locale));
  return axis(fieldLabel(field, locale), colours, {
    ...placeTicks(names, NAME_WIDTH),
    tickfont: { color: colours.text },
    range: [Math.max(rows.length, LEAST_PLACES) - 0.5, -0.5],
  });
}

interface Bars {
  rows: Group[];
  metric: Metric;
  textOf: (row: Group) => string;
  hoverOf: (row: Group) => string;
  remark: string | false | undefined;
}

function drawBars(field: Grouping, { rows, metric, textOf, hoverOf, remark }: Bars, pen: Pen): Drawing {
  const { locale, colours } = pen;
  const values = rows.map(({ figures }) => metric.read(figures));
  const bars = rows.map(({ figures }) => ({ isWeak: metric.isWeak(figures) }));
  return {
    data: [
      {
        type: 'bar',
        orientation: 'h',
        x: values,
        y: rows.map((_, index) => index),
        marker: { color: colours.primary, pattern: { shape: bars.map(barPattern), size: 5 } },
        text: rows.map((row) => textOf(row).replace('<', '&lt;')),
        textposition: 'outside',
        cliponaxis: false,
        hovertext: rows.map(hoverOf),
        hoverinfo: 'text',
      },
    ],
    layout: {
      bargap: 0.3,
      hovermode: 'y',
      margin: { l: 12, r: 44, t: 0, b: 8 },
      xaxis: axis(metric.title, colours, { ...amountTicks(values, locale, 4), tickangle: 0 }),
      yaxis: namesAxis(rows, field, pen),
    },
    groupAt: ({ index }) => ({ by: [field], keys: rows[Number(index)]?.keys ?? [] }),
    remark: [remark, ...patternRemarks(bars, pen)].filter(Boolean).join(' '),
  };
}

/** The largest groups as bars, each with its share. */
export function drawRanking(answer: Answer, amount: Amount, pen: Pen): Drawing {
  const rows = leadersOf(answer, BARS);
  const unnamed = answer.result.rows.find((row) => row.keys[0] === null && !rows.includes(row));
  const textOf = ({ figures }: Group): string => formatPercent(shareOf(figures, answer.result.total, amount));
  const bars = {
    rows,
    metric: metricOf(amount, answer, pen.locale),
    textOf,
    hoverOf: (row: Group) => groupHover(row, answer, amount, pen),
    remark: unnamed && pen.t('views.unnamedNotDrawn', { share: textOf(unnamed) }),
  };
  return drawBars(fieldOf(answer), bars, pen);
}

/** The first groups by a field's figure. A measure has no shares, so each bar has the figure itself. */
export function drawFigureRanking(answer: Answer, metric: Metric, pen: Pen): Drawing | string {
  const { t, locale } = pen;
  const field = fieldOf(answer);
  const rows = leadersOf(answer, Infinity)
    .filter(({ figures }) => metric.read(figures) !== null)
    .slice(0, BARS);
  if (rows.length === 0) return t('views.figures.none', { name: metric.label });
  const textOf = ({ figures }: Group): string => {
    const figure = metric.read(figures);
    return Math.abs(figure ?? 0) < 10_000 ? metric.format(figure) : formatCompact(figure, locale);
  };
  const hoverOf = ({ keys, label, figures }: Group): string =>
    hoverText(
      groupName(field, keys[0] ?? null, label, locale),
      `${metric.title}: ${metric.format(metric.read(figures))}`,
      metric.coverage(figures),
    );
  const { total } = answer.result;
  const remark = t('views.figures.overall', {
    figure: metric.brief(metric.read(total)),
    coverage: metric.coverage(total),
  });
  return drawBars(field, { rows, metric, textOf, hoverOf, remark }, pen);
}

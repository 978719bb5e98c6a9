import { timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import type { TimeDimension } from '../../contract/trade/fields.ts';
import type { Amount } from '../../contract/trade/figures.ts';
import { OTHERS } from '../../contract/trade/labels.ts';
import { amountTicks, axis, hoverText, seriesName } from '../chart/index.ts';
import {
  barPattern,
  groupName,
  metricOf,
  NAME_WIDTH,
  patternRemarks,
  stepName,
  timeAxis,
  wholeFirst,
  type Answer,
  type Drawing,
  type Pen,
} from '../panels/index.ts';
import { formatPercent } from '../words/format.ts';
import { fieldOf, leadersOf, rowColours } from './ranking.ts';

export const SERIES = 5;
const LONG_TAIL = 0.7;

interface OverTime {
  ranking: Answer;
  /** The leaders, by their field and time. */
  leaders: Answer;
  /** Every other group, by time. */
  others: Answer;
}

/** The largest groups and "Others", stacked to each period's total. */
export function drawOverTime({ ranking, leaders, others }: OverTime, amount: Amount, pen: Pen): Drawing {
  const { t, locale, colours } = pen;
  const field = fieldOf(leaders);
  const grain = leaders.query.by?.[1] as TimeDimension;
  const metric = metricOf(amount, ranking, locale);
  const top = leadersOf(ranking, SERIES);
  const topColours = rowColours(top, pen);
  const series = top.map(({ keys: [key = null], label }, index) => ({
    name: groupName(field, key, label, locale),
    colour: topColours[index],
    rows: leaders.result.rows.filter(({ keys }) => keys[0] === key),
  }));
  // Stacked under a long tail, the leaders would be slivers.
  const isLongTail = (metric.read(others.result.total) ?? 0) > LONG_TAIL * (metric.read(ranking.result.total) ?? 0);
  if (others.result.rows.length > 0)
    series.push({ name: OTHERS[locale], colour: colours.rest, rows: others.result.rows });

  const timeKeys = series.flatMap(({ rows }) => rows.flatMap(({ keys }) => keys.at(-1) ?? []));
  const inOrder = timeSteps(pen.selection, grain, timeKeys);
  const steps = wholeFirst(inOrder);
  const bars = series.map(({ rows }) => {
    const byTime = new Map(rows.map(({ keys, figures }) => [keys.at(-1), figures]));
    return steps.map(({ key, partial }) => ({
      partial,
      figures: byTime.get(key),
      isWeak: metric.isWeak(byTime.get(key)),
    }));
  });
  const values = bars.map((own) => own.map(({ figures }) => (figures ? metric.read(figures) : null)));
  const totals = steps.map((_, step) => values.reduce((sum, own) => sum + (own[step] ?? 0), 0));
  const shown = isLongTail ? series.slice(0, top.length) : series;
  const heights = steps.map((_, step) => shown.reduce((sum, _own, index) => sum + (values[index]?.[step] ?? 0), 0));
  const remarks = [
    isLongTail && t('views.leadersOnly', { leaders: top.length }),
    ...patternRemarks(bars.slice(0, shown.length).flat(), pen),
  ];
  return {
    data: shown.map(({ name, colour }, index) => ({
      type: 'bar',
      ...seriesName(name, NAME_WIDTH),
      x: steps.map(({ key }) => key),
      y: values[index],
      marker: { color: colour, pattern: { shape: bars[index]?.map(barPattern), size: 5 } },
      hovertext: steps.map((step, at) => {
        const value = values[index]?.[at] ?? null;
        const share = formatPercent(value === null ? null : value / (totals[at] ?? 0));
        return hoverText(
          name,
          stepName(step, pen),
          `${metric.title}: ${metric.format(value)}`,
          `${t('views.share')}: ${share}`,
          metric.coverage(bars[index]?.[at]?.figures),
        );
      }),
      hoverinfo: 'text',
    })),
    layout: {
      barmode: 'relative',
      bargap: 0.25,
      showlegend: true,
      xaxis: timeAxis(inOrder, grain, pen),
      yaxis: axis(metric.title, colours, amountTicks(heights, locale)),
    },
    groupAt: ({ trace }) => top[trace] && { by: [field], keys: top[trace].keys },
    remark: remarks.filter(Boolean).join(' '),
  };
}

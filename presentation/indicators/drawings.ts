import type { IndicatorName } from '../../contract/analysis/indicators/index.ts';
import { formatValue } from '../../contract/analysis/indicators/table.ts';
import { timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import { indicatorWording, monthName } from '../../contract/analysis/indicators/wording.ts';
import { namedKey } from '../../contract/trade/code-names.ts';
import { isOneOf, TIME_DIMENSIONS } from '../../contract/trade/fields.ts';
import { FIELD_LABELS, keyLabel } from '../../contract/trade/labels.ts';
import { amountTicks, axis, GAIN, hoverText, LOSS, placeTicks } from '../chart/index.ts';
import { BARS, NAME_WIDTH, timeAxis, type Drawing, type Pen } from '../panels/index.ts';
import { notesOf, type Found } from './asking.ts';
import { drawWaterfall } from '../drawings/waterfall.ts';

const NARROW_LABELS = 4;

type Draw<Name extends IndicatorName> = (found: Found<Name>, pen: Pen) => Drawing;

const noGroup = (): undefined => undefined;

/** From the first period's value, by way of the three effects, to the second's. */
export const drawChange: Draw<'change'> = ({ finding, question }, { t, locale, colours }) => {
  const say = indicatorWording(question, locale);
  const { base, current } = finding;
  const [before = 0, after = 0] = [base, current].map((period) => period?.figures.valueUsd ?? 0);
  const effects = [
    { label: say('volumeStep'), size: finding.volumeEffectUsd },
    { label: say('priceStep'), size: finding.priceEffectUsd },
    { label: say('unpricedStep'), size: finding.unpricedEffectUsd ?? 0 },
  ];
  const [first, second] = [base, current].map((period) => period?.figures);
  const prices = t('indicators.pricesWent', {
    price: say('price'),
    before: formatValue(first?.price, 'price'),
    after: formatValue(second?.price, 'price'),
    coverageBefore: formatValue(first?.priceCoverage, 'share'),
    coverageAfter: formatValue(second?.priceCoverage, 'share'),
  });
  return {
    ...drawWaterfall(
      { label: base?.label ?? '', size: before },
      effects,
      { label: current?.label ?? '', size: after },
      say('valueUsd'),
      { locale, colours },
    ),
    groupAt: noGroup,
    remark: [prices, ...notesOf(finding, locale)].join(' '),
  };
};

/** Bars that rise or hang from an index of 1. */
export const drawSeasons: Draw<'seasonality'> = ({ finding: { rows }, question }, { t, locale, colours }) => {
  const say = indicatorWording(question, locale);
  const reach = Math.max(0.1, ...rows.map(({ index }) => Math.abs((index ?? 1) - 1))) * 1.3;
  return {
    data: [
      {
        type: 'bar',
        x: rows.map((_, index) => index),
        y: rows.map(({ index }) => (index === null ? null : index - 1)),
        ...{ base: 1 },
        marker: { color: rows.map(({ index }) => ((index ?? 1) < 1 ? colours.notStated : colours.primary)) },
        text: rows.map(({ index }) => formatValue(index, 'index')),
        textposition: 'outside',
        cliponaxis: false,
        hovertext: rows.map(({ month, index, years }) =>
          hoverText(
            monthName(month, locale),
            `${say('index')}: ${formatValue(index, 'index')}`,
            `${say('years')}: ${years}`,
          ),
        ),
        hoverinfo: 'text',
      },
    ],
    layout: {
      bargap: 0.4,
      hovermode: 'x',
      xaxis: axis(
        FIELD_LABELS.month[locale],
        colours,
        placeTicks(rows.map(({ month }) => monthName(month, locale, 'short'))),
      ),
      yaxis: axis(say('index'), colours, { range: [Math.max(1 - reach, -0.3), 1 + reach], zeroline: false }),
    },
    groupAt: noGroup,
    remark: t('indicators.seasonRemark'),
  };
};

export const drawBenchmark: Draw<'benchmark'> = ({ finding: { months, as }, question }, pen) => {
  const { locale, colours } = pen;
  const title = indicatorWording(question, locale)(as === 'importer' ? 'overpaid' : 'chargedMore');
  const [x, y] = [months.map(({ month }) => month), months.map(({ overpaidUsd }) => overpaidUsd)];
  return {
    data: [
      {
        type: 'bar',
        x,
        y,
        marker: { color: y.map((amount) => (amount > 0 === (as === 'importer') ? LOSS : GAIN)) },
        hovertext: months.map(({ month, overpaidUsd }) =>
          hoverText(month, `${title}: ${formatValue(overpaidUsd, 'gain')}`),
        ),
        hoverinfo: 'text',
      },
    ],
    layout: {
      bargap: 0.25,
      hovermode: 'x',
      xaxis: timeAxis(timeSteps(pen.selection, 'month', x), 'month', pen, NARROW_LABELS),
      yaxis: axis(title, colours, amountTicks(y, locale)),
    },
    groupAt: ({ index }) => ({ by: ['month'], keys: [x[Number(index)] ?? null] }),
  };
};

/** Over time: exports up, imports down, and the balance as a line. By anything else: the two ends of the ranking. */
export const drawBalance: Draw<'balance'> = ({ finding: { by, rows: all }, question }, pen) => {
  const { t, locale, colours } = pen;
  const say = indicatorWording(question, locale);
  const sizeOf = ({ balanceUsd }: (typeof all)[number]): number => balanceUsd ?? 0;
  const inOrder = all.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const ends = inOrder.filter((_, place) => place < BARS / 2 || place >= inOrder.length - BARS / 2);
  const rows = isOneOf(TIME_DIMENSIONS, by) ? all : ends;
  const names = rows.map(({ key }) => namedKey(by, key, null, locale));
  const balances = rows.map(({ balanceUsd }) => balanceUsd);
  const hovertext = rows.map((row, index) =>
    hoverText(
      names[index] ?? '',
      `${say('exports')}: ${formatValue(row.exportsUsd, 'money')}`,
      `${say('imports')}: ${formatValue(row.importsUsd, 'money')}`,
      `${say('balance')}: ${formatValue(row.balanceUsd, 'gain')}`,
    ),
  );
  const groupAt: Drawing['groupAt'] = ({ index }) => ({ by: [by], keys: [rows[Number(index)]?.key ?? null] });
  if (!isOneOf(TIME_DIMENSIONS, by)) {
    const marker = { color: rows.map((row) => (sizeOf(row) < 0 ? LOSS : GAIN)) };
    return {
      data: [
        {
          type: 'bar',
          orientation: 'h',
          x: balances,
          y: rows.map((_, index) => index),
          marker,
          hovertext,
          hoverinfo: 'text',
        },
      ],
      layout: {
        bargap: 0.3,
        hovermode: 'y',
        xaxis: axis(say('balance'), colours, { ...amountTicks(balances, locale, 4), tickangle: 0 }),
        yaxis: axis(FIELD_LABELS[by][locale], colours, {
          ...placeTicks(names, NAME_WIDTH),
          tickfont: { color: colours.text },
          range: [Math.max(rows.length, 5) - 0.5, -0.5],
        }),
      },
      groupAt,
    };
  }
  const steps = timeSteps(pen.selection, by, names);
  const partial = steps.filter((step) => step.partial).map(({ key }) => key);
  const pattern = { shape: names.map((key) => (partial.includes(key) ? ('/' as const) : ('' as const))), size: 5 };
  const [up, down] = [
    rows.map(({ exportsUsd }) => exportsUsd),
    rows.map(({ importsUsd }) => importsUsd && -importsUsd),
  ];
  return {
    data: [
      {
        type: 'bar',
        name: keyLabel('flow', 'export', locale),
        x: names,
        y: up,
        marker: { color: colours.primary, pattern },
        hoverinfo: 'skip',
      },
      {
        type: 'bar',
        name: keyLabel('flow', 'import', locale),
        x: names,
        y: down,
        marker: { color: colours.secondary, pattern },
        hoverinfo: 'skip',
      },
      {
        type: 'scatter',
        name: t('indicators.balance'),
        x: names,
        y: balances,
        mode: 'lines+markers',
        line: { color: colours.text, width: 1.5 },
        marker: { size: 4 },
        hovertext,
        hoverinfo: 'text',
      },
    ],
    layout: {
      showlegend: true,
      barmode: 'relative',
      bargap: 0.25,
      hovermode: 'x',
      xaxis: timeAxis(steps, by, pen),
      yaxis: axis(say('valueUsd'), colours, amountTicks([...up, ...down], locale)),
    },
    groupAt,
    remark: names.some((key) => partial.includes(key)) ? t('views.hatchedBars') : undefined,
  };
};

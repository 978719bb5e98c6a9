import { extremesOf, MEASURE_KINDS, ofGroup } from '../../contract/analysis/indicators/present.ts';
import { formatCoverage, formatValue, tableOf, type Value } from '../../contract/analysis/indicators/table.ts';
import { monthName } from '../../contract/analysis/indicators/wording.ts';
import type { ReportSection } from '../../contract/analysis/report/index.ts';
import type { TimeDimension } from '../../contract/trade/fields.ts';
import { amountOf, coversTooLittle, growth, hasReliablePrice } from '../../contract/trade/figures.ts';
import { FIELD_LABELS, FROM_ZERO } from '../../contract/trade/labels.ts';
import { grainOf, monthsIn, monthsOfAll } from '../../contract/trade/periods.ts';
import type { Group } from '../../contract/trade/query.ts';
import { timeSteps, type TimeStep } from '../../contract/analysis/indicators/time-steps.ts';
import { runIndicator } from '../indicators/index.ts';
import { IN_ORDER_OF_TIME, runQuery, withoutTime } from '../query/index.ts';
import { listOf, sentences, spanOf, type Writing } from './context.ts';

/** As many as a page can label. */
const MAX_STEPS = 48;

type Step = TimeStep & { label: string; row: Group | undefined };
interface Series {
  grain: TimeDimension;
  steps: Step[];
}

async function seriesOf({ reader, scope, selection, tell }: Writing): Promise<Series> {
  const { covered } = selection;
  const fits = (grain: TimeDimension): boolean =>
    covered.every((period) => monthsIn(grainOf(period)) <= monthsIn(grain)) &&
    timeSteps(selection, grain, []).length <= MAX_STEPS;
  const grain = (['month', 'quarter'] as const).find(fits) ?? 'year';
  const { rows } = await runQuery(reader, { ...scope, by: [grain], sort: IN_ORDER_OF_TIME, compare: 'previousYear' });
  const byKey = new Map(rows.map((row) => [row.keys[0] ?? '', row]));
  const steps = timeSteps(selection, grain, [...byKey.keys()]).map((step) => ({
    ...step,
    label: step.partial ? tell('partial', { period: step.key }) : step.key,
    row: byKey.get(step.key),
  }));
  return { grain, steps };
}

function growthSentence({ whole: { totalChange }, amount, tell }: Writing): string | false {
  const ratio = growth(totalChange, amount);
  if (ratio === null) return false;
  const periods = spanOf(totalChange?.periods[0], totalChange?.periods.at(-1));
  if (ratio === 'new') return tell('began', { periods });
  const direction = Math.abs(ratio) < 0.0005 ? 'level' : ratio > 0 ? 'rose' : 'fell';
  return tell(direction, { periods, growth: formatValue(Math.abs(ratio), 'share') });
}

/** A selection that is too short for the figure takes in the years before it, as a view's panel does. */
async function overYears<Found extends { unavailable?: unknown }>(
  { scope, selection }: Writing,
  find: (scope: Writing['scope']) => Promise<Found>,
): Promise<Found & { looksBack?: true }> {
  const own = await find(scope);
  if (!own.unavailable) return own;
  const to = monthsOfAll(selection.covered).at(-1);
  return { ...(await find({ ...scope, filter: { ...withoutTime(scope.filter), to } })), looksBack: true };
}

async function trendSection(writing: Writing, { grain, steps }: Series): Promise<ReportSection> {
  const { reader, scope, whole, amount, locale, say, tell, inWords } = writing;
  const [yearly, seasons] = await Promise.all([
    overYears(writing, (own) => runIndicator(reader, 'cagr', own)),
    overYears(writing, (own) => runIndicator(reader, 'seasonality', own)),
  ]);
  const season = extremesOf(seasons);
  const sizeOf = ({ row, covered }: Step): number | null => (row ? amountOf(row.figures, amount) : covered ? 0 : null);
  const [busiest, second] = steps.toSorted((a, b) => (sizeOf(b) ?? 0) - (sizeOf(a) ?? 0));
  const partial = steps.filter((step) => step.partial).map(({ key }) => key);
  const growthOf = ({ row }: Step): Value => {
    const ratio = growth(row?.change, amount);
    return ratio === 'new' ? FROM_ZERO[locale] : ratio;
  };
  return {
    id: 'trend',
    title: tell('trend'),
    sentences: sentences(
      tell('size', {
        amount: inWords(amountOf(whole.total, amount), amount),
        span: spanOf(whole.total.firstSeen, whole.total.lastSeen),
      }),
      growthSentence(writing),
      whole.total.weightKg !== null &&
        coversTooLittle(whole.total, 'weightKg') &&
        tell('weakWeight', { coverage: formatCoverage(whole.total.weightCoverage) }),
      yearly.cagr !== null &&
        tell('cagr', { base: yearly.base ?? '', year: yearly.year ?? '', growth: formatValue(yearly.cagr, 'growth') }),
      busiest && second && tell('busiest', { period: busiest.label, amount: inWords(sizeOf(busiest), amount) }),
      partial.length > 0 && tell('partialPeriods', { periods: listOf(partial, tell) }),
      season &&
        tell('season', {
          peak: monthName(season.peak.month, locale),
          high: formatValue(season.peak.index, 'index'),
          trough: monthName(season.trough.month, locale),
          low: formatValue(season.trough.index, 'index'),
        }),
      season && seasons.looksBack && tell('seasonLooksBack'),
    ),
    table: tableOf(
      steps,
      [
        [grain, FIELD_LABELS[grain][locale], 'text', ({ label }) => label],
        ['amount', say(amount), MEASURE_KINDS[amount], sizeOf],
        ['growth', tell('yearOnYear'), 'growth', growthOf],
      ],
      ({ key, row }) => ({ records: { ...(row && { amount: ofGroup(scope.filter, grain, key) }) } }),
    ),
    chart: { type: 'columns', column: 'amount', rows: steps.length },
  };
}

function priceSection(writing: Writing, { grain, steps }: Series, hasSeveralGoods: boolean): ReportSection | undefined {
  const { scope, whole, locale, say, tell } = writing;
  const { total, totalChange, rows } = whole;
  if (total.price === null) return undefined;
  const spread = rows[0]?.priceSpread;
  const weak = steps.filter(({ row }) => row?.figures.price && !hasReliablePrice(row.figures)).map(({ key }) => key);
  const moved = growth(totalChange, 'price');
  return {
    id: 'prices',
    title: tell('prices'),
    sentences: sentences(
      tell('price', { price: formatValue(total.price, 'price'), coverage: formatValue(total.priceCoverage, 'share') }),
      !hasReliablePrice(total) && tell('weakPrice'),
      spread &&
        spread.q1 < spread.q3 &&
        tell('spread', { low: formatValue(spread.q1, 'price'), high: formatValue(spread.q3, 'price') }),
      typeof moved === 'number' &&
        tell('priceMoved', {
          periods: spanOf(totalChange?.periods[0], totalChange?.periods.at(-1)),
          growth: formatValue(moved, 'growth'),
        }),
      hasReliablePrice(total) && weak.length > 0 && tell('weakPeriods', { periods: listOf(weak, tell) }),
      hasSeveralGoods && tell('mixedGoods'),
    ),
    table: tableOf(
      steps,
      [
        [grain, FIELD_LABELS[grain][locale], 'text', ({ label }) => label],
        ['price', say('price'), 'price', ({ row }) => row?.figures.price ?? null],
        ['pricedValue', say('pricedValue'), 'money', ({ row }) => row?.figures.pricedValueUsd ?? null],
        ['pricedAmount', say('pricedAmount'), 'amount', ({ row }) => row?.figures.pricedAmount ?? null],
        ['priceCoverage', say('coverage'), 'share', ({ row }) => row?.figures.priceCoverage ?? null],
      ],
      ({ key, row }) => ({ records: { ...(row && { price: ofGroup(scope.filter, grain, key) }) } }),
    ),
    chart: { type: 'line', column: 'price', rows: steps.length },
  };
}

export async function overTimeSections(writing: Writing, hasSeveralGoods: Promise<boolean>) {
  const [series, isMixed] = await Promise.all([seriesOf(writing), hasSeveralGoods]);
  return [await trendSection(writing, series), priceSection(writing, series, isMixed)];
}

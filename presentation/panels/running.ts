import { isStepOf, timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import type { Grain } from '../../contract/trade/fields.ts';
import { comparableAmount, soleQuantity, type Growth } from '../../contract/trade/figures.ts';
import { addMonths, addYears, monthsIn, monthSpan, timeKey } from '../../contract/trade/periods.ts';
import type { Figures, Filter, Selection } from '../../contract/trade/query.ts';
import { withoutDates } from '../filter/edit.ts';
import { withFilter } from '../filter/url.ts';
import type { MetricName } from './metrics.ts';
import { askQuery, type Answer, type Asking, type ViewScope } from './scope.ts';

/** A series with the year before its first step, from which each step's rolling sum and change are told. */
export interface History extends Answer {
  selection: Selection;
}

export async function askHistory(asking: Asking, grain: Grain): Promise<History> {
  const [first] = asking.selection.covered;
  const filter = {
    ...withoutDates(asking.filter),
    from: first && addMonths(`${first.slice(0, 4)}-01`, grain === 'fiscalYear' ? -24 : -12),
    to: asking.filter.to,
  };
  const [answer, selection] = await Promise.all([
    askQuery(asking, { filter, by: [grain], sort: { by: 'key', direction: 'asc' } }),
    asking.read('selection', { filter }),
  ]);
  return { ...answer, selection };
}

export interface Running {
  /** Of the twelve months that end with the step. */
  rolling: number | null;
  /** On the month, quarter or year just before. */
  onPrevious: Growth;
}

/** Only whole steps count. One without records is a zero, and a gap or a partial one leaves the figure unknown. */
export function stepsOf({ query, result, selection }: History, metric: MetricName) {
  const grain = query.by?.[0] as Grain;
  const byKey = new Map(result.rows.map(({ keys, figures }) => [keys[0] ?? '', figures]));
  const whole = new Set(
    timeSteps(selection, grain, [], query.filter?.fiscalStart).flatMap(({ key, covered, partial }) =>
      covered && !partial ? key : [],
    ),
  );
  const isOfOneUnit = metric !== 'quantity' || soleQuantity(result.total) !== null;
  const lacksRates = ({ unconverted }: Figures): boolean =>
    (metric === 'valueUsd' || metric === 'price') && Object.keys(unconverted).length > 0;
  const amountAt = (key: string): number | null => {
    const figures = byKey.get(key);
    if (!whole.has(key) || !isOfOneUnit || (figures && lacksRates(figures))) return null;
    return figures ? comparableAmount(figures, metric) : metric === 'price' ? null : 0;
  };
  return { grain, byKey, whole, amountAt };
}

export function runningOf(history: History, metric: MetricName): (key: string) => Running {
  const { grain, byKey, whole, amountAt } = stepsOf(history, metric);
  const stepsBack = (key: string, count: number): string =>
    grain === 'fiscalYear'
      ? addYears(key, -count)
      : timeKey(addMonths(monthSpan(key).from, -count * monthsIn(grain)), grain);

  function rollingAt(key: string): number | null {
    const keys = Array.from({ length: grain === 'fiscalYear' ? 1 : 12 / monthsIn(grain) }, (_, count) =>
      stepsBack(key, count),
    );
    const sumOf = (read: (one: string) => number | null | undefined): number =>
      keys.reduce((sum, one) => sum + (read(one) ?? 0), 0);
    if (keys.some((one) => amountAt(one) === null && (metric !== 'price' || !whole.has(one) || byKey.has(one))))
      return null;
    if (metric !== 'price') return sumOf(amountAt);
    const amount = sumOf((one) => byKey.get(one)?.pricedAmount);
    return amount > 0 ? sumOf((one) => byKey.get(one)?.pricedValueUsd) / amount : null;
  }

  return (key) => {
    if (!isStepOf(key, grain)) return { rolling: null, onPrevious: null };
    const [now, before] = [amountAt(key), amountAt(stepsBack(key, 1))];
    const ratio =
      now === null || before === null
        ? null
        : before === 0
          ? now === 0
            ? null
            : 'new'
          : (now - before) / Math.abs(before);
    return { rolling: rollingAt(key), onPrevious: ratio };
  };
}

/** The selection with all the years before it, for a figure that its own months are too few for. */
export function withEarlierYears({ filter, selection: { covered } }: ViewScope): Filter {
  const ends = covered.map((period) => monthSpan(period).to);
  return { ...withoutDates(filter), to: ends.sort().at(-1) ?? filter.to };
}

export const hasDates = (filter: Filter): boolean => withFilter('', withoutDates(filter)) !== withFilter('', filter);

import { AppError } from '../../contract/catalogue.ts';
import { MIN_HISTORY, type Forecast, type Observation, type Point } from '../../contract/analysis/forecasting/index.ts';
import { addMonths, monthsBetween } from '../../contract/trade/periods.ts';
import { backTest } from './back-test.ts';
import { predict, type Series } from './predict.ts';

const MAX_HISTORY = 240;
const LONGEST_GAP = 12;

/** The latest unbroken stretch, in order: what lies beyond a gap of over a year says little of today. */
function usable(observations: Observation[]): { history: Observation[]; series: Series; lastMonth: string } {
  const sorted = observations.toSorted((a, b) => a.month.localeCompare(b.month)).slice(-MAX_HISTORY);
  const start = sorted.findLastIndex(
    ({ month }, index) => addMonths(sorted[index - 1]?.month ?? month, LONGEST_GAP + 1) < month,
  );
  const history = sorted.slice(Math.max(0, start));
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last || history.length < MIN_HISTORY)
    throw new AppError('historyTooShort', { months: history.length, needed: MIN_HISTORY });
  const values = new Map(history.map(({ month, value }) => [month, value]));
  const series = monthsBetween(first.month, last.month).map((month) => values.get(month) ?? null);
  return { history, series, lastMonth: last.month };
}

export function forecastPoints(observations: Observation[], horizon: number): Point[] {
  const { series, lastMonth } = usable(observations);
  return predict(series, horizon).map((estimate, index) => ({ month: addMonths(lastMonth, index + 1), ...estimate }));
}

export async function forecastWithBackTest(observations: Observation[], horizon: number): Promise<Forecast> {
  const { history, series } = usable(observations);
  return { history, points: forecastPoints(history, horizon), backTest: await backTest(series, horizon) };
}

import type { Accuracy, BackTest } from '../../contract/analysis/forecasting/index.ts';
import { mapInSlices } from '../runtime/turns.ts';
import { mean, symmetricError, times } from './numbers.ts';
import { expectedValues, type Series } from './predict.ts';

const ORIGINS = 24;
const LEAST_TRAINING = 12;

interface Trial {
  ahead: number;
  error: number;
  naiveError: number;
}

const accuracyOf = (trials: Trial[]): Accuracy => ({
  forecasts: trials.length,
  error: mean(trials.map(({ error }) => error)),
  naiveError: mean(trials.map(({ naiveError }) => naiveError)),
});

/** Fits the method anew at each of the last months, on what was known then, and scores it on what followed. */
export async function backTest(series: Series, horizon: number): Promise<BackTest> {
  const known = series.flatMap((value, index) => (value === null ? [] : [{ index, value }]));
  const byOrigin = await mapInSlices(known.slice(LEAST_TRAINING - 1, -1).slice(-ORIGINS), ({ index, value: naive }) => {
    // The very next known month is always tried, so that a series with gaps has a back-test too.
    const toNext = series.slice(index + 1).findIndex((value) => value !== null) + 1;
    return expectedValues(series.slice(0, index + 1), Math.max(horizon, toNext)).flatMap((expected, step): Trial[] => {
      const actual = series[index + step + 1] ?? null;
      if (actual === null) return [];
      return [{ ahead: step + 1, error: symmetricError(actual, expected), naiveError: symmetricError(actual, naive) }];
    });
  });
  const trials = byOrigin.flat();
  const byDistance = times(horizon, (step) => ({
    ahead: step + 1,
    ...accuracyOf(trials.filter(({ ahead }) => ahead === step + 1)),
  }));
  return { overall: accuracyOf(trials), byDistance: byDistance.filter(({ forecasts }) => forecasts > 0) };
}

import type { Estimate } from '../../contract/analysis/forecasting/index.ts';
import { fitDamped, fitTheta, type Fitted } from './methods.ts';
import { at, mean, studentQuantile, times } from './numbers.ts';
import { seasonalEffects } from './season.ts';

/** One value for each month, or `null` where there is none. The first and the last are known. */
export type Series = (number | null)[];

interface Scale {
  to: (value: number) => number;
  from: (value: number) => number;
}

const AS_IT_IS: Scale = { to: (value) => value, from: (value) => Math.max(0, value) };
const LOGARITHMIC: Scale = { to: Math.log, from: Math.exp };
const Z = { 80: 1.2816, 95: 1.96 };
/** The methods' first months say more of how they start than of how they forecast. */
const SETTLING_MONTHS = 5;
const MONTHS_OF_ERRORS = 60;

/** Prices move by shares, so seasons and errors are taken in logarithms, unless the series touches zero. */
const scaleOf = (values: number[]): Scale => (values.every((value) => value > 0) ? LOGARITHMIC : AS_IT_IS);

/** The mean of Theta and damped smoothing, each fitted to the values and to their logarithms. It answers on `scale`. */
function fitCombination(values: number[], scale: Scale): Fitted {
  const effects = seasonalEffects(values.map(scale.to));
  const effectAt = (index: number): number => at(effects, index % effects.length);
  const scaled = values.map((value, index) => scale.to(value) - effectAt(index));
  const isLogarithmic = scale === LOGARITHMIC;
  const plain = isLogarithmic ? scaled.map(Math.exp) : scaled;
  const methods = [fitTheta, fitDamped].flatMap((fit): Fitted[] => {
    const ofPlain = fit(plain);
    if (!isLogarithmic) return [ofPlain];
    const ofLogarithms = fit(scaled);
    return [
      (origin, ahead) => Math.max(0, ofPlain(origin, ahead)),
      (origin, ahead) => Math.exp(ofLogarithms(origin, ahead)),
    ];
  });
  return (origin, ahead) => scale.to(mean(methods.map((method) => method(origin, ahead)))) + effectAt(origin + ahead);
}

/** Joins the values on each side of a gap by a straight line. */
function withoutGaps(series: Series): number[] {
  return series.map((value, index) => {
    if (value !== null) return value;
    const before = lastKnown(series, index);
    const after = series.findIndex((one, place) => place > index && one !== null);
    const [from, to] = [series[before] ?? NaN, series[after] ?? NaN];
    return from + ((to - from) * (index - before)) / (after - before);
  });
}

const lastKnown = (series: Series, index: number): number =>
  series.findLastIndex((value, place) => place <= index && value !== null);

/** The next `horizon` values alone, for a back-test. */
export function expectedValues(series: Series, horizon: number): number[] {
  const values = withoutGaps(series);
  const scale = scaleOf(values);
  const fitted = fitCombination(values, scale);
  return times(horizon, (index) => scale.from(fitted(values.length - 1, index + 1)));
}

/** The next `horizon` values, with intervals from the combination's own errors at each distance. */
export function predict(series: Series, horizon: number): Estimate[] {
  const values = withoutGaps(series);
  const scale = scaleOf(values);
  const fitted = fitCombination(values, scale);
  const last = values.length - 1;
  // A filled month is neither an outcome nor an origin, since its value knows the future.
  const outcomes = series.flatMap((value, index) => (value === null ? [] : [index]));
  const errorAt = (index: number, ahead: number): number => {
    const origin = lastKnown(series, index - ahead);
    return scale.to(at(values, index)) - fitted(origin, index - origin);
  };
  let spread = 0;
  return times(horizon, (index) => {
    const ahead = index + 1;
    const tested = outcomes.filter((place) => place - ahead >= SETTLING_MONTHS).slice(-MONTHS_OF_ERRORS);
    spread = Math.max(spread, Math.sqrt(mean(tested.map((place) => errorAt(place, ahead) ** 2))));
    // Errors of forecasts that overlap are not independent, so far distances rest on few.
    const degrees = Math.max(2, Math.min(tested.length, (1.5 * tested.length) / ahead));
    const centre = fitted(last, ahead);
    const bound = (z: number): number => scale.from(centre + studentQuantile(z, degrees) * spread);
    return {
      value: scale.from(centre),
      lo80: bound(-Z[80]),
      hi80: bound(Z[80]),
      lo95: bound(-Z[95]),
      hi95: bound(Z[95]),
    };
  });
}

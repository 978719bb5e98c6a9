import { at, cheapest, mean } from './numbers.ts';

/** What a fitted method expects `ahead` months after the month at `origin`. */
export type Fitted = (origin: number, ahead: number) => number;

interface Smoothing {
  /** How fast the level and the slope follow the series, and how fast the slope fades. */
  alpha: number;
  beta: number;
  phi: number;
}

const ALPHAS = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const LEVEL_ONLY: [Smoothing, ...Smoothing[]] = [
  { alpha: 1, beta: 0, phi: 0 },
  ...ALPHAS.map((alpha) => ({ alpha, beta: 0, phi: 0 })),
];
const DAMPED: [Smoothing, ...Smoothing[]] = [
  { alpha: 1, beta: 0, phi: 0.9 },
  ...LEVEL_ONLY.flatMap(({ alpha }) =>
    [0.02, 0.05, 0.1, 0.2].flatMap((beta) => [0.85, 0.92, 0.98].map((phi) => ({ alpha, beta, phi }))),
  ),
];
const STARTING_MONTHS = 12;

/** The slope of the least-squares line through the first 1, 2, 3… values. */
function slopesSoFar(values: number[]): number[] {
  let [total, weighted] = [0, 0];
  return values.map((value, index) => {
    total += value;
    weighted += index * value;
    const count = index + 1;
    return index === 0 ? 0 : (12 * (weighted - (index / 2) * total)) / (count * (count * count - 1));
  });
}

interface State {
  level: number;
  slope: number;
}

function smooth(values: number[], start: State, { alpha, beta, phi }: Smoothing, states?: State[]): number {
  let { level, slope } = start;
  let squaredErrors = 0;
  for (const value of values) {
    const error = value - level - phi * slope;
    squaredErrors += error * error;
    level += phi * slope + alpha * error;
    slope = phi * slope + alpha * beta * error;
    states?.push({ level, slope });
  }
  return squaredErrors;
}

function fitSmoothing(values: number[], candidates: [Smoothing, ...Smoothing[]], startsWithSlope: boolean) {
  const first = values.slice(0, STARTING_MONTHS);
  const slope = at(slopesSoFar(first), -1);
  const start = startsWithSlope
    ? { level: mean(first) - (slope * (first.length + 1)) / 2, slope }
    : { level: mean(first.slice(0, 4)), slope: 0 };
  const best = cheapest(candidates, (candidate) => smooth(values, start, candidate));
  const states: State[] = [];
  smooth(values, start, best, states);
  return { ...best, stateAt: (origin: number): State => states[origin] ?? start };
}

/** Theta, as Hyndman and Billah (2003) restate it: simple smoothing, with half the slope of the line as its drift. */
export function fitTheta(values: number[]): Fitted {
  const { alpha, stateAt } = fitSmoothing(values, LEVEL_ONLY, false);
  const slopes = slopesSoFar(values);
  return (origin, ahead) =>
    stateAt(origin).level + (at(slopes, origin) / 2) * (ahead - 1 + (1 - (1 - alpha) ** (origin + 1)) / alpha);
}

/** Exponential smoothing with a damped trend (Gardner and McKenzie, 1985). */
export function fitDamped(values: number[]): Fitted {
  const { phi, stateAt } = fitSmoothing(values, DAMPED, true);
  return (origin, ahead) => {
    const { level, slope } = stateAt(origin);
    return level + (slope * phi * (1 - phi ** ahead)) / (1 - phi);
  };
}

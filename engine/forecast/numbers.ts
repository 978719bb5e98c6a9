export const at = (values: readonly number[], index: number): number => values.at(index) ?? NaN;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => sum(values) / values.length;

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** The candidate with the least cost, and the first of equals. */
export function cheapest<T>([first, ...others]: readonly [T, ...T[]], costOf: (candidate: T) => number): T {
  let best = { candidate: first, cost: costOf(first) };
  for (const candidate of others) {
    const cost = costOf(candidate);
    if (cost < best.cost) best = { candidate, cost };
  }
  return best.candidate;
}

/** The quantile of Student's t that matches the normal quantile `z`, by Fisher's expansion. */
export function studentQuantile(z: number, degreesOfFreedom: number): number {
  return z + (z ** 3 + z) / (4 * degreesOfFreedom) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * degreesOfFreedom ** 2);
}

/** The symmetric percentage error of one forecast, from 0 to 200. */
export function symmetricError(actual: number, forecast: number): number {
  return actual === forecast ? 0 : (200 * Math.abs(actual - forecast)) / (Math.abs(actual) + Math.abs(forecast));
}

import { at, mean, sum, times } from './numbers.ts';

const YEAR = 12;

/** What each month adds to the centred 12-month average, year by year. */
function deviationsByMonth(values: number[]): number[][] {
  const byMonth = times(YEAR, (): number[] => []);
  for (let index = YEAR / 2; index < values.length - YEAR / 2; index++) {
    const window = values.slice(index - YEAR / 2, index + YEAR / 2 + 1);
    const average = (sum(window) - (at(window, 0) + at(window, -1)) / 2) / YEAR;
    byMonth[index % YEAR]?.push(at(values, index) - average);
  }
  return byMonth;
}

/** From -1 to 1: how alike each value is to the one a year before, apart from their common level. */
function likenessOfYears(values: number[]): number {
  const level = mean(values);
  const pairs = values.slice(YEAR).map((value, index) => [value - level, at(values, index) - level] as const);
  const spread = sum(pairs.map(([now, before]) => (now * now + before * before) / 2));
  return spread > 0 ? sum(pairs.map(([now, before]) => now * before)) / spread : 0;
}

/** With one deviation for each month there is no scatter to measure, so the two years must be clearly alike. */
function agreementOfYears(values: number[]): number {
  const slope = mean(values.slice(YEAR).map((value, index) => value - at(values, index))) / YEAR;
  const inLevels = likenessOfYears(values.map((value, index) => value - slope * index));
  const inChanges = likenessOfYears(values.slice(1).map((value, index) => value - at(values, index)));
  // Two stretches of a random walk look alike in their levels more easily than in their changes.
  return Math.max(inLevels > 0.75 ? inLevels : 0, inChanges > 0.6 ? inChanges : 0);
}

/** How much of the months' differences is signal: the James–Stein weight, after Miller and Williams (2003). */
function signalShare(values: number[], byMonth: number[][], effects: number[]): number {
  const degrees = byMonth.flat().length - YEAR;
  if (degrees < YEAR) return agreementOfYears(values);
  const scatter = sum(byMonth.flatMap((own) => own.map((deviation) => (deviation - mean(own)) ** 2))) / degrees;
  const noise = scatter / (byMonth.flat().length / YEAR);
  const between = sum(effects.map((effect) => effect * effect)) / (YEAR - 1);
  return between > 0 ? Math.max(0, 1 - noise / between) : 0;
}

/** The additive effect of each month, by its place in the series modulo 12. Effects that may be noise shrink to zero. */
export function seasonalEffects(values: number[]): number[] {
  if (values.length < 2 * YEAR) return times(YEAR, () => 0);
  const byMonth = deviationsByMonth(values);
  const means = byMonth.map(mean);
  const effects = means.map((effect) => effect - mean(means));
  const share = signalShare(values, byMonth, effects);
  return effects.map((effect) => effect * share);
}

import { existsSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { forecastRows, M3_FILE } from '../../bench/forecast.ts';
import { addMonths } from '../../contract/trade/periods.ts';
import { forecastPoints, forecastWithBackTest } from './index.ts';

const monthly = (values) =>
  values.flatMap((value, index) => (value === null ? [] : [{ month: addMonths('2015-01', index), value }]));
const made = (count, valueAt) => monthly(Array.from({ length: count }, (_, index) => valueAt(index)));

describe('a forecast', () => {
  it('keeps a flat price flat, from the month after the last', () => {
    const points = forecastPoints(made(24, () => 5).reverse(), 18);
    expect(points.map(({ month }) => month)).toEqual(
      Array.from({ length: 18 }, (_, step) => addMonths('2017-01', step)),
    );
    for (const { month, ...figures } of points)
      for (const figure of Object.values(figures)) expect(figure, month).toBeCloseTo(5, 9);
  });

  it.each([24, 30, 60])('carries a season on, from %i months', (count) => {
    const priceAt = (index) => 10 + 3 * Math.sin((index * Math.PI) / 6);
    for (const [step, { value }] of forecastPoints(made(count, priceAt), 12).entries())
      expect(value / priceAt(count + step)).toBeCloseTo(1, 1);
  });

  it('follows a trend, and says so in its back-test', async () => {
    const { points, backTest } = await forecastWithBackTest(
      made(48, (index) => 100 + 2 * index),
      6,
    );
    expect(points[5].value).toBeGreaterThan(200);
    expect(points[5].value).toBeLessThan(208);
    // One month ahead, "same as last month" is 2 short at each of the last 24 months.
    const naive = Array.from({ length: 24 }, (_, index) => 200 / (147 + 2 * index));
    expect(backTest.byDistance[0].naiveError).toBeCloseTo(naive.reduce((sum, error) => sum + error) / 24, 9);
    expect(backTest.byDistance.map(({ forecasts }) => forecasts)).toEqual([24, 23, 22, 21, 20, 19]);
    expect(backTest.overall.error).toBeLessThan(backTest.overall.naiveError / 2);
  });

  it('does not let its back-test see the future', async () => {
    const {
      backTest: { byDistance },
    } = await forecastWithBackTest(
      made(40, (index) => (index < 39 ? 10 : 30)),
      1,
    );
    expect(byDistance[0].error).toBeCloseTo(100 / 24, 6);
  });

  it('needs 24 known months since the last gap of over a year', () => {
    expect(() =>
      forecastPoints(
        made(23, () => 1),
        1,
      ),
    ).toThrow('there are 23');
    expect(() => forecastPoints([], 1)).toThrow('there are 0');
    expect(() =>
      forecastPoints(
        made(60, (index) => (index >= 30 && index < 43 ? null : 1)),
        1,
      ),
    ).toThrow('there are 17');
    expect(
      forecastPoints(
        made(60, (index) => (index >= 30 && index < 42 ? null : 1)),
        1,
      ),
    ).toHaveLength(1);
  });

  it('has ordered, finite bounds that never go below zero, whatever the series', async () => {
    const value = fc.oneof(
      { arbitrary: fc.double({ min: 1e-4, max: 1e9, noNaN: true }), weight: 30 },
      { arbitrary: fc.constant(0), weight: 1 },
    );
    const steps = fc.array(fc.tuple(value, fc.integer({ min: 0, max: 2 })), { minLength: 24, maxLength: 50 });
    await fc.assert(
      fc.asyncProperty(steps, async (drawn) => {
        const history = monthly(drawn.flatMap(([price, gap]) => [...Array(gap).fill(null), price]));
        const { points, backTest } = await forecastWithBackTest(history, 18);
        expect(backTest.overall.error).toBeLessThanOrEqual(200);
        for (const { lo95, lo80, value: middle, hi80, hi95 } of points) {
          const figures = [0, lo95, lo80, middle, hi80, hi95];
          expect(figures.every(Number.isFinite)).toBe(true);
          expect(figures).toEqual(figures.toSorted((a, b) => a - b));
        }
      }),
      { seed: 7, numRuns: 25 },
    );
  });

  it('stays above zero where a straight line would not', () => {
    const points = forecastPoints(
      made(36, (index) => 72 - 2 * index),
      18,
    );
    expect(points.every(({ lo95, hi95 }) => lo95 >= 0 && Number.isFinite(hi95))).toBe(true);
  });

  it.skipIf(!existsSync(M3_FILE))('beats Theta on the M3 series, with 80% intervals that hold', async () => {
    expect((await forecastRows()).map(({ holds }) => holds)).toEqual([true, true]);
  });
});

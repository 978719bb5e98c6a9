import { describe, expect, it } from 'vitest';
import type { TimeDimension } from '../../trade/fields.ts';
import { timeSteps } from './time-steps.ts';

/** `?` marks a gap, and `*` a partial step. */
const axisOf = (grain: TimeDimension, covered: string[], partial: string[] = []): string =>
  timeSteps({ covered, partial }, grain, [])
    .map((step) => step.key + (step.covered ? '' : '?') + (step.partial ? '*' : ''))
    .join(' ');

describe('a time axis', () => {
  it('leaves a gap where nothing is published', () => {
    expect(axisOf('month', ['2023-11', '2024-02'])).toBe('2023-11 2023-12? 2024-01? 2024-02');
    expect(axisOf('year', ['2019', '2021'])).toBe('2019 2020? 2021');
  });

  it('marks a step that lacks months, or whose last month stops early', () => {
    const months = ['2024-01', '2024-02', '2024-03', '2024-04'];
    expect(axisOf('quarter', months)).toBe('2024-Q1 2024-Q2*');
    expect(axisOf('month', months, ['2024-04'])).toBe('2024-01 2024-02 2024-03 2024-04*');
    expect(axisOf('year', months)).toBe('2024*');
  });

  it('never spreads yearly records over months', () => {
    expect(axisOf('month', ['2022', '2024-01', '2024-02'])).toBe('2022 2024-01 2024-02');
  });
});

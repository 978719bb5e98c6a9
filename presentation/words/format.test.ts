import { expect, it } from 'vitest';
import { monthsBetween } from '../../contract/trade/periods.ts';
import { formatPeriods } from './format.ts';

it.each([
  [monthsBetween('2024-01', '2024-12'), '2024'],
  [monthsBetween('2024-11', '2025-02'), '2024-11 – 2025-02'],
  [['2024-01', '2024-02', '2024-04'], '2024-01 – 2024-02, 2024-04'],
  [['2022', '2023'], '2022 – 2023'],
  [[], '–'],
])('names %j as %s', (periods, named) => {
  expect(formatPeriods(periods)).toBe(named);
});

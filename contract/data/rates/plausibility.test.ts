import { expect, it } from 'vitest';
import { addMonths } from '../../trade/periods.ts';
import { doubtAbout } from './plausibility.ts';

const series = (currency, from, rates) =>
  rates.map((unitsPerUsd, index) => ({ currency, month: addMonths(from, index), unitsPerUsd }));

it.each([
  ['CNY', [7.17], '2024-01', [0.1395], 'rateInverted'],
  ['EUR', [0.92], '2024-03', [1.085], 'rateInverted'],
  ['JPY', [150], '2024-01', [1.5], 'rateJumps'],
  ['CNY', [], '2024-01', [0.1395], 'rateLooksInverted'],
  ['GBP', [], '2024-01', [1.27], 'rateLooksInverted'],
  ['CNY', [], '2024-01', [7.1, 71.2, 7.2], 'rateJumps'],
  ['CNY', [7.17], '2024-01', [7.1, 7.2], undefined],
  ['CNY', [0.1395], '2024-01', [7.17], undefined],
  ['EUR', [0.98], '2024-02', [1.02], undefined],
  ['EUR', [], '2001-06', [1.17], undefined],
  ['CHF', [], '2024-01', [0.84], undefined],
  ['ARS', [], '2023-11', [353, 808, 818], undefined],
  ['TRY', [30], '2015-01', [2.3], undefined],
])('with %s at %j in January 2024, takes %s %j for %s', (currency, stored, from, loaded, code) => {
  const doubt = doubtAbout(series(currency, from, loaded), series(currency, '2024-01', stored));
  expect(doubt?.message.code).toBe(code);
});

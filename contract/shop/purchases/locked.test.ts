import { expect, it } from 'vitest';
import { periodLabel } from '../orders/items.ts';
import { lockedIn } from './locked.ts';

const of2024 = (freqType, part = 1) => ({ year: 2024, freqType, part });
const MONTHLY = { '2024-01': 3, '2024-02': 1, '2024-05': 2, '2024-11': 4 };

it.each([
  [[], MONTHLY, ['2024']],
  [[of2024('year')], { ...MONTHLY, 2024: 1 }, []],
  [[of2024('quarter')], MONTHLY, ['2024 Q2', '2024 H2']],
  [[of2024('month'), of2024('half', 2)], MONTHLY, ['2024-02', '2024 Q2']],
  [[of2024('quarter')], { '2024-01': 3, 2024: 1 }, ['2024 as a whole']],
  [[of2024('month')], { '2024-Q1': 1, '2024-Q3': 1 }, ['2024 Q1 as a whole', '2024 H2']],
])('locks only what is not held: %#', (held, counts, locked) => {
  const labelOf = (period) => periodLabel(period) + (period.asWhole ? ' as a whole' : '');
  expect(lockedIn(of2024('year'), held, counts).map(labelOf)).toEqual(locked);
});

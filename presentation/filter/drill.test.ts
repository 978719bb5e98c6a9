import { expect, it } from 'vitest';
import { codeOf, drilledTo, levelBelow } from './drill.ts';

it('goes from chapter to tariff line and back, and keeps the rest of the filter', () => {
  let filter = { include: { partner: ['DE'] } };
  for (const [level, code] of [
    ['hs2', '09'],
    ['hs4', '0901'],
    ['hs6', '090111'],
    ['hs', '09011110'],
  ]) {
    expect(levelBelow(codeOf(filter))).toBe(level);
    filter = drilledTo(filter, { level, code });
  }
  expect(filter).toEqual({ include: { partner: ['DE'], hsExact: ['09011110'] } });
  expect(drilledTo(filter)).toEqual({ include: { partner: ['DE'] } });
});

it('stays within a group of codes on the way down, and leaves it on the way up', () => {
  const phones = { include: { hs: ['851712', '851713'] } };
  expect([codeOf(phones), levelBelow(codeOf(phones))]).toEqual(['8517', 'hs6']);
  expect(drilledTo(phones, { level: 'hs6', code: '851713' }).include).toEqual({ ...phones.include, hs6: ['851713'] });
  expect(drilledTo(phones, { level: 'hs2', code: '85' }).include).toEqual({ hs2: ['85'] });
});

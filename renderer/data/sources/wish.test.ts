import { expect, it } from 'vitest';
import { answerAddress, filterOf, wishOf } from './wish.ts';

it("asks for the narrowest codes and the country's own statistics", () => {
  const include = {
    hs2: ['09'],
    hs: ['0901.11.00.10.99', '090', null],
    reporter: ['DE', 'World'],
    year: ['2024', '2022'],
  };
  const wish = wishOf({ include });
  expect(wish).toEqual({
    hs: ['0901110010', '09'],
    reporters: ['DE'],
    flows: ['import'],
    from: '2022-01',
    to: '2024-12',
  });
  expect(wishOf(filterOf(wish))).toEqual(wish);
  expect(wishOf({ include: { partner: ['BR'], flow: ['import'] } })).toMatchObject({
    reporters: ['BR'],
    flows: ['export'],
  });
  expect(wishOf({ include: { origin: ['VN'] } })).toMatchObject({ reporters: ['VN'], flows: ['export'] });
});

it('lands on whole years of one source', () => {
  const selection = {
    source: 'comtrade',
    hs: ['0901'],
    reporters: [],
    flows: ['import'],
    from: '2020-06',
    yearly: true,
  };
  expect(answerAddress(selection, 'UN')).toBe('/my-database/market-finder?flow=import&hs=0901&dataset=UN&from=2020-01');
  expect(answerAddress({ ...selection, reporters: ['TW'] }, 'UN')).toMatch(/reporter=Other.+Asia/);
  expect(wishOf({ include: { reporter: ['Other Asia, nes'] } }).reporters).toEqual(['TW']);
});

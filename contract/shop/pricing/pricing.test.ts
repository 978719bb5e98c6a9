import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { bestCoupons, convert, COUPON_TYPES, couponClash, couponMisfit, priceLines } from './index.ts';

const SEEDED = { seed: 20_240_101, numRuns: 300 };
const CNY = { currency: 'CNY', rate: 1 };
const plain = (cny, productId = 1) => ({ listCny: cny, memberCny: cny, productId });
const coupon = (terms) => ({
  currency: null,
  amount: null,
  threshold: null,
  percent: null,
  productIds: [],
  exclusive: false,
  ...terms,
});
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

const lines = fc.array(
  fc.tuple(fc.nat(1e11), fc.integer({ min: 1, max: 3 })).map(([cny, id]) => plain(cny % 10 ** (1 + (cny % 11)), id)),
  { minLength: 1, maxLength: 8 },
);
const exchanges = fc.integer({ min: 1000, max: 20_000 }).map((units) => ({ currency: 'USD', rate: units / 100_000 }));
const coupons = fc.array(
  fc
    .record({
      type: fc.constantFrom(...COUPON_TYPES),
      amount: fc.integer({ min: 1, max: 100_000 }),
      threshold: fc.nat(50_000),
      percent: fc.integer({ min: 1, max: 100 }),
      productIds: fc.subarray([1, 2, 3]),
      exclusive: fc.boolean(),
    })
    .map(coupon),
  { maxLength: 6 },
);

it('spreads 100.00 over three equal lines as 33.34, 33.33 and 33.33', () => {
  const priced = priceLines([plain(10_000), plain(10_000), plain(10_000)], CNY, [
    coupon({ type: 'directReduction', amount: 10_000 }),
  ]);
  expect(priced.lines.map(({ discount }) => discount)).toEqual([3334, 3333, 3333]);
});

it('converts each line half up, where a float would round down', () => {
  expect([convert(1005, 0.1), convert(100, 0.145), convert(100, 0.1449)]).toEqual([101, 15, 14]);
});

it('takes the percentage last, whatever the order of the coupons', () => {
  const [tenth, twenty] = [
    coupon({ type: 'discount', percent: 10 }),
    coupon({ type: 'fullReduction', amount: 2000, threshold: 10_000 }),
  ];
  expect(priceLines([plain(10_000)], CNY, [tenth, twenty]).total).toBe(7200);
  expect(couponMisfit({ ...twenty, productIds: [1] }, [plain(9999), plain(5000, 2)], CNY)).toBe('couponBelowThreshold');
});

it('gives lines that sum to the total, none negative, and touches only those that a coupon names', async () => {
  await fc.assert(
    fc.property(lines, exchanges, coupons, (some, exchange, applied) => {
      const priced = priceLines(some, exchange, applied);
      expect(sum(priced.lines.map(({ payable }) => payable))).toBe(priced.total);
      expect(priced.subtotal - priced.discount).toBe(priced.total);
      priced.lines.forEach(({ amount, payable }, index) => {
        expect(Number.isSafeInteger(payable) && payable >= 0 && payable <= amount).toBe(true);
        const isNamed = applied.some(
          ({ productIds }) => productIds.length === 0 || productIds.includes(some[index].productId),
        );
        if (!isNamed) expect(payable).toBe(amount);
      });
    }),
    SEEDED,
  );
});

it('suggests a choice of coupons that no other allowed choice beats', async () => {
  await fc.assert(
    fc.property(lines, exchanges, coupons, (some, exchange, held) => {
      const isAllowed = (choice) => !couponClash(choice) && choice.every((one) => !couponMisfit(one, some, exchange));
      const everyChoice = held.reduce(
        (choices, one) => [...choices, ...choices.map((choice) => [...choice, one])],
        [[]],
      );
      const best = bestCoupons(some, exchange, held);
      expect(isAllowed(best)).toBe(true);
      expect(priceLines(some, exchange, best).total).toBe(
        Math.min(...everyChoice.filter(isAllowed).map((choice) => priceLines(some, exchange, choice).total)),
      );
    }),
    SEEDED,
  );
});

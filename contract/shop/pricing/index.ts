import type { MessageCode } from '../../catalogue.ts';
import type { Currency } from '../../core/money.ts';

// Every amount is a whole number of minor units. Products of two are taken in BigInt, so nothing is ever rounded twice.

/** In the order in which they are applied. */
export const COUPON_TYPES = ['fullReduction', 'directReduction', 'discount'] as const;
export type CouponType = (typeof COUPON_TYPES)[number];

const RATE_SCALE = 100_000_000;

export interface CouponTerms {
  type: CouponType;
  /** Of `amount` and `threshold`. A discount without one works in any currency. */
  currency: Currency | null;
  amount: number | null;
  threshold: number | null;
  percent: number | null;
  /** Empty for a coupon that applies to everything. */
  productIds: number[];
  exclusive: boolean;
}

export interface LineToPrice {
  /** For all of its copies, in CNY. */
  listCny: number;
  /** At the buyer's price, after the credit. */
  memberCny: number;
  /** Taken off for the records and days that are paid for already. */
  creditCny?: number;
  productId: number | null;
}

export interface PricedLine {
  listAmount: number;
  credit: number;
  /** At the buyer's price, before coupons. */
  amount: number;
  discount: number;
  payable: number;
}

export interface Totals {
  listTotal: number;
  credit: number;
  subtotal: number;
  discount: number;
  total: number;
}

/** `rate` is the currency's units to one yuan. */
export interface Exchange {
  currency: Currency;
  rate: number;
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

function timesRatio(amount: number, numerator: number, denominator: number): number {
  return Number((2n * BigInt(amount) * BigInt(numerator) + BigInt(denominator)) / (2n * BigInt(denominator)));
}

/** Half up. */
export const convert = (cny: number, rate: number): number =>
  timesRatio(cny, Math.round(rate * RATE_SCALE), RATE_SCALE);

/** Splits an amount in proportion to the weights, by largest remainder. On a tie the earlier gets the extra unit. */
export function spread(amount: number, weights: number[]): number[] {
  const whole = BigInt(sum(weights));
  if (whole === 0n) return weights.map(() => 0);
  const exact = weights.map((weight) => BigInt(amount) * BigInt(weight));
  const shares = exact.map((value) => Number(value / whole));
  const byRemainder = exact
    .map((value, index) => ({ index, rest: value % whole }))
    .sort((a, b) => Number(b.rest - a.rest));
  const raised = new Set(byRemainder.slice(0, amount - sum(shares)).map(({ index }) => index));
  return shares.map((share, index) => share + Number(raised.has(index)));
}

const appliesTo = ({ productIds }: CouponTerms, { productId }: LineToPrice): boolean =>
  productIds.length === 0 || (productId !== null && productIds.includes(productId));

/** Why a coupon does nothing for these lines. The threshold is met before any coupon is taken off. */
export function couponMisfit(
  coupon: CouponTerms,
  lines: LineToPrice[],
  { currency, rate }: Exchange,
): MessageCode | undefined {
  if ((coupon.currency ?? currency) !== currency) return 'couponCurrency';
  const applicable = lines.filter((line) => appliesTo(coupon, line));
  if (applicable.length === 0) return 'couponNoProduct';
  return sum(applicable.map(({ memberCny }) => convert(memberCny, rate))) < (coupon.threshold ?? 0)
    ? 'couponBelowThreshold'
    : undefined;
}

export function couponClash(coupons: CouponTerms[]): MessageCode | undefined {
  if (coupons.length > 1 && coupons.some(({ exclusive }) => exclusive)) return 'couponExclusive';
  return new Set(coupons.map(({ type }) => type)).size < coupons.length ? 'couponsOfOneType' : undefined;
}

/** The one function behind cart, confirmation and order. Its coupons have passed `couponMisfit` and `couponClash`. */
export function priceLines(
  lines: LineToPrice[],
  { rate }: Exchange,
  coupons: CouponTerms[] = [],
): Totals & { lines: PricedLine[] } {
  const amounts = lines.map(({ memberCny }) => convert(memberCny, rate));
  let left = amounts;
  for (const coupon of coupons.toSorted((a, b) => COUPON_TYPES.indexOf(a.type) - COUPON_TYPES.indexOf(b.type))) {
    const open = lines.map((line, index) => (appliesTo(coupon, line) ? (left[index] ?? 0) : 0));
    const off = coupon.type === 'discount' ? timesRatio(sum(open), coupon.percent ?? 0, 100) : (coupon.amount ?? 0);
    const shares = spread(Math.min(off, sum(open)), open);
    left = left.map((amount, index) => amount - (shares[index] ?? 0));
  }
  const priced = lines.map(({ listCny, memberCny, creditCny = 0 }, index) => {
    const [amount = 0, payable = 0] = [amounts[index], left[index]];
    const credit = convert(memberCny + creditCny, rate) - amount;
    return { listAmount: convert(listCny, rate), credit, amount, discount: amount - payable, payable };
  });
  return {
    lines: priced,
    listTotal: sum(priced.map(({ listAmount }) => listAmount)),
    credit: sum(priced.map(({ credit }) => credit)),
    subtotal: sum(amounts),
    discount: sum(amounts) - sum(left),
    total: sum(left),
  };
}

/** Keeps the search small for someone who holds hundreds of coupons. */
const TRIED_PER_TYPE = 12;

/** The choice that costs least, and of those the one that spends the fewest coupons. */
export function bestCoupons<Coupon extends CouponTerms>(
  lines: LineToPrice[],
  exchange: Exchange,
  held: Coupon[],
): Coupon[] {
  const costOf = (choice: Coupon[]): number => priceLines(lines, exchange, choice).total;
  const fitting = held.filter((coupon) => !couponMisfit(coupon, lines, exchange));
  const ranked = fitting
    .map((coupon) => ({ coupon, cost: costOf([coupon]) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ coupon }) => coupon);
  const combined = COUPON_TYPES.reduce<Coupon[][]>(
    (choices, type) => {
      const options = ranked.filter((coupon) => coupon.type === type && !coupon.exclusive).slice(0, TRIED_PER_TYPE);
      return choices.flatMap((choice) => [choice, ...options.map((coupon) => [...choice, coupon])]);
    },
    [[]],
  );
  const choices = [...combined, ...ranked.filter(({ exclusive }) => exclusive).map((coupon) => [coupon])];
  const costed = choices.map((choice) => ({ choice, cost: costOf(choice) }));
  return costed.sort((a, b) => a.cost - b.cost || a.choice.length - b.choice.length)[0]?.choice ?? [];
}

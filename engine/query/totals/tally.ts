import { byPeriod } from '../../../contract/trade/periods.ts';
import type { Figures, PriceBasis } from '../../../contract/trade/query.ts';

/** An exact sum in millionths, or `null` where no record had the amount. */
export type Millionths = bigint | null;

/** The sums of records that share a unit, an unconverted currency and a date precision. */
export interface Cell {
  records: number;
  value: Millionths;
  positiveValue: Millionths;
  weight: Millionths;
  pricedValue: Millionths;
  pricedAmount: Millionths;
  /** The value of the records that have a weight, and of those that have a quantity. It is in `currency`, if any. */
  weighed: Millionths;
  counted: Millionths;
  unit: string | null;
  quantity: Millionths;
  currency: string | null;
  unconverted: Millionths;
  firstSeen: string | null;
  lastSeen: string | null;
}

/** Either way it is rounded once, and correctly. Text is slower, and takes a sum of any size. */
function toNumber(sum: bigint, scale = 6): number {
  const whole = Number(sum);
  return Number.isSafeInteger(whole) ? whole / (scale === 6 ? 1e6 : 10 ** scale) : Number(`${sum}e-${scale}`);
}
const toAmount = (sum: Millionths, scale?: number): number | null => (sum === null ? null : toNumber(sum, scale));

const plus = (sum: Millionths, amount: Millionths): Millionths =>
  amount === null ? sum : sum === null ? amount : sum + amount;

/** Sums by unit or by currency, of which there is mostly one. */
function sumsBy(cells: readonly Cell[], keyOf: 'unit' | 'currency', amountOf: 'quantity' | 'unconverted') {
  const sums: { key: string; sum: bigint }[] = [];
  for (const cell of cells) {
    const key = cell[keyOf];
    const amount = cell[amountOf];
    if (key === null || amount === null) continue;
    const known = sums.find((own) => own.key === key);
    if (known) known.sum += amount;
    else sums.push({ key, sum: amount });
  }
  const [only] = sums;
  if (!only) return {};
  if (sums.length === 1) return { [only.key]: toNumber(only.sum) };
  return Object.fromEntries(sums.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ key, sum }) => [key, toNumber(sum)]));
}

const shareOf = (part: Millionths, whole: number): number | null =>
  whole > 0 ? Math.min(1, (toAmount(part) ?? 0) / whole) : null;

/** Adds cells without rounding, so that groups, "Others" and the total agree to the last digit. */
export function figuresOf(cells: readonly Cell[], basis: PriceBasis): Figures {
  // Where no amount has a rate, the declared ones stand in for the dollar value.
  const hasValue = cells.some((cell) => cell.positiveValue !== null);
  let value: Millionths = null;
  let positive: Millionths = null;
  let weight: Millionths = null;
  let pricedValue: Millionths = null;
  let priced: Millionths = null;
  let weighed: Millionths = null;
  let counted: Millionths = null;
  let declared: Millionths = null;
  let records = 0;
  let firstSeen: string | null = null;
  let lastSeen: string | null = null;
  for (const cell of cells) {
    records += cell.records;
    value = plus(value, cell.value);
    positive = plus(positive, cell.positiveValue);
    weight = plus(weight, cell.weight);
    pricedValue = plus(pricedValue, cell.pricedValue);
    priced = plus(priced, cell.pricedAmount);
    declared = plus(declared, cell.unconverted);
    if (!hasValue || cell.currency === null) {
      weighed = plus(weighed, cell.weighed);
      counted = plus(counted, cell.counted);
    }
    if (cell.firstSeen !== null && (firstSeen === null || byPeriod(cell.firstSeen, firstSeen) < 0))
      firstSeen = cell.firstSeen;
    if (cell.lastSeen !== null && (lastSeen === null || byPeriod(cell.lastSeen, lastSeen) > 0))
      lastSeen = cell.lastSeen;
  }

  const pricedValueUsd = toAmount(pricedValue);
  const pricedAmount = toAmount(priced, basis === 't' ? 9 : 6);
  const positiveValue = toAmount(positive);
  const whole = positiveValue ?? toAmount(declared) ?? 0;
  return {
    records,
    valueUsd: toAmount(value),
    weightKg: toAmount(weight),
    price: pricedValueUsd !== null && pricedAmount !== null ? pricedValueUsd / pricedAmount : null,
    // Refunds and corrections are negative, and would push a share of the net value past 1.
    priceCoverage: positiveValue === null ? null : (pricedValueUsd ?? 0) / positiveValue,
    weightCoverage: shareOf(weighed, whole),
    quantityCoverage: shareOf(counted, whole),
    pricedValueUsd,
    pricedAmount,
    quantity: sumsBy(cells, 'unit', 'quantity'),
    unconverted: declared === null ? {} : sumsBy(cells, 'currency', 'unconverted'),
    firstSeen,
    lastSeen,
  };
}

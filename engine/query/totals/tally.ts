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

const SUMS = ['value', 'positiveValue', 'weight', 'pricedValue', 'pricedAmount'] as const;

/** Either way it is rounded once, and correctly. Text is slower, and takes a sum of any size. */
function toNumber(sum: bigint, scale = 6): number {
  const whole = Number(sum);
  return Number.isSafeInteger(whole) ? whole / 10 ** scale : Number(`${sum}e-${scale}`);
}
const toAmount = (sum: Millionths, scale?: number): number | null => (sum === null ? null : toNumber(sum, scale));

function addTo(sums: Map<string, bigint>, key: string | null, amount: Millionths): void {
  if (key !== null && amount !== null) sums.set(key, (sums.get(key) ?? 0n) + amount);
}

function toRecord(sums: Map<string, bigint>): Record<string, number> {
  const sorted = [...sums].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(sorted.map(([key, sum]) => [key, toNumber(sum)]));
}

/** Of the dollar value. Where no amount has a rate, the declared ones stand in for it. */
function shareOfValue(cells: readonly Cell[], part: 'weighed' | 'counted', positiveValue: Millionths): number | null {
  let [own, declared] = [0n, 0n];
  for (const cell of cells) {
    if (positiveValue === null || cell.currency === null) own += cell[part] ?? 0n;
    declared += cell.unconverted ?? 0n;
  }
  const whole = positiveValue ?? declared;
  return whole > 0n ? Math.min(1, toNumber(own) / toNumber(whole)) : null;
}

/** Adds cells without rounding, so that groups, "Others" and the total agree to the last digit. */
export function figuresOf(cells: readonly Cell[], basis: PriceBasis): Figures {
  const sums: Record<(typeof SUMS)[number], Millionths> = {
    value: null,
    positiveValue: null,
    weight: null,
    pricedValue: null,
    pricedAmount: null,
  };
  const [quantity, unconverted] = [new Map<string, bigint>(), new Map<string, bigint>()];
  let records = 0;
  let firstSeen: string | null = null;
  let lastSeen: string | null = null;
  for (const cell of cells) {
    records += cell.records;
    for (const name of SUMS) if (cell[name] !== null) sums[name] = (sums[name] ?? 0n) + cell[name];
    addTo(quantity, cell.unit, cell.quantity);
    addTo(unconverted, cell.currency, cell.unconverted);
    if (cell.firstSeen !== null && (firstSeen === null || byPeriod(cell.firstSeen, firstSeen) < 0))
      firstSeen = cell.firstSeen;
    if (cell.lastSeen !== null && (lastSeen === null || byPeriod(cell.lastSeen, lastSeen) > 0))
      lastSeen = cell.lastSeen;
  }

  const pricedValueUsd = toAmount(sums.pricedValue);
  const pricedAmount = toAmount(sums.pricedAmount, basis === 't' ? 9 : 6);
  const positiveValue = toAmount(sums.positiveValue);
  return {
    records,
    valueUsd: toAmount(sums.value),
    weightKg: toAmount(sums.weight),
    price: pricedValueUsd !== null && pricedAmount !== null ? pricedValueUsd / pricedAmount : null,
    // Refunds and corrections are negative, and would push a share of the net value past 1.
    priceCoverage: positiveValue === null ? null : (pricedValueUsd ?? 0) / positiveValue,
    weightCoverage: shareOfValue(cells, 'weighed', sums.positiveValue),
    quantityCoverage: shareOfValue(cells, 'counted', sums.positiveValue),
    pricedValueUsd,
    pricedAmount,
    quantity: toRecord(quantity),
    unconverted: toRecord(unconverted),
    firstSeen,
    lastSeen,
  };
}

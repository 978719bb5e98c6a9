import { isFieldRef, type FieldRef } from './field-refs.ts';
import type { Change, Figures } from './query.ts';

/** A price, weight or quantity that covers less of the value than this is marked, and left out of growth. */
export const MIN_COVERAGE = 0.5;

export type Amount = 'valueUsd' | 'weightKg' | 'quantity' | 'records';

export type Coverages = Pick<Figures, 'priceCoverage' | 'weightCoverage' | 'quantityCoverage' | 'measures'>;

/** The share of the value that a figure rests on. `null` for one that rests on all records, or where there is no value. */
export function coverageOfFigure(figures: Coverages, measure: string): number | null {
  if (isFieldRef(measure)) return figures.measures?.[measure]?.coverage ?? null;
  if (measure === 'price') return figures.priceCoverage;
  if (measure === 'weightKg') return figures.weightCoverage;
  return measure === 'quantity' ? figures.quantityCoverage : null;
}

export const coversTooLittle = (figures: Coverages, measure: string): boolean =>
  (coverageOfFigure(figures, measure) ?? 1) < MIN_COVERAGE;

export function hasReliablePrice(figures: Figures): boolean {
  return figures.price !== null && !coversTooLittle(figures, 'price');
}

/** The quantity, where all of it is in one unit: different units are never added. */
export function soleQuantity(figures: Figures): { unit: string; quantity: number } | null {
  const [first, ...rest] = Object.entries(figures.quantity);
  return first && rest.length === 0 ? { unit: first[0], quantity: first[1] } : null;
}

/** What a selection is ranked and shared out by: value, else weight, else quantity, else the count of records. */
export function rankingAmount(total: Figures): Amount {
  if (total.valueUsd !== null) return 'valueUsd';
  if (total.weightKg !== null) return 'weightKg';
  return soleQuantity(total) ? 'quantity' : 'records';
}

export function amountOf(figures: Figures, amount: Amount): number | null {
  return amount === 'quantity' ? (soleQuantity(figures)?.quantity ?? null) : figures[amount];
}

export function shareOf(part: Figures, total: Figures, amount: Amount = rankingAmount(total)): number | null {
  const [own, whole] = [amountOf(part, amount), amountOf(total, amount)];
  return own === null || !whole ? null : own / whole;
}

/** A ratio (0.1 is +10%), `new` from a base of zero, or `null` where it cannot be told. */
export type Growth = number | 'new' | null;

export type Compared = Amount | 'price' | FieldRef;

/** A figure of covered periods that can be set against another's. Having no records in them is a true zero. */
export function comparableAmount(figures: Figures, measure: Compared): number | null {
  if (coversTooLittle(figures, measure)) return null;
  if (isFieldRef(measure)) return figures.measures?.[measure]?.value ?? null;
  if (measure === 'price') return figures.price;
  return figures.records === 0 ? 0 : amountOf(figures, measure);
}

/** Two figures that can be set against each other, the later first. */
export function comparablePair(later: Figures, earlier: Figures, measure: Compared): [number, number] | undefined {
  const [now, before] = [comparableAmount(later, measure), comparableAmount(earlier, measure)];
  if (now === null || before === null) return undefined;
  const isOtherUnit =
    measure === 'quantity' && now && before && soleQuantity(later)?.unit !== soleQuantity(earlier)?.unit;
  return isOtherUnit ? undefined : [now, before];
}

export function growth(change: Change | undefined, measure: Compared): Growth {
  const pair = change && !change.isUnlike && comparablePair(change.current, change.previous, measure);
  if (!pair) return null;
  const [now, before] = pair;
  if (before === 0) return now === 0 ? null : 'new';
  return (now - before) / Math.abs(before);
}

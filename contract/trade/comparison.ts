import { comparableAmount, comparablePair, growth, type Compared, type Growth } from './figures.ts';
import type { Change } from './query.ts';
import type { Locale } from '../core/messages.ts';
import { fill, TEXTS } from '../texts/index.ts';

/** What can be told of a figure beside the same months a year before, in the order of a table's columns. */
export const COMPARISONS = [
  'previous',
  'difference',
  'change',
  'sharePoints',
  'contribution',
  'rank',
  'rankMove',
  'yearly',
] as const;
export type Comparison = (typeof COMPARISONS)[number];

export const comparisonLabel = (kind: Comparison, years: number | undefined, locale: Locale): string =>
  (kind === 'yearly' ? fill(TEXTS.trade.yearly, { years: years ?? '' }) : TEXTS.trade.forms[kind])[locale];

export interface Comparing {
  measure: Compared;
  /** Of the total that shares are taken of. */
  whole: Change | undefined;
  /** How many years before `Change.earlier` lies. */
  yearsBack?: number;
}

const pairOf = (change: Change | undefined, measure: Compared): [number, number] | undefined =>
  change && !change.isUnlike ? comparablePair(change.current, change.previous, measure) : undefined;

/**
 * `change` and `yearly` are ratios: 0.1 is +10%. `sharePoints` and `contribution` are in percentage points, and the
 * contributions of all rows add up to the growth of their total. A `rankMove` above zero is a rise.
 */
export function compare(
  kind: Comparison,
  change: Change | undefined,
  { measure, whole, yearsBack }: Comparing,
): Growth {
  if (!change) return null;
  if (kind === 'previous') return comparableAmount(change.previous, measure);
  if (kind === 'rank') return change.ranks?.current ?? null;
  if (change.isUnlike) return null;
  if (kind === 'change') return growth(change, measure);
  if (kind === 'rankMove') {
    const { current = null, previous = null } = change.ranks ?? {};
    return current === null ? null : previous === null ? 'new' : previous - current;
  }
  if (kind === 'yearly') {
    const [now = -1, then = 0] = (change.earlier && comparablePair(change.current, change.earlier, measure)) ?? [];
    return yearsBack && now >= 0 && then > 0 ? (now / then) ** (1 / yearsBack) - 1 : null;
  }
  const [own, all] = [pairOf(change, measure), pairOf(whole, measure)];
  if (!own) return null;
  if (kind === 'difference') return own[0] - own[1];
  if (!all?.[1]) return null;
  if (kind === 'contribution') return (100 * (own[0] - own[1])) / Math.abs(all[1]);
  return all[0] ? 100 * (own[0] / all[0] - own[1] / all[1]) : null;
}

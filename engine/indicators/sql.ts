import type { Scope } from '../../contract/analysis/indicators/index.ts';
import type { Dimension } from '../../contract/trade/fields.ts';
import type { Amount } from '../../contract/trade/figures.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { nameKindOf, pricedRecords, pricedSums, visibleKey, type Need, type Reader } from '../query/index.ts';

/** Over the columns of `recordsOf`. */
export const IS_PRICED = '(money > 0 AND per > 0)';

export const AMOUNTS: Record<Amount, string> = {
  valueUsd: 'money',
  weightKg: 'weight_kg',
  quantity: 'quantity',
  records: '1',
};

/** The held records of a filter, with `money` and `per` in the scope's units. */
export function recordsOf(reader: Reader, { priceBasis, currency }: Scope, filter: Filter): string {
  return pricedRecords(reader, { filters: [filter], priceBasis, currency });
}

/** The same as rows to add up, with the columns behind `needs`. */
export function sumsOf(reader: Reader, { priceBasis, currency }: Scope, filter: Filter, needs: Need[]): string {
  return pricedSums(reader, { filters: [filter], priceBasis, currency }, needs);
}

/** Added exactly, and then rounded once. */
export const sumOf = (amount: string, condition = 'true'): string =>
  `(sum(${amount}) FILTER (WHERE ${condition}))::DOUBLE`;

/** A sum of `per` in the price's own unit. `per` is in kilograms also for a price per tonne. */
export const pricedAmount = ({ priceBasis }: Scope, condition: string): string =>
  `(${sumOf('per', condition)} / ${priceBasis === 't' ? 1000 : 1})`;

/** `key` must name its table, since a name is looked up in one that has a `key` too. */
export function shownKey(reader: Reader, field: Dimension, key: string): string {
  return visibleKey(field, key, nameKindOf(field) ? reader.lookup('names') : '');
}

import type { Scope } from '../../contract/analysis/indicators/index.ts';
import type { Amount } from '../../contract/trade/figures.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { pricedRecords, pricedSums, type Reader } from '../query/index.ts';
import { sql, TRUE, type Sql } from '../sql/index.ts';

/** Over the columns of `recordsOf`. */
export const IS_PRICED = sql`(money > 0 AND per > 0)`;
export const MONEY = sql`money`;

export const AMOUNTS: Record<Amount, Sql> = {
  valueUsd: MONEY,
  weightKg: sql`weight_kg`,
  quantity: sql`quantity`,
  records: sql`1`,
};

/** The held records of a filter, with `money` and `per` in the scope's units. */
export function recordsOf(reader: Reader, { priceBasis, currency }: Scope, filter: Filter): Sql {
  return pricedRecords(reader, { filters: [filter], priceBasis, currency });
}

/** The same as rows to add up, with the columns that `reads` need. */
export function sumsOf(reader: Reader, { priceBasis, currency }: Scope, filter: Filter, reads: Sql[]): Sql {
  return pricedSums(reader, { filters: [filter], priceBasis, currency }, reads);
}

/** Added exactly, and then rounded once. */
export const sumOf = (amount: Sql, condition = TRUE): Sql => sql`(sum(${amount}) FILTER (WHERE ${condition}))::DOUBLE`;

/** A sum of `per` in the price's own unit. `per` is in kilograms also for a price per tonne. */
export const pricedAmount = ({ priceBasis }: Scope, condition: Sql): Sql =>
  sql`(${sumOf(sql`per`, condition)} / ${priceBasis === 't' ? 1000 : 1})`;

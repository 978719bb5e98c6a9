import type { Scope } from '../../contract/analysis/indicators/index.ts';
import type { LikeGoods } from '../../contract/trade/like-goods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { groupingKey, likeGoodsKey, type Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { IS_PRICED, recordsOf } from './sql.ts';

/**
 * A FROM item with a row for each party, month and kind of like goods that anyone else has a price for too: `party`,
 * `month`, the party's `paid` and `amount`, everyone else's, and `at_market`, its amount at their price. `party` is an
 * expression over the records, and `more` adds aggregates of the party's records.
 */
export function comparedGroups(reader: Reader, scope: Scope & { like: LikeGoods }, party: Sql, more: Sql[] = []): Sql {
  const perUnit = scope.priceBasis === 't' ? 1000 : 1;
  const cells = sql`SELECT ${party} AS party, ${groupingKey('month')} AS month, ${likeGoodsKey(scope.like)} AS kind,
      ${[sql`sum(money) AS cell_money, sum(per) AS cell_per`, ...more]}
    FROM ${recordsOf(reader, scope, scope.filter)} WHERE ${IS_PRICED} GROUP BY 1, 2, 3`;
  return sql`(SELECT *, amount * others_paid / others_amount AS at_market FROM (
    SELECT *, cell_money::DOUBLE AS paid, cell_per::DOUBLE / ${perUnit} AS amount,
      (sum(cell_money) OVER alike - cell_money)::DOUBLE AS others_paid,
      (sum(cell_per) OVER alike - cell_per)::DOUBLE / ${perUnit} AS others_amount
    FROM (${cells}) WINDOW alike AS (PARTITION BY month, kind)) WHERE others_amount > 0)`;
}

export type Goods = Record<'reporter' | 'flow' | 'partner' | 'hs' | 'description' | 'product', string | null>;

/** An aggregate that gives one record's `Goods`. */
export const SAMPLE_GOODS = sql`min({reporter: reporter, flow: flow, partner: partner, hs: hs, description: description, product: product})`;

/** The conditions that select the like goods of one record. */
export function likeValues(like: LikeGoods, goods: Goods): NonNullable<Filter['include']> {
  const digits = like === 'hs6' ? 6 : like === 'hs4' ? 4 : undefined;
  const code = /^\d/.test(goods.hs ?? '') ? (goods.hs?.slice(0, digits) ?? null) : goods.hs;
  const hs = { [digits ? like : 'hsExact']: [code] };
  const [description, product] = [{ description: [goods.description] }, { product: [goods.product] }];
  const steps =
    like === 'product'
      ? [product, hs, description]
      : like === 'description'
        ? [{ ...hs, ...description }, product]
        : [hs, description, product];
  const stated = steps.findIndex((step) => Object.values(step).some(([value]) => value !== null));
  const shared = {
    reporter: [goods.reporter],
    flow: [goods.flow],
    ...(like === 'partner' && { partner: [goods.partner] }),
  };
  return steps.slice(0, stated < 0 ? undefined : stated + 1).reduce((all, step) => ({ ...all, ...step }), shared);
}

import { UNKNOWN_UNIT } from '../../../contract/trade/fields.ts';
import { DEFAULT_LIKE_GOODS } from '../../../contract/trade/like-goods.ts';
import type { OutlierRule, PriceBasis } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { likeGoodsKey } from './like-goods.ts';
import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import { addedColumn } from './added.ts';

const MIN_RECORDS = 20;
const FENCE_IN_IQR = 3;
/** Equal prices differ by about this much once they have been divided and their logarithm taken. */
const ROUNDING = 1e-12;

/** The amount that a price divides a record's value by, in kilograms, the declared unit, or what a field counts. */
export function perSql(basis: PriceBasis): Sql {
  if (isFieldRef(basis)) return sql`try_cast(${addedColumn(basis, 'value')} AS DECIMAL(28, 6))`;
  if (!basis.startsWith('unit:')) return sql`weight_kg`;
  return sql`CASE WHEN coalesce(unit, ${sql.literal(UNKNOWN_UNIT)}) = ${sql.text(basis.slice('unit:'.length))} THEN quantity END`;
}

/** The records that have a price, with it and their group. A value that has no rate is judged within its currency. */
export function withJudgedPrice(records: Sql, rule: OutlierRule): Sql {
  const { like = DEFAULT_LIKE_GOODS, priceBasis = 'kg' } = rule;
  return sql`(SELECT id, price_currency, ln(price) AS log_price, price,
      hash(${likeGoodsKey(like)}, year(date), price_currency) AS like_group
    FROM (SELECT *, coalesce(usd, value)::DOUBLE / per::DOUBLE * ${priceBasis === 't' ? 1000 : 1} AS price,
        CASE WHEN usd IS NULL THEN coalesce(currency, 'XXX') ELSE 'USD' END AS price_currency
      FROM (SELECT *, ${perSql(priceBasis)} AS per FROM ${records})
      WHERE coalesce(usd, value) > 0 AND per > 0))`;
}

/** For each group that can be judged: its median, and the logarithms beyond which a price is an outlier. */
export function fencesSql(priced: Sql): Sql {
  return sql`SELECT like_group, exp(q[2]) AS median,
      q[1] - ${FENCE_IN_IQR} * (q[3] - q[1]) AS log_low, q[3] + ${FENCE_IN_IQR} * (q[3] - q[1]) AS log_high
    FROM (SELECT like_group, quantile_cont(log_price, [0.25, 0.5, 0.75]) AS q FROM ${priced}
      GROUP BY like_group HAVING count(*) >= ${MIN_RECORDS})
    WHERE q[3] - q[1] > ${ROUNDING}`;
}

export function outliersSql(priced: Sql, fences: Sql): Sql {
  return sql`SELECT id, price, price_currency, median, exp(log_low) AS low, exp(log_high) AS high
    FROM ${priced} JOIN ${fences} USING (like_group)
    WHERE log_price < log_low - ${ROUNDING} OR log_price > log_high + ${ROUNDING}`;
}

import { FIELDS_WITH_RESTS, isOneOf, WORLD } from '../../../contract/trade/fields.ts';
import type { Grouping } from '../../../contract/trade/field-refs.ts';
import { allOf, sql, type Sql } from '../../sql/index.ts';
import { isRestSql } from '../fields/dimensions.ts';

/**
 * The groups of either year, with their ranks and their `difference`, by the amount that the selection is ranked by. What
 * is no single party, such as "Not stated", has no rank. It reads the table `cells`, whose third mark is the year before.
 */
export function withYearBeforeSql(current: Sql, by: Grouping[]): Sql {
  const keys = by.map((_, index) => sql`key${index}`);
  // In decimals, so that equal amounts tie however they are split into cells.
  const sizeOf = (marks: Sql): Sql => sql`sum(CASE WHEN ${marks} THEN CASE WHEN has_values THEN value_sum
    WHEN has_weights THEN weight_sum WHEN has_one_unit THEN quantity_sum ELSE records::BIGINT END END)`;
  const isParty = allOf(
    by.map((field, index) =>
      isOneOf(FIELDS_WITH_RESTS, field)
        ? sql`coalesce(key${index} <> ${sql.literal(WORLD)} AND NOT ${isRestSql(sql`key${index}`)}, false)`
        : sql`key${index} IS NOT NULL`,
    ),
  );
  const rankOf = (size: 'size' | 'size_before'): Sql =>
    sql`CASE WHEN ${isParty} AND ${size} IS NOT NULL THEN rank() OVER (PARTITION BY ${isParty} ORDER BY ${size} DESC NULLS LAST) END::INTEGER`;
  return sql`SELECT current.* EXCLUDE (${keys}), sizes.* FROM (
      SELECT *, coalesce(size, 0) - coalesce(size_before, 0) AS difference, ${rankOf('size')} AS rank_now, ${rankOf('size_before')} AS rank_before
      FROM (SELECT ${keys}, ${sizeOf(sql`marks & 1 > 0`)} AS size, ${sizeOf(sql`marks & 4 > 0`)} AS size_before
        FROM cells, (SELECT count(value_sum) > 0 AS has_values, count(weight_sum) > 0 AS has_weights,
          min(cell_unit) = max(cell_unit) AS has_one_unit FROM cells WHERE marks & 5 > 0)
        WHERE marks & 5 > 0 GROUP BY ALL)) AS sizes
    LEFT JOIN (${current}) AS current ON ${sql.join(
      keys.map((key) => sql`sizes.${key} IS NOT DISTINCT FROM current.${key}`),
      ' AND ',
    )}`;
}

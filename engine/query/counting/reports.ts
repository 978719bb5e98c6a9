import { WORLD } from '../../../contract/trade/fields.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { MONTHS, timeCodeSql } from '../../store/index.ts';
import { areaAtEndSql, fieldSql, IS_SHIPMENT, isRestSql } from '../fields/dimensions.ts';

/*
 * A report is all that one dataset says of one reporter, flow, partner, kind of goods and period. Reports give way to
 * each other whole, so that no value is ever split.
 */

/** Statistics that name so many partners are taken to list them all, so that any other is a zero. */
export const PARTNERS_OF_A_WHOLE_LIST = 5;

/** Empty for all goods. A name cannot be taken for the start of a code. */
const GOODS = sql`coalesce(hs, '~' || lower(product), '')`;

const KEY_PARTS = [
  sql`dataset`,
  sql`flow`,
  sql`coalesce(reporter, '')`,
  sql`coalesce(partner, '')`,
  GOODS,
  sql`(${timeCodeSql('month')})::VARCHAR`,
  sql`(CASE WHEN ${IS_SHIPMENT} THEN 'shipment' ELSE '' END)`,
];

/** Over `heldRecords`: the key of a record's report. */
export const REPORT_KEY = sql`(${sql.join(KEY_PARTS, ` || '\u001f' || `)})`;

export interface Marks {
  /** Of the reporters, partners and flows that the request asks for. */
  isAskedSide: Sql;
  /** Of its origins and destinations. */
  isAskedEnd: Sql;
  isOfficial: Sql;
}

/**
 * A row for each report and calendar year that it touches, in which `months` has a bit for each of its months. A
 * strand is the reports of one dataset, reporter, flow and HS heading.
 */
export function reportsSql(records: Sql, { isAskedSide, isAskedEnd, isOfficial }: Marks): Sql {
  const strand = sql`dataset, reporter, flow, is_shipment, heading`;
  return sql`WITH grouped AS (
      SELECT ${REPORT_KEY} AS report, dataset, flow, reporter, partner,
        ${areaAtEndSql(fieldSql('origin'))} AS origin, ${areaAtEndSql(fieldSql('destination'))} AS destination,
        ${GOODS} AS code, year(date) AS first_year, month(date) AS first_month,
        ${MONTHS} AS span, ${IS_SHIPMENT} AS is_shipment, bool_or(${isOfficial}) AS is_official,
        bool_or(coalesce(${isAskedSide}, false)) AS is_asked_side, bool_or(coalesce(${isAskedEnd}, false)) AS is_asked_end,
        bool_and(usd IS NOT NULL) AS is_valued
      FROM ${records} GROUP BY ALL),
    yearly AS (
      SELECT *, (((1 << span) - 1) << (first_month - 1) >> (12 * (year - first_year))) & 4095 AS months,
        CASE WHEN starts_with(code, '~') THEN code ELSE left(code, 6) END AS goods,
        CASE WHEN starts_with(code, '~') THEN code ELSE left(code, 4) END AS heading,
        CASE WHEN starts_with(code, '~') THEN 6 ELSE least(length(code), 6) END AS digits,
        NOT is_shipment AND coalesce(partner = ${sql.literal(WORLD)} OR ${isRestSql(sql`partner`)}, true) AS is_total
      FROM (SELECT *, unnest(range(first_year, first_year + (first_month + span - 2) // 12 + 1)) AS year FROM grouped))
    SELECT *, bit_or(months) OVER of_year AS strand_months, bool_and(is_valued) OVER of_year AS strand_is_valued,
      bool_or(is_total) OVER of_year AS strand_has_total,
      is_official OR count(DISTINCT partner) OVER (PARTITION BY ${strand}) >= ${PARTNERS_OF_A_WHOLE_LIST} AS strand_is_whole
    FROM yearly WINDOW of_year AS (PARTITION BY ${strand}, year)`;
}

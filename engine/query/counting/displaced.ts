import type { Counted } from '../../../contract/trade/sides.ts';
import { sql, TRUE, type Sql } from '../../sql/index.ts';

/**
 * Why a report gives way:
 * - `source`: another source has the same reporter's statistics.
 * - `exporter`: the importer has statistics too.
 * - `importer`: the exporter has one figure for a longer period, all goods or all partners, of which this is only a part.
 * - `shipment`: either country has statistics.
 * - `kind`: the same reporter has official statistics and shipments, and the request counts the other kind.
 */
export type Displacement = 'source' | 'exporter' | 'importer' | 'shipment' | 'kind';

const LANE = sql`[origin, destination]`;
/** A total or its rest takes in every partner that its statistics do not name. */
const UNNAMED = sql`CASE WHEN NOT is_shipment AND (CASE flow WHEN 'export' THEN is_total ELSE NOT is_named_by_exporter END)
  THEN [origin, 'unnamed'] END`;
/** An importer's total and an exporter's may both hold the trade between the two. */
const TOTAL = sql`CASE WHEN is_total AND is_asked_end THEN ['total', 'total'] END`;
const [TO_IT, FROM_IT] = [sql`['*', destination]`, sql`[origin, '*']`];
/** A total that the request leaves out says nothing of the partner that it asks for. */
const ALL_PARTNERS = sql`CASE WHEN (CASE WHEN strand_has_total THEN is_total AND is_asked_end ELSE strand_is_whole END)
  THEN (CASE flow WHEN 'import' THEN ${TO_IT} ELSE ${FROM_IT} END) END`;

interface Contest {
  why: Displacement;
  losers: Sql;
  winners: Sql;
  /** Without it, winners speak for their own partners only. */
  forAllPartners?: boolean;
  /** Over `loser` and `winner`. */
  when?: Sql;
}

/** The losers whose trade, goods and months a winner has too. Goods meet at the digits of the shorter code. */
function contestSql({ why, losers, winners, forAllPartners = true, when = TRUE }: Contest): Sql {
  const spread = (reports: Sql, lanes: Sql[]): Sql => sql`(SELECT * FROM (
    SELECT *, unnest([${lanes}]) AS lane, CASE level WHEN digits THEN goods ELSE left(goods, level) END AS stem
    FROM ${reports} JOIN levels ON level <= digits) WHERE lane[1] IS NOT NULL AND lane[2] IS NOT NULL)`;
  return sql`SELECT loser.report, '${why}' AS why, loser.dataset, min(winner.dataset) AS counted
    FROM ${spread(losers, [LANE, UNNAMED, TOTAL, TO_IT, FROM_IT])} AS loser
    JOIN (SELECT lane, stem, level, digits, year, dataset, flow, reporter, code, place, is_official, is_total, reporter_months,
        bit_or(months) AS months
      FROM ${spread(winners, [LANE, UNNAMED, TOTAL, ...(forAllPartners ? [ALL_PARTNERS] : [])])} GROUP BY ALL) AS winner
      ON loser.lane = winner.lane AND loser.stem = winner.stem AND loser.level = winner.level AND loser.year = winner.year
    WHERE loser.level = least(loser.digits, winner.digits) AND loser.months & winner.months <> 0 AND ${when}
    GROUP BY ALL`;
}

/**
 * Among a reporter's sources, the one that surely holds the other's trade comes first. Then come values in dollars,
 * more months of the year, named partners and shorter periods. Names settle the rest, so that a refresh changes nothing.
 */
const PLACE = sql`dense_rank() OVER (ORDER BY strand_is_whole OR strand_has_total DESC,
  CASE WHEN starts_with(code, '~') THEN 6 ELSE length(code) END, strand_is_valued DESC,
  bit_count(strand_months) DESC, strand_has_total, span, dataset)`;

/**
 * Rows of `report`, `why`, its `dataset`, and the dataset that is `counted` instead. `isOfOrigins` is for a request
 * about chosen exporters, whose own totals then say more than the few importers who may report.
 */
export function displacedSql(
  reports: Sql,
  { byEnds, counted, isOfOrigins }: { byEnds: boolean; counted: Counted; isOfOrigins: boolean },
): Sql {
  const statistics = sql`(FROM placed WHERE NOT is_shipment)`;
  const bySource = contestSql({
    why: 'source',
    losers: statistics,
    winners: statistics,
    when: sql`winner.place < loser.place AND winner.dataset <> loser.dataset
      AND winner.reporter = loser.reporter AND winner.flow = loser.flow
      AND (starts_with(winner.code, loser.code) OR starts_with(loser.code, winner.code))
      AND ${byEnds ? TRUE : sql`(winner.is_official OR loser.is_official)`}`,
  });
  const common = sql`WITH placed AS MATERIALIZED (
      SELECT *, ${PLACE} AS place, true AS is_named_by_exporter, 0 AS reporter_months
      FROM (${reports})),
    levels AS MATERIALIZED (SELECT DISTINCT digits AS level FROM placed),
    by_source AS MATERIALIZED (${bySource})`;
  const allShipments = sql`(FROM placed WHERE is_shipment)`;
  if (!byEnds) {
    const official = sql`(FROM ${statistics} WHERE is_official)`;
    const byKind = contestSql({
      why: 'kind',
      ...(counted === 'shipments'
        ? { losers: statistics, winners: allShipments }
        : { losers: allShipments, winners: official }),
      when: sql`winner.reporter = loser.reporter AND winner.flow = loser.flow AND (winner.is_official OR loser.is_official)
        AND winner.dataset <> loser.dataset`,
    });
    return sql`${common} FROM by_source ${counted === 'both' ? '' : sql`UNION ALL (${byKind})`}`;
  }

  const side = (flow: 'import' | 'export'): Sql => sql`(FROM standing WHERE flow = '${flow}')`;
  const exporters = contestSql({
    why: 'exporter',
    losers: isOfOrigins ? sql`(FROM ${side('export')} WHERE NOT is_total)` : side('export'),
    winners: side('import'),
    when: sql`(winner.is_total OR (loser.digits > 0 OR winner.digits = 0) AND loser.months & ~winner.reporter_months = 0)`,
  });
  const importers = contestSql({
    why: 'importer',
    losers: side('import'),
    winners: sql`(FROM ${side('export')} ANTI JOIN by_importer USING (report) WHERE is_asked_end OR NOT is_total)`,
    forAllPartners: false,
  });
  const shipments = contestSql({
    why: 'shipment',
    losers: allShipments,
    winners: sql`(FROM standing)`,
  });
  return sql`${common},
    standing AS MATERIALIZED (
      SELECT * REPLACE (bool_or(flow = 'export') OVER (PARTITION BY origin, destination, heading, year) AS is_named_by_exporter,
        bit_or(months) OVER (PARTITION BY reporter, flow, heading, year) AS reporter_months)
      FROM ${statistics} ANTI JOIN by_source USING (report) WHERE is_asked_side),
    by_importer AS MATERIALIZED (${exporters})
    FROM by_source UNION ALL FROM by_importer UNION ALL (${importers}) UNION ALL (${shipments})`;
}

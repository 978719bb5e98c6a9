import type { Filter } from '../../contract/trade/query.ts';
import { PIVOT, type Table } from './asker.ts';
import { IS_PRICED, sumOf, type Source } from './baseline-sql.ts';

/** One pass over the records. The largest partners, the others and the totals all come from its cells. */
export function pivot({ run, from }: Source, filter: Filter): Promise<Table> {
  return run(`WITH cells AS (
      SELECT partner, year(date) AS year, count(*) AS records, sum(value_usd) AS value,
        sum(CASE WHEN ${IS_PRICED} THEN value_usd END) AS priced, sum(CASE WHEN value_usd > 0 THEN value_usd END) AS positive
      ${from(filter)} GROUP BY ALL),
    placed AS (
      SELECT *, least(dense_rank() OVER (ORDER BY whole DESC, partner), ${PIVOT.keep + 1}) AS place
      FROM (SELECT *, sum(value) OVER (PARTITION BY partner) AS whole FROM cells))
    SELECT CASE WHEN place <= ${PIVOT.keep} THEN min(partner) WHEN place > ${PIVOT.keep} THEN 'others' END, year::VARCHAR,
      ${sumOf('value')}, sum(records)::FLOAT8, coalesce(${sumOf('priced')}, 0) / ${sumOf('positive')}
    FROM placed GROUP BY CUBE (place, year) ORDER BY place NULLS LAST, year NULLS LAST`);
}

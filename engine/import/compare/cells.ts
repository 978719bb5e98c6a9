import type { Snapshot } from '../../store/index.ts';
import type { Sheet } from '../plan-files.ts';
import type { Scratch } from '../scratch.ts';
import { AMOUNT, STAGED } from '../staging.ts';
import { REST_KEY, WORLD_KEY } from './countries.ts';
import type { Likeness } from './layout-match.ts';
import { everyRecordSql, FIRST_NEW_OWNER, isRest, REST } from './records.ts';

export interface Comparison {
  scratch: Scratch;
  snapshot: Snapshot;
  stored: string | undefined;
  sheets: Sheet[];
  likeness: Likeness;
  /** The table of `findDuplicates`. */
  duplicates: string;
}

/** Each file's rows, gathered by reporter, flow, partner, goods and period. */
export interface Cells {
  cells: string;
  /** This import's cells, once for each period that they share months with: `met_period`, which may be a `met_rest`. */
  reaching: string;
  /** Whether `new` of `reaching` and `old` of `cells` hold some of the same trade, in each respect. */
  meets: Record<'scope' | 'goods' | 'partner', string>;
}

export const SCOPE = ['owner', 'dataset', 'reporter_key', 'flow', 'goods', 'period', 'rest'];

async function meetingSql(scratch: Scratch, cells: string): Promise<Cells['meets']> {
  // The coarsest level that occurs gives an equality to join on, which keeps the comparison from being quadratic.
  const coarsest = await scratch.row<{ goods: number; reporter: boolean; partner: boolean }>(
    `SELECT min(length(goods))::INTEGER AS goods, bool_or(reporter_key = '${WORLD_KEY}') AS reporter,
       bool_or(partner_key = '${WORLD_KEY}') AS partner FROM ${cells}`,
  );
  // A rest meets its own total, and none of that total's members.
  const includes = (outer: string, inner: string): string =>
    `(starts_with(${inner}.goods, ${outer}.goods) AND (NOT ${isRest(outer, 'goods')} OR ${inner}.goods = ${outer}.goods))`;
  const country = (key: 'reporter' | 'partner'): string => {
    const [ofNew, ofOld] = ['new', 'old'].map((side) => `replace(${side}.${key}_key, '${REST_KEY}', '')`);
    return `(${ofNew} = ${ofOld}${coarsest[key] ? ` OR '${WORLD_KEY}' IN (new.${key}_key, old.${key}_key)` : ''})`;
  };
  return {
    scope: `old.owner < new.owner AND new.dataset = old.dataset AND new.flow = old.flow AND ${country('reporter')}
      AND new.met_period = old.period AND new.met_rest = ${isRest('old', 'period')}`,
    goods: `left(new.goods, ${coarsest.goods}) = left(old.goods, ${coarsest.goods}) AND (${includes('new', 'old')} OR ${includes('old', 'new')})`,
    partner: country('partner'),
  };
}

/**
 * Of a cell's `records`, the `fresh` ones are no duplicates, and the `missing` ones have none in this import. Nothing if
 * no two files have cells.
 */
export async function gatherCells({ scratch, stored, duplicates }: Comparison): Promise<Cells | undefined> {
  const [cells, reaching] = [scratch.newName('cells'), scratch.newName('reaching')];
  await scratch.run(
    `CREATE TABLE ${cells} AS SELECT ${SCOPE.join(', ')}, partner_key, first, last, min(file_no) AS file_no, count(*) AS records,
       count(*) FILTER (is_fresh) AS fresh, sum(amount) FILTER (is_fresh) AS fresh_amount,
       count(*) FILTER (is_missing) AS missing, sum(amount) FILTER (is_missing) AS missing_amount,
       bool_or(is_missing AND date BETWEEN (SELECT min(date) FROM ${STAGED}) AND (SELECT max(date) FROM ${STAGED})) AS has_gap
     FROM (SELECT record.*, key < 0 AND row_no IS NULL AS is_fresh,
         rest = 0 AND row_no IS NULL AND key NOT IN (SELECT original FROM ${duplicates} WHERE original IS NOT NULL) AS is_missing
       FROM ${everyRecordSql(stored, `date, ${AMOUNT} AS amount`)} AS record LEFT JOIN ${duplicates} ON row_no = -key)
     GROUP BY ALL`,
  );
  if ((await scratch.count(`(SELECT DISTINCT owner FROM ${cells})`)) < 2) return undefined;
  const periods = `(SELECT DISTINCT period, first, last, rest & ${REST.period} > 0 AS is_rest FROM ${cells})`;
  const isBeyond = (rest: string, other: string): string =>
    `${rest}.is_rest AND ${rest}.period <> ${other}.period AND ${rest}.first <= ${other}.first AND ${other}.last <= ${rest}.last`;
  await scratch.run(
    `CREATE TABLE ${reaching} AS WITH met AS MATERIALIZED (
       SELECT a.period, a.is_rest, b.period AS met_period, b.is_rest AS met_rest FROM ${periods} AS a JOIN ${periods} AS b
       ON a.first <= b.last AND b.first <= a.last WHERE NOT (${isBeyond('a', 'b')}) AND NOT (${isBeyond('b', 'a')}))
     SELECT own.*, met_period, met_rest FROM ${cells} AS own JOIN met ON met.period = own.period AND is_rest = ${isRest('own', 'period')}
     WHERE owner >= ${FIRST_NEW_OWNER}`,
  );
  return { cells, reaching, meets: await meetingSql(scratch, cells) };
}

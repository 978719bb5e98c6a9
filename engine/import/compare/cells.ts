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
  /** Those of them in periods that files may share. The others tell only a file's goods and counts. */
  meeting: string;
  /** This import's cells, once for each period that they share months with: `met_period`, which may be a `met_rest`. */
  reaching: string;
  /** Whether `new` of `reaching` and `old` of `meeting` hold some of the same trade, in each respect. */
  meets: Record<'scope' | 'goods' | 'partner', string>;
}

export const SCOPE = ['owner', 'dataset', 'reporter_key', 'flow', 'goods', 'period', 'rest'];

/** Grouping many more records into cells does not fit an import's memory. */
const GATHERED_AT_ONCE = 1_000_000;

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

interface Month {
  /** Its `monthNumber`. */
  month: number;
  /** Those that begin in it. */
  records: number;
  /** A new file and an earlier one of its dataset both reach into it. */
  isShared: boolean;
}

const monthsOf = ({ scratch, stored }: Comparison): Promise<Month[]> =>
  scratch.rows(
    `SELECT month::INTEGER AS month, sum(records)::DOUBLE AS records, bool_or(is_shared) AS isShared FROM (
       SELECT month, sum(CASE WHEN month = first THEN records ELSE 0 END) AS records,
         min(owner) < max(owner) AND max(owner) >= ${FIRST_NEW_OWNER} AS is_shared
       FROM (SELECT *, unnest(range(first, last + 1)) AS month
         FROM (SELECT owner, dataset, first, last, count(*) AS records FROM ${everyRecordSql(stored, 'date')} GROUP BY ALL))
       GROUP BY month, dataset)
     GROUP BY ALL ORDER BY month`,
  );

export const firstDayOf = (month: number): string =>
  `make_date(${Math.floor((month - 1) / 12)}, ${((month - 1) % 12) + 1}, 1)`;

/** Conditions that take each cell's records once, and about `most` records at a time. */
export function slicesOf(months: Pick<Month, 'month' | 'records'>[], most: number): string[] {
  const runs: { from: number; to: number; records: number }[] = [];
  for (const { month, records } of months) {
    const last = runs.at(-1);
    if (!last || last.records + records > most) runs.push({ from: month, to: month, records });
    else Object.assign(last, { to: month, records: last.records + records });
  }
  return runs.flatMap(({ from, to, records }) => {
    const dated = `date >= ${firstDayOf(from)} AND date < ${firstDayOf(to + 1)}`;
    const parts = Math.max(1, Math.ceil(records / most));
    return Array.from({ length: parts }, (_, part) =>
      parts > 1 ? `${dated} AND hash(goods) % ${parts} = ${part}` : dated,
    );
  });
}

/**
 * Of a cell's `records`, the `fresh` ones are no duplicates, and the `missing` ones have none in this import.
 * Nothing if no file can be another's revision.
 */
export async function gatherCells(comparison: Comparison): Promise<Cells | undefined> {
  const { scratch, stored, duplicates } = comparison;
  const months = await monthsOf(comparison);
  const shared = months.flatMap(({ month, isShared }) => (isShared ? month : []));
  if (shared.length === 0 && (await scratch.count(duplicates)) === 0) return undefined;

  const [cells, reaching, matched] = [
    scratch.newName('cells'),
    scratch.newName('reaching'),
    scratch.newName('matched'),
  ];
  await scratch.run(
    `CREATE TABLE ${matched} AS SELECT key AS matched_key, bool_or(is_duplicate) AS is_duplicate
     FROM (SELECT -row_no AS key, true AS is_duplicate FROM ${duplicates} UNION ALL SELECT original, false FROM ${duplicates}) GROUP BY ALL`,
  );
  const mayMeet = `first < last OR first IN (${[0, ...shared].join(', ')})`;
  const whereMet = ['reporter_key', 'flow', 'partner_key', 'period', 'first', 'last'].map(
    (name) => `CASE WHEN ${mayMeet} THEN ${name} END AS ${name}`,
  );
  for (const [index, slice] of slicesOf(months, GATHERED_AT_ONCE).entries()) {
    await scratch.run(
      `${index === 0 ? `CREATE TABLE ${cells} AS` : `INSERT INTO ${cells}`}
       SELECT ${SCOPE.join(', ')}, partner_key, first, last, min(file_no) AS file_no, count(*) AS records,
         count(*) FILTER (is_fresh) AS fresh, sum(amount) FILTER (is_fresh) AS fresh_amount,
         count(*) FILTER (is_missing) AS missing, sum(amount) FILTER (is_missing) AS missing_amount,
         bool_or(is_missing AND date BETWEEN (SELECT min(date) FROM ${STAGED}) AND (SELECT max(date) FROM ${STAGED})) AS has_gap
       FROM (SELECT record.* REPLACE (${whereMet.join(', ')}),
           key < 0 AND is_duplicate IS NOT TRUE AS is_fresh, rest = 0 AND matched_key IS NULL AS is_missing
         FROM ${everyRecordSql(stored, `date, ${AMOUNT} AS amount`)} AS record LEFT JOIN ${matched} ON matched_key = key WHERE ${slice})
       GROUP BY ALL`,
    );
  }
  await scratch.run(`DROP TABLE ${matched}`);
  if ((await scratch.count(`(SELECT DISTINCT owner FROM ${cells})`)) < 2) return undefined;
  const meeting = `(FROM ${cells} WHERE period IS NOT NULL)`;
  const periods = `(SELECT DISTINCT period, first, last, rest & ${REST.period} > 0 AS is_rest FROM ${meeting})`;
  const isBeyond = (rest: string, other: string): string =>
    `${rest}.is_rest AND ${rest}.period <> ${other}.period AND ${rest}.first <= ${other}.first AND ${other}.last <= ${rest}.last`;
  // In a table, since within one statement DuckDB takes the few periods to be as many as the cells, and plans for that.
  const met = scratch.newName('met');
  await scratch.run(
    `CREATE TABLE ${met} AS WITH periods AS MATERIALIZED ${periods}
     SELECT a.period, a.is_rest, b.period AS met_period, b.is_rest AS met_rest FROM periods AS a JOIN periods AS b
     ON a.first <= b.last AND b.first <= a.last WHERE NOT (${isBeyond('a', 'b')}) AND NOT (${isBeyond('b', 'a')})`,
  );
  await scratch.run(
    `CREATE TABLE ${reaching} AS SELECT own.*, met_period, met_rest
     FROM ${meeting} AS own JOIN ${met} AS met ON met.period = own.period AND is_rest = ${isRest('own', 'period')}
     WHERE owner >= ${FIRST_NEW_OWNER}`,
  );
  return { cells, meeting, reaching, meets: await meetingSql(scratch, cells) };
}

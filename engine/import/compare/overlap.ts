import type { Overlap } from '../../../contract/data/imports/index.ts';
import { gatherCells, SCOPE, type Cells, type Comparison } from './cells.ts';
import { narrowToDays } from './days.ts';
import { describeOverlap } from './describe-overlap.ts';
import { isRest, PAIR, SIGNS } from './records.ts';
import { findRecoded, findRepeated } from './revisions.ts';

export interface Replacement {
  overlap: Overlap;
  /** A table of the `key` of each record and staged row that would go, and the `file_no` that replaces it. */
  replaced: string;
  /** Then `evenUnchanged` makes no difference. */
  hasRevisedRows: boolean;
}

/**
 * A table of what each new file would replace of each file that it is paired with. Within the reporters, flows and
 * periods that they share, that is the goods that it has, for every partner. If it has most of the other's goods there,
 * it is the same selection again, and replaces them all. Where `from_day` and `to_day` are set, only those days go.
 */
async function findGoing(
  { scratch }: Comparison,
  { cells, meeting, reaching, meets }: Cells,
  pairs: string,
  recoded: string,
): Promise<string> {
  const going = scratch.newName('going');
  const paired = `SEMI JOIN ${pairs} AS pair ON pair.new_owner = new.owner AND pair.old_owner = old.owner`;
  const goodsOf = (side: string): string =>
    `(SELECT DISTINCT owner, goods, rest FROM ${cells} WHERE owner IN (SELECT ${side}_owner FROM ${pairs})) AS ${side}`;
  const headingsOf = `SELECT DISTINCT owner, left(goods, 4) FROM ${cells}`;
  const span = `OVER (PARTITION BY ${PAIR}, dataset, reporter_key, flow, period)`;
  await scratch.run(
    `CREATE TABLE ${going} AS WITH shared AS MATERIALIZED (
       SELECT new.owner AS new_owner, old.owner AS old_owner, old.*, min(new.file_no) AS file_no
       FROM (SELECT owner, dataset, reporter_key, flow, met_period, met_rest, min(file_no) AS file_no FROM ${reaching} GROUP BY ALL) AS new
       JOIN (SELECT ${SCOPE.join(', ')}, first, last, sum(records) AS records, sum(missing) AS missing, bool_or(has_gap) AS has_gap
         FROM ${meeting} WHERE owner IN (SELECT old_owner FROM ${pairs}) GROUP BY ALL) AS old ON ${meets.scope} ${paired} GROUP BY ALL),
     covered AS (SELECT DISTINCT (new.owner, old.owner, old.goods, ${isRest('old', 'goods')}) FROM ${goodsOf('new')} JOIN ${goodsOf('old')} ON ${meets.goods} ${paired}),
     judged AS (
       SELECT *, (${PAIR}, goods, ${isRest('shared', 'goods')}) IN (FROM covered) OR (${PAIR}, period, goods) IN (SELECT (${PAIR}, period, old_goods) FROM ${recoded}) AS is_covered,
         new_owner NOT IN (SELECT DISTINCT owner FROM ${cells} WHERE fresh > 0) AS adds_nothing FROM shared)
     SELECT * FROM judged JOIN (SELECT DISTINCT ${PAIR}, from_day, to_day FROM ${pairs}) USING (${PAIR})
     QUALIFY is_covered OR count(DISTINCT goods) FILTER (is_covered AND rest = 0) ${span} * 2 > count(DISTINCT goods) FILTER (rest = 0) ${span}
       OR (adds_nothing AND rest = 0 AND ((new_owner, left(goods, 4)) IN (${headingsOf})
         OR sum(missing) ${span} * 2 < sum(records) FILTER (rest = 0) ${span}))`,
  );
  return going;
}

/**
 * Finds the files that look like revisions of others, and what replacing would do. With `evenUnchanged`, a file that
 * only repeats some of another's rows counts as its revision too.
 */
export async function findOverlap(comparison: Comparison, evenUnchanged: boolean): Promise<Replacement | undefined> {
  const { scratch, stored, sheets } = comparison;
  if (!stored && new Set(sheets.map(({ sourceNo }) => sourceNo)).size < 2) return undefined;
  const gathered = await gatherCells(comparison);
  if (!gathered) return undefined;
  const { meeting, reaching, meets } = gathered;
  const repeated = await findRepeated(comparison, gathered);
  const pairs = await scratch.tableOf(
    { new_owner: 'BIGINT', old_owner: 'BIGINT', sign: 'INTEGER', from_day: 'DATE', to_day: 'DATE' },
    repeated.map((pair) => [...pair, SIGNS.indexOf('rowsVanished'), null, null]),
  );
  const pairMeeting = (which: string): Promise<number> =>
    scratch.run(
      `INSERT INTO ${pairs} (${PAIR}, sign) SELECT DISTINCT new.owner, old.owner, ${SIGNS.indexOf('overlapFound')} FROM (FROM ${reaching} WHERE ${which}) AS new
       JOIN ${meeting} AS old ON ${meets.scope} AND ${meets.goods} AND ${meets.partner}`,
    );
  const recoded = await findRecoded(comparison, gathered);
  await pairMeeting('fresh > 0');
  await scratch.run(
    `INSERT INTO ${pairs} (${PAIR}, sign) SELECT DISTINCT ${PAIR}, ${SIGNS.indexOf('codesChanged')} FROM ${recoded}`,
  );
  await narrowToDays(comparison, pairs);
  const revised = await scratch.count(`${pairs} WHERE sign <> ${SIGNS.indexOf('rowsVanished')}`);
  if (revised === 0 && evenUnchanged) {
    await pairMeeting('true');
    await narrowToDays(comparison, pairs);
  }
  if ((await scratch.count(pairs)) === 0) return undefined;

  const going = await findGoing(comparison, gathered, pairs, recoded);
  // To repeat rows is no sign unless others are gone. Those before or after a file that goes on may just lie outside it.
  await scratch.run(
    `DELETE FROM ${pairs} WHERE sign = ${SIGNS.indexOf('rowsVanished')}
       AND (${PAIR}) NOT IN (SELECT DISTINCT (${PAIR}) FROM ${going} WHERE has_gap OR (missing > 0 AND adds_nothing))`,
  );
  await scratch.run(`DELETE FROM ${going} WHERE (${PAIR}) NOT IN (SELECT (${PAIR}) FROM ${pairs})`);
  if ((await scratch.count(going)) === 0) return undefined;
  return { ...(await describeOverlap(comparison, gathered, pairs, going)), hasRevisedRows: revised > 0 };
}

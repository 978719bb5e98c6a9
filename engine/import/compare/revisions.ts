import type { Cells, Comparison } from './cells.ts';
import { FIRST_NEW_OWNER, isOwnedBy } from './records.ts';

// Signs that a file revises another, although none of its new rows falls on one of the other's.

/** How far a revised figure may lie from the one that it stands for. */
const NEAR = 0.1;
const PLACE = 'dataset, reporter_key, flow, partner_key, period';

/**
 * A table of the `old_goods` that `new_owner` has under other codes than `old_owner`, by `period`. The signs are the
 * same figure, or much the same within one heading, for most of its new rows; or that it repeats the rows around them.
 */
export async function findRecoded({ scratch, duplicates }: Comparison, { meeting }: Cells): Promise<string> {
  const recoded = scratch.newName('recoded');
  const headings = (kind: 'fresh' | 'missing'): string =>
    `SELECT owner, ${PLACE}, left(goods, 4) AS heading, list(goods) AS goods, sum(${kind}_amount) AS amount
     FROM ${meeting} WHERE ${kind} > 0 AND rest = 0 AND regexp_full_match(goods, '\\d+') GROUP BY ALL`;
  await scratch.run(
    `CREATE TABLE ${recoded} AS WITH new AS MATERIALIZED (${headings('fresh')}), old AS MATERIALIZED (${headings('missing')}),
     matches AS MATERIALIZED (
       SELECT new.owner AS new_owner, old.owner AS old_owner, ${PLACE}, heading, old.goods,
         abs(new.amount - old.amount) <= old.amount * ${NEAR} AS is_near
       FROM new JOIN old USING (${PLACE}, heading) WHERE old.owner < new.owner AND NOT list_has_all(new.goods, old.goods)
       UNION ALL SELECT new.owner, old.owner, ${PLACE}, new.heading, old.goods, true
       FROM new JOIN old USING (${PLACE}, amount) WHERE old.owner < new.owner AND new.heading <> old.heading AND amount > 0),
     spans AS (SELECT DISTINCT owner AS old_owner, dataset, reporter_key, flow, period FROM ${meeting}),
     shares AS (
       SELECT owner AS new_owner, old_owner, sum(headings) AS headings
       FROM (SELECT owner, dataset, reporter_key, flow, period, count(*) AS headings FROM new GROUP BY ALL)
       JOIN spans USING (dataset, reporter_key, flow, period) GROUP BY ALL),
     likely AS (
       SELECT new_owner, old_owner FROM matches JOIN shares USING (new_owner, old_owner) WHERE is_near
       GROUP BY new_owner, old_owner HAVING count(DISTINCT (${PLACE}, heading)) * 2 >= any_value(headings))
     SELECT DISTINCT new_owner, old_owner, period, unnest(goods) AS old_goods FROM matches
     WHERE (is_near AND (new_owner, old_owner) IN (SELECT (new_owner, old_owner) FROM likely))
       OR (new_owner, old_owner) IN (SELECT DISTINCT (owner, original_owner) FROM ${duplicates})`,
  );
  return recoded;
}

/** The earlier files of its layout that each file repeats rows of, unless it is simply one that was imported before. */
export async function findRepeated(
  { scratch, snapshot, sheets, likeness, duplicates }: Comparison,
  { cells }: Cells,
): Promise<[newOwner: number, oldOwner: number][]> {
  const pairs = await scratch.rows<{ newOwner: number; oldOwner: number; isAgain: boolean }>(
    `WITH sizes AS (SELECT owner, sum(records) FILTER (rest = 0) AS records, sum(fresh) AS fresh FROM ${cells} GROUP BY ALL)
     SELECT pair.owner::DOUBLE AS newOwner, original_owner::DOUBLE AS oldOwner,
       new.fresh = 0 AND in_place >= old.records AND original_owner = max(original_owner) OVER (PARTITION BY pair.owner) AS isAgain
     FROM (SELECT owner, original_owner, count(*) FILTER (is_on_same_line) AS in_place FROM ${duplicates} GROUP BY ALL) AS pair
     JOIN sizes AS new ON new.owner = pair.owner JOIN sizes AS old ON old.owner = original_owner`,
  );
  const again = new Set(pairs.filter(({ isAgain }) => isAgain).map(({ newOwner }) => newOwner));
  const sheetsOf = Map.groupBy(sheets, ({ sourceNo }) => FIRST_NEW_OWNER + sourceNo);
  return pairs
    .filter(({ newOwner, oldOwner }) => {
      const file = snapshot.files.find((each) => isOwnedBy(oldOwner, each));
      const isAlike = sheetsOf
        .get(newOwner)
        ?.some((sheet) =>
          file
            ? likeness.ofStored(sheet, file.layout)
            : sheetsOf.get(oldOwner)?.some((other) => likeness.ofSheets(sheet, other)),
        );
      return isAlike && !again.has(newOwner);
    })
    .map(({ newOwner, oldOwner }) => [newOwner, oldOwner]);
}

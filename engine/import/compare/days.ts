import type { Scratch } from '../scratch.ts';
import { AMOUNT, NAMES_NO_COMPANY } from '../staging.ts';
import type { Comparison } from './cells.ts';
import { everyRecordSql, PAIR, SIGNS } from './records.ts';

/*
 * Files are paired month by month, but one whose records all name a day speaks only of its span: the days from its first
 * record to its last. So it revises no file of other days, and replaces no record of other days, unless a sign says
 * that the two are of the same trade all the same.
 */

/** The span of fewer records tells nothing of the days that their file speaks of. */
const FEWEST_IN_SPAN = 3;
/** Below this product of their sizes, two files of one period lie apart by chance more often than one time in ten. */
const TELLING_SIZES = 9;
/** So few records beyond the ends of a revision were withdrawn or redated, and are no period of their own. */
const MOST_STRAYS = 2;
/** Of more records, a sample is compared. */
const COMPARED_AT_MOST = 500_000;

/** What stays the same of a shipment whose date is corrected. */
const PRINT = `hash(partner_key, goods, lower(importer), lower(exporter),
  CASE WHEN reference IS NULL THEN hash(${AMOUNT}, weight_kg::DOUBLE, quantity::DOUBLE) ELSE hash(reference) END)`;
const OF_PRINT = 'date, importer, exporter, reference, value_usd, value, weight_kg, quantity';

const ownersIn = (pairs: string): string => `SELECT new_owner FROM ${pairs} UNION SELECT old_owner FROM ${pairs}`;
/** Of a record of the old file and a link. Other months are never replaced. */
const IS_IN_MONTHS = `date BETWEEN date_trunc('month', from_day) AND last_day(to_day)`;
const IS_INSIDE = 'date BETWEEN from_day AND to_day';

/**
 * A table of the pairs whose files both name days. Each has the new file's span, and counts the old file's records
 * `inside` and `outside` it. The spans overlap unless the `gap` is positive.
 */
async function linksOf({ scratch, stored }: Comparison, pairs: string): Promise<string> {
  const links = scratch.newName('links');
  const records = everyRecordSql(stored, `date, date_precision = 'day' AS is_day, ${NAMES_NO_COMPANY} AS is_nameless`);
  // Spreadsheets write a month as its first or last day, and statistics may bear any one day of it.
  const meansMonths = `bool_and(date = last_day(date)) OR (min(day(date)) = max(day(date))
    AND (min(day(date)) = 1 OR from_day < to_day OR bool_and(is_nameless)))`;
  await scratch.run(
    `CREATE TABLE ${links} AS WITH days AS MATERIALIZED (
       SELECT owner, date, count(*) AS records, bool_and(is_day) AS is_day, bool_and(is_nameless) AS is_nameless
       FROM ${records} WHERE owner IN (${ownersIn(pairs)}) GROUP BY ALL),
     files AS MATERIALIZED (
       SELECT owner, min(date) AS from_day, max(date) AS to_day, sum(records) AS records, ${meansMonths} AS means_months
       FROM days GROUP BY owner HAVING bool_and(is_day)),
     spans AS (
       SELECT ${PAIR}, new.from_day, new.to_day, old.from_day AS old_from, old.to_day AS old_to, new.records AS new_records,
         greatest(old.from_day - new.to_day, new.from_day - old.to_day) AS gap, new.records * old.records < ${TELLING_SIZES} AS are_few,
         new.means_months AS new_means_months, old.means_months AS old_means_months, has_new_rows, false AS is_redated
       FROM (SELECT ${PAIR}, bool_or(sign <> ${SIGNS.indexOf('rowsVanished')}) AS has_new_rows FROM ${pairs} GROUP BY ALL)
       JOIN files AS new ON new.owner = new_owner JOIN files AS old ON old.owner = old_owner)
     SELECT spans.*, coalesce(sum(records) FILTER (${IS_INSIDE}), 0)::BIGINT AS inside,
       coalesce(sum(records) FILTER (${IS_IN_MONTHS} AND NOT (${IS_INSIDE})), 0)::BIGINT AS outside
     FROM spans JOIN days ON owner = old_owner GROUP BY ALL`,
  );
  return links;
}

/** Marks the links whose new file has, under other dates, most of the old one's records outside its span. */
async function markRedated({ scratch, stored, duplicates }: Comparison, links: string): Promise<void> {
  const open = `(FROM ${links} WHERE outside > 0 AND NOT new_means_months AND NOT old_means_months)`;
  const { records } = await scratch.row<{ records: number }>(
    `SELECT coalesce(sum(records), 0)::DOUBLE AS records FROM (SELECT max(records) AS records
       FROM (SELECT new_owner AS owner, new_records AS records FROM ${open} UNION ALL SELECT old_owner, outside FROM ${open}) GROUP BY owner)`,
  );
  if (records === 0) return;
  const parts = Math.ceil(records / COMPARED_AT_MOST);
  await scratch.run(
    `UPDATE ${links} SET is_redated = true FROM (
       WITH prints AS MATERIALIZED (
         SELECT owner, date, ${PRINT} AS print, key FROM ${everyRecordSql(stored, OF_PRINT)}
         WHERE print % ${parts} = 0 AND owner IN (${ownersIn(open)})),
       fresh AS (SELECT owner AS new_owner, print, count(*) AS copies FROM prints ANTI JOIN ${duplicates} ON row_no = -key WHERE key < 0 GROUP BY ALL),
       earlier AS (SELECT owner AS old_owner, print, date, count(*) AS records FROM prints GROUP BY ALL)
       SELECT ${PAIR}, sum(records) * ${parts} AS records FROM (
         SELECT ${PAIR}, least(sum(records), copies) AS records FROM fresh JOIN earlier USING (print) JOIN ${open} USING (${PAIR})
         WHERE ${IS_IN_MONTHS} AND NOT (${IS_INSIDE}) GROUP BY ${PAIR}, print, copies) GROUP BY ALL) AS found
     WHERE found.new_owner = ${links}.new_owner AND found.old_owner = ${links}.old_owner
       AND found.records * 2 > CASE WHEN inside = 0 THEN least(outside, new_records) ELSE outside END`,
  );
}

/** The links that are no revisions: their days lie apart, or the new file is likelier to revise the neighbour. */
async function findUnrelated(scratch: Scratch, links: string): Promise<string> {
  const unrelated = scratch.newName('unrelated');
  const mayRevise = 'gap <= 0 OR are_few OR is_redated OR new_means_months OR old_means_months';
  await scratch.run(
    `CREATE TABLE ${unrelated} AS WITH best AS (
       FROM ${links} WHERE ${mayRevise} QUALIFY row_number() OVER (PARTITION BY new_owner
         ORDER BY inside = 0, NOT has_new_rows, NOT is_redated, gap, old_owner DESC) = 1)
     SELECT ${PAIR} FROM ${links} WHERE NOT (${mayRevise})
     UNION SELECT new_owner, own.old_owner FROM ${links} AS own JOIN best USING (new_owner) WHERE own.inside = 0 AND CASE
       WHEN own.new_means_months THEN best.inside > 0 AND best.old_means_months AND best.has_new_rows
       WHEN own.old_means_months THEN best.inside > 0 AND best.has_new_rows
       ELSE best.inside > 0 OR own.gap > 0 AND (own.old_to < best.old_from OR best.old_to < own.old_from) END`,
  );
  return unrelated;
}

/**
 * Takes out of `pairs` the files that are of different days. Where a file replaces only the records within its span,
 * it sets the pair's `from_day` and `to_day`.
 */
export async function narrowToDays(comparison: Comparison, pairs: string): Promise<void> {
  const { scratch } = comparison;
  if ((await scratch.count(pairs)) === 0) return;
  const links = await linksOf(comparison, pairs);
  if ((await scratch.count(links)) === 0) return;
  await markRedated(comparison, links);
  await scratch.run(
    `DELETE FROM ${pairs} WHERE (${PAIR}) IN (SELECT (${PAIR}) FROM ${await findUnrelated(scratch, links)})`,
  );
  const lacksOnlyEnds = `CASE WHEN old_from <= from_day AND to_day <= old_to THEN outside <= greatest(${MOST_STRAYS}, inside // 2)
    ELSE outside <= least(${MOST_STRAYS}, inside // 2) END`;
  const isSamePeriod = `new_means_months OR old_means_months OR is_redated OR (inside = 0 AND are_few)
    OR new_records < ${FEWEST_IN_SPAN} OR ${lacksOnlyEnds}`;
  await scratch.run(
    `UPDATE ${pairs} SET from_day = link.from_day, to_day = link.to_day FROM (FROM ${links} WHERE NOT (${isSamePeriod})) AS link
     WHERE link.new_owner = ${pairs}.new_owner AND link.old_owner = ${pairs}.old_owner`,
  );
}

import { message } from '../../../contract/catalogue.ts';
import { WORLD } from '../../../contract/trade/fields.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { Plan } from '../detect/plan.ts';
import type { Scratch } from '../scratch.ts';
import { AMOUNT, IS_STATISTIC, LABEL, NAMES_NO_COMPANY, setAside, SLOTS_PER_LINE, STAGED } from '../staging.ts';
import { ALL_GOODS, ALL_GOODS_PATTERN } from '../values/hs.ts';
import { SUM_PATTERN, TOTAL_PATTERN } from '../values/vocabulary.ts';
import { settleDoubtfulNotes } from './doubtful-notes.ts';
import { TOLERANCE } from './statistics.ts';

const NAMES_NOTHING = 'coalesce(partner, hs, product, description, importer, exporter, manufacturer) IS NULL';

/** In a ranking of companies by period. With a partner or goods beside it, "Total" may be the oil company. */
const IS_TOTAL_OF_COMPANIES = `date_precision <> 'day' AND coalesce(partner, hs, product, description) IS NULL
  AND regexp_full_match(concat(importer, exporter, manufacturer), ${textLiteral(`(?i)${TOTAL_PATTERN}`)})`;

/** An aggregate over a file's staged rows: they are whole shipments, which no check of lines or of statistics would touch. */
export const NEED_NO_CHECK = `bool_and(problem IS NULL AND label = ${LABEL.none} AND flow_level IS NULL AND NOT ${IS_STATISTIC}
  AND NOT (${NAMES_NOTHING}) AND hs IS DISTINCT FROM '${ALL_GOODS}') AND NOT bool_and(${NAMES_NO_COMPANY})`;

/** Conditions on one file's staged rows. */
interface Lines {
  ofFile: string;
  /** It has fewer cells than most. */
  isSparse: string;
  usualCells: number;
}

/** Lines of text below the last figure are no rows of data. */
async function dropNotes(scratch: Scratch, { sources, warnings }: Plan, { ofFile, usualCells }: Lines): Promise<void> {
  const isDatedByColumn = Boolean(sources.date?.column ?? sources.year?.column);
  const hasNoKey = `length(partner) IS DISTINCT FROM 2 AND NOT regexp_full_match(coalesce(hs, ''), '\\d+')`;
  const count = await scratch.run(
    `DELETE FROM ${STAGED} WHERE ${ofFile} AND filled_cells <= ${usualCells > 4 ? 2 : 1} AND ${AMOUNT} IS NULL
       AND ${isDatedByColumn ? 'date IS NULL' : 'true'} AND ${hasNoKey}
       AND line > (SELECT max(line) FROM ${STAGED} WHERE ${ofFile} AND problem IS NULL)`,
  );
  if (count > 0) warnings.push(message('notesSkipped', { count }));
}

/** In statistics, a total that leaves its partner or goods empty is that of all of them, and may hold more than the rows. */
async function keyFooters(scratch: Scratch, { ofFile }: Lines): Promise<void> {
  const isTotal = `${ofFile} AND problem IS NULL AND (label = ${LABEL.exact} AND ${NAMES_NOTHING} OR partner = '${WORLD}' OR hs = '${ALL_GOODS}'
    OR (label > ${LABEL.none} AND (partner IS NULL OR coalesce(hs, product) IS NULL) AND coalesce(partner, hs, product) IS NOT NULL
      AND (length(partner) = 2 OR regexp_full_match(product, ${textLiteral(`(?i)${ALL_GOODS_PATTERN}`)}))))`;
  const has = await scratch.row<Record<'totals' | 'shipments' | 'partners' | 'goods', boolean | null>>(
    `SELECT bool_or(${isTotal}) AS totals, bool_or(NOT ${IS_STATISTIC}) AS shipments, bool_or(partner <> '${WORLD}') AS partners,
       bool_or(coalesce(hs, product) <> '${ALL_GOODS}') AS goods FROM ${STAGED} WHERE ${ofFile} AND problem IS NULL`,
  );
  if (!has.totals || has.shipments || !(has.partners === true || has.goods)) return;
  await scratch.run(
    `UPDATE ${STAGED} SET label = ${LABEL.none}, partner = coalesce(partner, ${has.partners ? `'${WORLD}'` : 'NULL'}),
       hs = CASE WHEN product IS NULL THEN coalesce(hs, ${has.goods ? `'${ALL_GOODS}'` : 'NULL'}) ELSE hs END
     WHERE ${isTotal} AND (${has.partners ? 'partner IS NULL' : 'false'} OR ${has.goods ? 'coalesce(hs, product) IS NULL' : 'false'})`,
  );
}

/** In a row that is otherwise whole, a word such as "Total" may be a company's name or a remark. */
async function setAsideLabelledSums(scratch: Scratch, { ofFile, isSparse, usualCells }: Lines): Promise<void> {
  const isWholeShipment = `date_precision = 'day' AND NOT ${isSparse} AND problem IS NULL
    AND NOT regexp_matches(concat(partner, hs, product, importer, exporter), '(?i)total|计')`;
  const signs = [
    `label = ${LABEL.sure} AND (partner IS DISTINCT FROM '${WORLD}' OR regexp_matches(concat(hs, product), ${textLiteral(`(?i)${SUM_PATTERN}`)})) AND hs IS DISTINCT FROM '${ALL_GOODS}' AND NOT regexp_full_match(concat(product), ${textLiteral(`(?i)${ALL_GOODS_PATTERN}`)}) AND (${isWholeShipment}) IS NOT TRUE`,
    `label = ${LABEL.exact} AND ${NAMES_NOTHING} AND EXISTS (FROM ${STAGED} WHERE ${ofFile} AND NOT (${NAMES_NOTHING}))`,
    `(date IS NULL OR flow IS NULL) AND flow_level IS DISTINCT FROM 'both' AND ${AMOUNT} IS NOT NULL
      AND ((label = ${LABEL.exact} AND ${NAMES_NO_COMPANY}) OR filled_cells < ${usualCells - 1}
        OR regexp_matches(problem_cell, '(?i)total|计'))`,
  ];
  const isSum = signs.map((sign) => `(${sign})`).join(' OR ');
  await setAside(scratch, `${ofFile} AND label > ${LABEL.none} AND (${isSum})`, 'totals', 'sumLine');
}

/** Rows that might be sums, and do equal the rows since the last such one, or all of them. */
async function setAsideProvenSums(scratch: Scratch, { slots }: Plan, { ofFile, isSparse }: Lines): Promise<void> {
  const amountCells = slots.flatMap(({ amounts }) => Object.keys(amounts)).length;
  const hasOnlyFigures = `${NAMES_NOTHING} AND (date IS NULL OR filled_cells <= ${amountCells})`;
  // These are judged over all their periods, where one rounding cannot let a row slip through.
  const isKeyedTotal = `${IS_STATISTIC} AND problem IS NULL AND regexp_matches(concat(partner, hs, product), ${textLiteral(`(?i)${TOTAL_PATTERN}`)})`;
  const mayBeSum = `coalesce(CASE WHEN ${isKeyedTotal} THEN false WHEN label = ${LABEL.none} THEN ${isSparse} AND ${hasOnlyFigures}
    ELSE (${isSparse} OR ${IS_STATISTIC} OR (${IS_TOTAL_OF_COMPANIES})) AND partner IS DISTINCT FROM '${WORLD}' AND hs IS DISTINCT FROM '${ALL_GOODS}' END, false)`;
  if ((await scratch.count(`${STAGED} WHERE ${ofFile} AND ${mayBeSum}`)) === 0) return;
  // A row with no date is no record in any case, so it may miss the sum by its rounding.
  const equals = (sum: string): string =>
    `abs(amount - ${sum}) <= 0.01 + abs(amount) * CASE WHEN is_undated THEN ${TOLERANCE} ELSE 1e-6 END`;
  await setAside(
    scratch,
    `row_no IN (
      WITH lines AS (
        SELECT row_no, row_no % ${SLOTS_PER_LINE} AS slot, ${AMOUNT} AS amount, ${mayBeSum} AS may_be_sum, label > 0 AND ${isSparse} AS is_sparse, date IS NULL AS is_undated, date,
          sum(may_be_sum::INTEGER) OVER (PARTITION BY slot ORDER BY row_no DESC) AS run
        FROM ${STAGED} WHERE ${ofFile}),
      runs AS (SELECT slot, run, sum(amount) AS total, count(*) AS parts FROM lines WHERE NOT may_be_sum GROUP BY ALL),
      wholes AS (SELECT slot, sum(total) AS total, sum(parts) AS parts FROM runs GROUP BY ALL),
      periods AS (SELECT slot, date, sum(amount) AS total, count(*) AS parts FROM lines WHERE NOT may_be_sum GROUP BY ALL)
      SELECT row_no FROM lines LEFT JOIN runs USING (slot, run) JOIN wholes USING (slot) LEFT JOIN periods USING (slot, date)
      WHERE may_be_sum AND amount <> 0 AND ((${equals('runs.total')} AND (runs.parts > 1 OR is_sparse))
        OR (${equals('periods.total')} AND periods.parts > 1) OR ((run = 1 OR is_undated) AND ${equals('wholes.total')} AND wholes.parts > 1)))`,
    'totals',
    'sumLine',
  );
}

/** Sets aside footers and subtotals, and then the rows that make no record. */
export async function checkLines(scratch: Scratch, plan: Plan, fileNo: number): Promise<void> {
  const ofFile = `file_no = ${fileNo}`;
  if (Object.keys({ ...plan.options.only, ...plan.remembered.only }).length > 0)
    await setAside(scratch, `${ofFile} AND problem = 'rowLeftOut'`, 'totals', 'rowLeftOut');
  if (!plan.layout?.verbatim) {
    const { usualCells } = await scratch.row<{ usualCells: number }>(
      `SELECT coalesce(arg_max(filled_cells, (rows, filled_cells)), 0) AS usualCells
       FROM (SELECT filled_cells, count(*) AS rows FROM ${STAGED} WHERE ${ofFile} AND problem IS NULL GROUP BY ALL)`,
    );
    const lines = { ofFile, usualCells, isSparse: `filled_cells < ${usualCells}` };
    await settleDoubtfulNotes(scratch, plan, ofFile);
    await keyFooters(scratch, lines);
    await setAsideLabelledSums(scratch, lines);
    await dropNotes(scratch, plan, lines);
    await setAsideProvenSums(scratch, plan, lines);
  }
  await setAside(scratch, `${ofFile} AND problem IS NOT NULL`, 'rejected');
  await setAside(scratch, `${ofFile} AND flow_level = 'both'`, 'totals', 'bothFlows');
}

import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import type { Overlap } from '../../../contract/data/imports/index.ts';
import { nameKey, normalizeName } from '../../store/index.ts';
import type { Scratch } from '../scratch.ts';
import { firstDayOf, SCOPE, type Cells, type Comparison } from './cells.ts';
import { everyRecordSql, FIRST_NEW_OWNER, isOwnedBy, SIGNS } from './records.ts';
import { sameSql, withUsd } from '../staging.ts';

const MAX_LISTED = 50;

const SPAN = ['dataset', 'reporter_key', 'flow', 'period'];

async function vanishingCompanies(scratch: Scratch, removed: string, added: string): Promise<string[]> {
  const names = (
    table: string,
  ): string => `(SELECT name, count(*) AS records FROM (SELECT unnest([importer, exporter, manufacturer]) AS name FROM ${table})
      WHERE name IS NOT NULL GROUP BY name)`;
  const plain = `regexp_replace(lower(name), '[^\\pL\\pN]', '', 'g')`;
  const rows = await scratch.rows<{ name: string }>(
    `SELECT name FROM ${names(removed)} WHERE ${plain} NOT IN (SELECT ${plain} FROM ${names(added)})
     ORDER BY records DESC, name LIMIT ${MAX_LISTED * 4}`,
  );
  const named = rows.filter(({ name }) => nameKey(name) !== null);
  return [...Map.groupBy(named, ({ name }) => normalizeName(name)).values()]
    .flatMap(([first]) => first?.name ?? [])
    .slice(0, MAX_LISTED);
}

/**
 * A record goes whole, so the rows of later files must cover every month of it. Where they have some of its goods only
 * in parts of its period, their rows of the whole period do not count.
 */
async function whyNotReplace(scratch: Scratch, cells: string, going: string): Promise<Message | null> {
  const span = ['owner', ...SPAN];
  const [short] = await scratch.rows<{ period: string; months: number }>(
    `WITH later AS MATERIALIZED (
       SELECT old.*, goods, greatest(new.first, old.first) AS own_first, least(new.last, old.last) AS own_last,
         own_first = old.first AND own_last = old.last AS is_whole
       FROM (SELECT DISTINCT ${span.join(', ')}, first, last FROM ${going} WHERE first < last) AS old
       JOIN (SELECT DISTINCT owner, dataset, reporter_key, flow, goods, first, last FROM ${cells}
         WHERE owner IN (SELECT DISTINCT new_owner FROM ${going})) AS new
       ON ${sameSql(['dataset', 'reporter_key', 'flow'], 'old', 'new')} AND old.owner < new.owner
       WHERE new.first <= old.last AND old.first <= new.last),
     in_parts AS (
       SELECT DISTINCT (${span.join(', ')}) FROM later SEMI JOIN ${going} USING (${span.join(', ')}, goods)
       GROUP BY ${span.join(', ')}, goods HAVING NOT bool_or(is_whole))
     SELECT period, count(DISTINCT month)::INTEGER AS months
     FROM (SELECT *, unnest(range(own_first, own_last + 1)) AS month FROM (SELECT DISTINCT * EXCLUDE goods FROM later
       WHERE NOT (is_whole AND (${span.join(', ')}) IN (FROM in_parts))))
     GROUP BY ${span.join(', ')}, first, last HAVING months <= last - first ORDER BY ALL LIMIT 1`,
  );
  if (!short) return null;
  const { period, months } = short;
  return /^\d{4}$/.test(period)
    ? message('monthsCannotReplaceYear', { year: period, months })
    : message('partCannotReplacePeriod', short);
}

/** Sorts the records around a replacement into those that it would remove, add and keep, and tells of them. */
export async function describeOverlap(
  { scratch, snapshot, sheets, stored, duplicates }: Comparison,
  { meeting, reaching, meets }: Cells,
  pairs: string,
  going: string,
): Promise<{ overlap: Overlap; replaced: string }> {
  const fates = scratch.newName('fates');
  const { first, last } = await scratch.row<{ first: number; last: number }>(
    `SELECT min(first)::INTEGER AS first, max(last)::INTEGER AS last FROM ${meeting}`,
  );
  const records = everyRecordSql(
    stored,
    'date, partner, coalesce(hs, product) AS named_goods, importer, exporter, manufacturer, usd',
    (from) => withUsd(`(FROM ${from} WHERE date >= ${firstDayOf(first)} AND date < ${firstDayOf(last + 1)})`),
  );
  // Some files replace a whole cell, and others only its records of their own days.
  const replacer = `coalesce(gone.file_no,
    list_min([part.file_no FOR part IN gone.parts IF own.date BETWEEN part.from_day AND part.to_day]))`;
  await scratch.run(
    `CREATE TABLE ${fates} AS WITH replacing AS (
       SELECT DISTINCT new.owner, ${SPAN.map((name) => `new.${name}`).join(', ')}
       FROM (SELECT DISTINCT owner, ${SPAN.join(', ')}, met_period, met_rest FROM ${reaching}) AS new
       JOIN (SELECT DISTINCT new_owner, owner, ${SPAN.join(', ')}, rest FROM ${going}) AS old ON ${meets.scope} AND old.new_owner = new.owner),
     spans AS (SELECT ${SPAN.join(', ')} FROM ${going} UNION SELECT ${SPAN.join(', ')} FROM replacing)
     SELECT own.* EXCLUDE (date) REPLACE (${replacer} AS file_no),
       CASE WHEN ${replacer} IS NOT NULL THEN 'removed' WHEN replacing.owner IS NOT NULL THEN 'added'
         WHEN -key NOT IN (SELECT row_no FROM ${duplicates}) THEN 'kept' END AS fate
     FROM ${records} AS own SEMI JOIN spans USING (${SPAN.join(', ')})
     LEFT JOIN (SELECT ${SCOPE.join(', ')}, min(file_no) FILTER (from_day IS NULL) AS file_no,
         list({from_day: from_day, to_day: to_day, file_no: file_no}) FILTER (from_day IS NOT NULL) AS parts
       FROM ${going} GROUP BY ALL) AS gone ON ${sameSql(SCOPE, 'own', 'gone')}
     LEFT JOIN replacing ON ${sameSql(['owner', ...SPAN], 'own', 'replacing')}`,
  );
  const [removed, added, kept] = ['removed', 'added', 'kept'].map(
    (fate) => `(FROM ${fates} WHERE fate = '${fate}')`,
  ) as [string, string, string];
  // A duplicate of a record that is kept is not added a second time.
  await scratch.run(
    `DELETE FROM ${fates} WHERE fate = 'added' AND -key IN (SELECT row_no FROM ${duplicates} WHERE original IN (SELECT key FROM ${kept}))`,
  );

  const filesOf = async (records: string): Promise<string[]> => {
    const owners = await scratch.rows<{ owner: number }>(
      `SELECT DISTINCT owner::DOUBLE AS owner FROM ${records} ORDER BY ALL`,
    );
    const names = owners.map(
      ({ owner }) =>
        sheets.find(({ sourceNo }) => FIRST_NEW_OWNER + sourceNo === owner)?.plan.table.file.name ??
        snapshot.files.find((file) => isOwnedBy(owner, file))?.name,
    );
    return [...new Set(names.filter((name) => name !== undefined))];
  };
  const listed = async (column: string, from: string, except = ''): Promise<string[]> => {
    const known =
      except &&
      `AND lower(${column}) NOT IN (SELECT DISTINCT lower(${column}) FROM ${except} WHERE ${column} IS NOT NULL)`;
    const rows = await scratch.rows<{ name: string }>(
      `SELECT DISTINCT ${column} AS name FROM ${from} WHERE ${column} IS NOT NULL ${known} ORDER BY ALL LIMIT ${MAX_LISTED}`,
    );
    return rows.map(({ name }) => name);
  };
  const figures = (fate: string): string =>
    `{records: (count(*) FILTER (fate = '${fate}'))::DOUBLE, valueUsd: sum(usd) FILTER (fate = '${fate}')} AS ${fate}`;
  const periods = await scratch.rows<Overlap['periods'][number]>(
    `SELECT period, ${['removed', 'added', 'kept'].map(figures).join(', ')} FROM ${fates} GROUP BY period ORDER BY period`,
  );
  const { sign } = await scratch.row<{ sign: number }>(`SELECT min(sign) AS sign FROM ${pairs}`);
  const [files, overlappedFiles] = [await filesOf(`(SELECT new_owner AS owner FROM ${going})`), await filesOf(going)];
  const overlap = {
    message: message(SIGNS[sign] ?? 'overlapFound', {
      files: files.slice(0, 5).join(', '),
      others: overlappedFiles.slice(0, 5).join(', '),
      periods: [...new Set([periods[0]?.period, periods.at(-1)?.period])].join(' – '),
    }),
    files,
    overlappedFiles,
    periods,
    vanishingPartners: await listed('partner', removed, added),
    vanishingCompanies: await vanishingCompanies(scratch, removed, added),
    vanishingGoods: await listed('named_goods', removed, added),
    keptGoods: await listed('named_goods', kept),
    keptFiles: await filesOf(kept),
    cannotReplace: await whyNotReplace(scratch, meeting, going),
  };
  return { overlap, replaced: `(SELECT key, file_no FROM ${removed})` };
}

import { message } from '../../../../contract/catalogue.ts';
import type { Overlap } from '../../../../contract/imports/index.ts';
import { WORLD } from '../../../../contract/trade/fields.ts';
import { nameKey, normalizeName, type Snapshot } from '../../store/index.ts';
import { GOODS } from '../check/goods.ts';
import type { Sheet } from '../plan-files.ts';
import type { Scratch } from '../scratch.ts';
import { MONTH_OR_YEAR, sameSql, STAGED } from '../staging.ts';
import { withUsd } from './stored.ts';

const MAX_LISTED = 50;
const FILES_PER_IMPORT = 2 ** 21;
/** Owners are files in the order of their arrival. Those of this import come after all stored ones. */
const FIRST_NEW_OWNER = 2 ** 52;
const KEYS = 'owner, dataset, reporter, flow, partner, goods, period';
const SCOPE = ['owner', 'dataset', 'reporter', 'flow', 'goods', 'period'];

export interface Replacement {
  overlap: Overlap;
  /** A table of the stored records (`id`) and the staged rows (`row_no`) that would go, and the `file_no` that replaces each. */
  retiring: string;
}

export interface Comparison {
  scratch: Scratch;
  snapshot: Snapshot;
  stored: string | undefined;
  sheets: Sheet[];
  /** The table of the rows that are duplicates. */
  duplicates: string;
}

function everyRecordSql({ stored, duplicates }: Comparison): string {
  const columns = `dataset, reporter, flow, partner, nullif(${GOODS}, '[]') AS named_goods, coalesce(named_goods, '') AS goods,
    ${MONTH_OR_YEAR} AS period, importer, exporter, manufacturer, usd, file_no`;
  const own = `SELECT ${FIRST_NEW_OWNER} + source_no AS owner, NULL::BIGINT AS id, row_no,
    row_no NOT IN (FROM ${duplicates}) AS is_new, ${columns} FROM ${withUsd(STAGED)}`;
  if (!stored) return `(${own})`;
  return `(${own} UNION ALL SELECT import_id::BIGINT * ${FILES_PER_IMPORT} + file_no, id, NULL, false, ${columns} FROM ${withUsd(stored)})`;
}

/** Whether the cells `new` and `old` hold some of the same trade, with or without regard to partners. */
async function meetingSql(scratch: Scratch, cells: string): Promise<{ scope: string; partner: string }> {
  // The coarsest level that occurs gives an equality to join on, which keeps the comparison from being quadratic.
  const coarsest = await scratch.row<{ goods: number; period: number; reporter: boolean; partner: boolean }>(
    `SELECT min(length(goods))::INTEGER AS goods, min(length(period))::INTEGER AS period,
       bool_or(reporter = '${WORLD}') AS reporter, bool_or(partner = '${WORLD}') AS partner FROM ${cells}`,
  );
  const nested = (
    key: 'goods' | 'period',
  ): string => `left(new.${key}, ${coarsest[key]}) = left(old.${key}, ${coarsest[key]})
    AND (starts_with(new.${key}, old.${key}) OR starts_with(old.${key}, new.${key}))`;
  const country = (key: 'reporter' | 'partner'): string =>
    `(${sameSql([key], 'new', 'old')}${coarsest[key] ? ` OR '${WORLD}' IN (new.${key}, old.${key})` : ''})`;
  return {
    scope: `new.dataset = old.dataset AND new.flow = old.flow AND ${country('reporter')} AND ${nested('goods')} AND ${nested('period')}`,
    partner: country('partner'),
  };
}

async function vanishingCompanies(scratch: Scratch, removed: string, added: string): Promise<string[]> {
  const names = (table: string): string => `SELECT unnest([importer, exporter, manufacturer]) AS name FROM ${table}`;
  const plain = `regexp_replace(lower(name), '[^\\pL\\pN]', '', 'g')`;
  const rows = await scratch.rows<{ name: string }>(
    `SELECT name FROM (${names(removed)}) WHERE ${plain} NOT IN (SELECT ${plain} FROM (${names(added)}) WHERE name IS NOT NULL)
       AND name IS NOT NULL GROUP BY name ORDER BY count(*) DESC, name LIMIT ${MAX_LISTED * 4}`,
  );
  const named = rows.filter(({ name }) => nameKey(name) !== null);
  return [...Map.groupBy(named, ({ name }) => normalizeName(name)).values()]
    .flatMap(([first]) => first?.name ?? [])
    .slice(0, MAX_LISTED);
}

async function describe(
  { scratch, snapshot, sheets }: Comparison,
  tables: Record<'cells' | 'scopes' | 'removed' | 'added', string>,
): Promise<Overlap> {
  const { cells, scopes, removed, added } = tables;
  const namesOf = async (owner: string): Promise<string[]> => {
    const owners = await scratch.rows<{ owner: number }>(
      `SELECT DISTINCT ${owner}::DOUBLE AS owner FROM ${scopes} ORDER BY ALL`,
    );
    const names = owners.map(
      (row) =>
        sheets.find(({ sourceNo }) => FIRST_NEW_OWNER + sourceNo === row.owner)?.plan.table.file.name ??
        snapshot.files.find(({ importId, fileNo }) => importId * FILES_PER_IMPORT + fileNo === row.owner)?.name,
    );
    return [...new Set(names.filter((name) => name !== undefined))];
  };
  const [files, overlappedFiles] = [await namesOf('new.owner'), await namesOf('old.owner')];
  const side = (table: string): string =>
    `(SELECT period, count(*)::DOUBLE AS records, sum(usd) AS usd FROM ${table} GROUP BY ALL) AS ${table}`;
  const figures = (table: string): string => `{records: coalesce(${table}.records, 0), valueUsd: ${table}.usd}`;
  const periods = await scratch.rows<Overlap['periods'][number]>(
    `SELECT period, ${figures(removed)} AS removed, ${figures(added)} AS added
     FROM ${side(removed)} FULL JOIN ${side(added)} USING (period) ORDER BY period`,
  );
  const partners = await scratch.rows<{ partner: string }>(
    `SELECT partner FROM ${removed} WHERE partner IS NOT NULL EXCEPT SELECT partner FROM ${added} ORDER BY ALL LIMIT ${MAX_LISTED}`,
  );
  const [short] = await scratch.rows<{ year: string; months: number }>(
    `SELECT wanted.year, count(DISTINCT own.period)::INTEGER AS months
     FROM (SELECT DISTINCT new.dataset AS dataset, new.reporter AS reporter, new.flow AS flow, old.period AS year
       FROM ${scopes} WHERE length(old.period) < length(new.period)) AS wanted
     JOIN ${cells} AS own ON ${sameSql(['dataset', 'reporter', 'flow'], 'wanted', 'own')} AND left(own.period, 4) = wanted.year
     WHERE own.owner >= ${FIRST_NEW_OWNER} AND length(own.period) > 4
     GROUP BY wanted.dataset, wanted.reporter, wanted.flow, wanted.year HAVING months < 12 ORDER BY ALL LIMIT 1`,
  );
  return {
    message: message('overlapFound', {
      files: files.slice(0, 5).join(', '),
      others: overlappedFiles.slice(0, 5).join(', '),
      periods: [...new Set([periods[0]?.period, periods.at(-1)?.period])].join(' – '),
    }),
    files,
    overlappedFiles,
    periods,
    vanishingPartners: partners.map(({ partner }) => partner),
    vanishingCompanies: await vanishingCompanies(scratch, removed, added),
    cannotReplace: short ? message('monthsCannotReplaceYear', short) : null,
  };
}

/**
 * Finds where new rows fall in what another file covers, and what replacing would do. With `evenUnchanged`, a file
 * that only repeats some of another's rows counts as its revision too.
 */
export async function findOverlap(comparison: Comparison, evenUnchanged: boolean): Promise<Replacement | undefined> {
  const { scratch, stored, sheets } = comparison;
  if (!stored && new Set(sheets.map(({ sourceNo }) => sourceNo)).size < 2) return undefined;
  const records = everyRecordSql(comparison);
  const tables = {
    cells: scratch.newName('cells'),
    scopes: scratch.newName('scopes'),
    removed: scratch.newName('removed'),
    added: scratch.newName('added'),
  };
  const { cells, scopes, removed, added } = tables;
  const rows = await scratch
    .run(
      `CREATE TABLE ${cells} AS SELECT ${KEYS}, bool_or(is_new) AS is_new, min(file_no) AS file_no FROM ${records}
     WHERE dataset IN (SELECT dataset FROM ${STAGED}) GROUP BY ALL`,
    )
    .then(() => scratch.count(cells));
  if (rows === 0) return undefined;
  const meets = await meetingSql(scratch, cells);

  const pairs = scratch.newName('pairs');
  await scratch.run(`CREATE TABLE ${pairs} (new_owner BIGINT, old_owner BIGINT)`);
  const pair = (which: string): Promise<number> =>
    scratch.run(
      `INSERT INTO ${pairs} SELECT DISTINCT new.owner, old.owner FROM (FROM ${cells} WHERE ${which}) AS new
       JOIN ${cells} AS old ON ${meets.scope} AND ${meets.partner} AND old.owner < new.owner`,
    );
  if ((await pair('is_new')) === 0 && !(evenUnchanged && (await pair(`owner >= ${FIRST_NEW_OWNER}`)) > 0))
    return undefined;

  const scopesOf = (owner: string): string =>
    `(SELECT ${SCOPE.join(', ')}, min(file_no) AS file_no FROM ${cells} WHERE owner IN (SELECT ${owner} FROM ${pairs}) GROUP BY ALL)`;
  await scratch.run(
    `CREATE TABLE ${scopes} AS SELECT new, old FROM ${scopesOf('new_owner')} AS new JOIN ${scopesOf('old_owner')} AS old ON ${meets.scope}
     SEMI JOIN ${pairs} ON new_owner = new.owner AND old_owner = old.owner`,
  );
  for (const [table, side] of [
    [removed, 'old'],
    [added, 'new'],
  ] as const) {
    await scratch.run(
      `CREATE TABLE ${table} AS SELECT own.* REPLACE (scope.file_no AS file_no) FROM ${records} AS own
       JOIN (SELECT ${SCOPE.map((key) => `${side}.${key} AS ${key}`).join(', ')}, min(new.file_no) AS file_no FROM ${scopes} GROUP BY ALL) AS scope
       ON ${sameSql(SCOPE, 'own', 'scope')}`,
    );
  }
  return { overlap: await describe(comparison, tables), retiring: removed };
}

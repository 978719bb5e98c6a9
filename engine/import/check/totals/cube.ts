import { message } from '../../../../contract/catalogue.ts';
import { setAside, STAGED } from '../../staging.ts';
import { AMOUNTS, TOLERANCE, type Statistics } from '../statistics.ts';
import { recordTotals } from '../reconciliation.ts';

/** One way in which rows may hold each other: by partner, by goods, by period. */
export interface Axis {
  key: string;
  /** Each name with every total above it. */
  links: [name: string, wider: string][];
  /** Totals whose excess over their members cannot be told from other rows. */
  withoutRest: string[];
  /** How the columns of a total's row change when it becomes a rest. `total` is its cell. */
  asRest: Record<string, string>;
}

export interface Cube {
  /** A FROM item with `row_no`, `amount`, `detail`, the amounts and the keys. */
  rows: string;
  axes: Axis[];
  /** The keys on which a total and its members agree. */
  fixed: string[];
}

interface Tables {
  cells: string;
  /** Each `cell` with every `total` above it. */
  pairs: string;
  totals: string;
}

/** Gives each total the sum of the rows below it that are no totals. */
async function sumMembers({ scratch }: Statistics, { rows, axes, fixed }: Cube): Promise<Tables> {
  const [cells, pairs, totals] = [scratch.newName('cells'), scratch.newName('pairs'), scratch.newName('totals')];
  const keys = [...axes.map(({ key }) => key), ...fixed];
  const each = (sql: (amount: string) => string): string => AMOUNTS.map(sql).join(', ');
  await scratch.run(
    `CREATE TABLE ${cells} AS SELECT min(first_row) AS cell, ${keys.join(', ')}, hash(0, ${fixed.join(', ') || '0'}) AS context,
       sum(amount) AS amount, max(largest) AS largest, sum(largest) AS by_detail, sum(copies) AS copies, min(unit) AS unit, min(unit) = max(last_unit) AS has_one_unit,
       ${each((name) => `sum(${name}) AS ${name}, arg_max(top_${name}, largest) AS top_${name}`)}
     FROM (SELECT ${keys.join(', ')}, detail, min(row_no) AS first_row, sum(amount) AS amount, max(amount) AS largest, count(*) AS copies,
         min(coalesce(unit, '')) FILTER (quantity IS NOT NULL) AS unit, max(coalesce(unit, '')) FILTER (quantity IS NOT NULL) AS last_unit,
         ${each((name) => `sum(${name}) AS ${name}, arg_max(${name}, amount) AS top_${name}`)}
       FROM ${rows} GROUP BY ALL) GROUP BY ${keys.join(', ')}`,
  );
  const [joins, depths]: [string[], string[]] = [[], []];
  for (const { key, links } of axes) {
    const table = await scratch.tableOf({ name: 'VARCHAR', wider: 'VARCHAR' }, links);
    await scratch.run(`INSERT INTO ${table} SELECT DISTINCT ${key}, ${key} FROM ${cells}`);
    joins.push(`JOIN (SELECT DISTINCT * FROM ${table}) AS by_${key} ON by_${key}.name = part.${key}`);
    depths.push(`(SELECT count(DISTINCT wider) FROM ${table} WHERE name = own.${key})`);
  }
  await scratch.run(
    `CREATE TABLE ${pairs} AS SELECT total.cell AS total, part.cell, ${axes.map(({ key }) => `part.${key} <> total.${key} AS by_${key}`).join(', ')}
     FROM ${cells} AS part ${joins.join(' ')} JOIN ${cells} AS total ON total.context = part.context AND total.cell <> part.cell
       AND ${axes.map(({ key }) => `total.${key} = by_${key}.wider`).join(' AND ')}`,
  );
  const isNear = (a: string, b: string): string => `abs(${a} - ${b}) <= abs(${b}) * ${TOLERANCE}`;
  // Several rows may be one total: its shares by port, its subtotals with or without it, or it under two names.
  // A spreadsheet's sum of the whole column counts the other totals too.
  const isBlindSum = `abs(2 * largest - amount - below) <= largest * 1e-6 AND (copies > 1 OR below > parts)`;
  const theirs = `CASE WHEN ${isBlindSum} THEN CASE WHEN copies > 1 THEN amount - largest ELSE parts END WHEN copies = 1 OR ${isNear('parts', 'amount')} THEN amount
    WHEN ${isNear('parts', 'largest')} OR (copies > 2 AND ${isNear('amount', '2 * largest')}) THEN largest ELSE by_detail END`;
  await scratch.run(
    `CREATE TABLE ${totals} AS SELECT own.*, summed.* EXCLUDE (total), ${theirs} AS theirs, ${depths.join(' + ')} AS depth,
       cell NOT IN (SELECT cell FROM ${pairs}) AS is_top, false AS is_rest, ${each((name) => `NULL::DECIMAL(38, 6) AS rest_${name}`)}
     FROM ${cells} AS own JOIN (
       SELECT total, coalesce(sum(amount), 0) AS parts, count(*) AS members, ${axes.map(({ key }) => `bool_or(by_${key}) AS by_${key}`).join(', ')},
         CASE WHEN min(unit) = max(unit) AND bool_and(has_one_unit) THEN min(unit) END AS parts_unit, ${each((name) => `sum(${name}) AS parts_${name}`)}
       FROM ${pairs} JOIN ${cells} USING (cell) WHERE cell NOT IN (SELECT total FROM ${pairs}) GROUP BY total) AS summed ON summed.total = cell
     JOIN (SELECT total AS id, sum(amount) AS below FROM ${pairs} JOIN ${cells} USING (cell) GROUP BY total) ON id = cell`,
  );
  return { cells, pairs, totals };
}

/** Works from the narrowest totals up, so that a rest is a member of the totals above it. */
async function workOutRests(
  { scratch, measure }: Statistics,
  { axes }: Cube,
  { pairs, totals }: Tables,
): Promise<string> {
  const [gaps, nested] = [scratch.newName('gaps'), scratch.newName('nested')];
  const mayRest = [];
  for (const { key, withoutRest } of axes) {
    const names = withoutRest.map((name) => [name]);
    if (names.length > 0) mayRest.push(`AND ${key} NOT IN (FROM ${await scratch.tableOf({ name: 'VARCHAR' }, names)})`);
  }
  await scratch.run(
    `CREATE TABLE ${gaps} AS FROM ${totals} WHERE theirs - parts > theirs * ${TOLERANCE} AND theirs IN (amount, largest, amount - largest) ${mayRest.join(' ')}`,
  );
  const depths = await scratch.rows<{ depth: number }>(
    `SELECT DISTINCT depth::INTEGER AS depth FROM ${gaps} ORDER BY depth DESC`,
  );
  if (depths.length === 0) return gaps;
  await scratch.run(
    `CREATE TABLE ${nested} AS SELECT total, cell FROM ${pairs} WHERE total IN (SELECT cell FROM ${gaps}) AND cell IN (SELECT cell FROM ${gaps})`,
  );
  const left = (name: string): string =>
    `CASE WHEN theirs = amount THEN ${name} WHEN theirs = largest THEN top_${name} ELSE ${name} - top_${name} END - coalesce(parts_${name}, 0) - coalesce(below.below_${name}, 0)`;
  const isComparable = (name: string): string =>
    name === 'quantity'
      ? 'has_one_unit AND unit = parts_unit'
      : `parts_${name} IS NOT NULL OR '${name}' = '${measure}'`;
  for (const { depth } of depths) {
    await scratch.run(
      `UPDATE ${gaps} SET is_rest = ${left(measure)} > theirs * ${TOLERANCE} AND (${isComparable(measure)}),
         ${AMOUNTS.map((name) => `rest_${name} = CASE WHEN (${isComparable(name)}) AND ${left(name)} >= 0 THEN ${left(name)} END`).join(', ')}
       FROM (SELECT own.cell AS id, ${AMOUNTS.map((name) => `sum(rest.rest_${name}) FILTER (rest.is_rest) AS below_${name}`).join(', ')}
         FROM ${gaps} AS own LEFT JOIN ${nested} ON total = own.cell LEFT JOIN ${gaps} AS rest ON rest.cell = ${nested}.cell
         WHERE own.depth = ${depth} GROUP BY ALL) AS below WHERE cell = id`,
    );
  }
  await scratch.run(
    `UPDATE ${totals} AS own SET parts = own.parts + rests.amount
     FROM (SELECT total, sum(rest_${measure})::DOUBLE AS amount FROM (SELECT total, cell FROM ${pairs} UNION ALL SELECT cell, cell FROM ${gaps})
       JOIN ${gaps} USING (cell) WHERE is_rest GROUP BY total) AS rests WHERE own.cell = rests.total`,
  );
  return gaps;
}

/** Whether nearly all totals equal their members, as chance would not have them. */
export async function holdsExactly(statistics: Statistics, cube: Cube): Promise<boolean> {
  const { totals } = await sumMembers(statistics, cube);
  const { exact, all, plural } = await statistics.scratch.row<Record<'exact' | 'all' | 'plural', number>>(
    `SELECT count(*) FILTER (is_exact)::DOUBLE AS exact, count(*)::DOUBLE AS "all", count(*) FILTER (is_exact AND members > 1)::DOUBLE AS plural
     FROM (SELECT *, abs(theirs - parts) <= abs(theirs) * 1e-4 AS is_exact FROM ${totals})`,
  );
  return plural > 1 && exact >= all * 0.8;
}

/** Sets aside each total that has members, and keeps what it holds beyond them as a "Rest of …" row. */
export async function replaceTotals(statistics: Statistics, { rows, fixed, axes: all }: Cube): Promise<void> {
  const { scratch, plan } = statistics;
  const axes = all.filter(({ links }) => links.length > 0);
  if (axes.length === 0) return;
  const cube = { rows, axes, fixed: [...fixed, ...all.filter((axis) => !axes.includes(axis)).map(({ key }) => key)] };
  const tables = await sumMembers(statistics, cube);
  const { cells, pairs, totals } = tables;
  const gaps = await workOutRests(statistics, cube, tables);
  await recordTotals(statistics, `${totals} WHERE is_top`);
  const [worst] = await scratch.rows<{ count: number; where: string; total: number; parts: number }>(
    `SELECT (count(*) OVER ())::DOUBLE AS count, round(theirs, 2) AS total, round(parts, 2) AS parts,
       concat_ws(', ', period, flow, nullif(reporter, ''), nullif(partner, ''), nullif(trim(goods, '[]'), '')) AS "where"
     FROM ${totals} WHERE parts - theirs > abs(theirs) * ${TOLERANCE} AND is_top ORDER BY parts - theirs DESC, "where" LIMIT 1`,
  );
  if (worst) plan.warnings.push(message('partsDiffer', worst));

  const same = [...axes.map(({ key }) => key), ...cube.fixed].map(
    (key) => `own.${key} IS NOT DISTINCT FROM total.${key}`,
  );
  const ofTotals = `SELECT row_no FROM ${rows} AS own SEMI JOIN ${totals} AS total ON ${same.join(' AND ')}`;
  await setAside(
    scratch,
    `row_no IN (${ofTotals}) AND row_no NOT IN (SELECT cell FROM ${gaps} WHERE is_rest)`,
    'totals',
    'totalOfParts',
  );
  const renamings = axes.flatMap(({ key, asRest }) =>
    Object.entries(asRest).map(
      ([column, sql]) => `${column} = CASE WHEN total.by_${key} THEN ${sql} ELSE own.${column} END`,
    ),
  );
  const rests = await scratch.run(
    `UPDATE ${STAGED} AS own SET ${[...renamings, ...AMOUNTS.map((name) => `${name} = rest_${name}`)].join(', ')},
       unit = CASE WHEN rest_quantity IS NOT NULL THEN own.unit END, other_cells = NULL
     FROM ${gaps} AS total WHERE is_rest AND own.row_no = total.cell`,
  );
  if (rests > 0) plan.warnings.push(message('restsKept', { count: rests }));
  for (const table of [cells, pairs, totals, gaps]) await scratch.run(`DROP TABLE ${table}`);
}

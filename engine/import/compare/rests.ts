import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { AMOUNT_COLUMNS, INPUT_COLUMNS } from '../../store/index.ts';
import type { Scratch } from '../scratch.ts';
import { AMOUNT, STAGED } from '../staging.ts';
import { areaOf, holds } from './countries.ts';
import { everyRecordSql, FIRST_NEW_OWNER, isRest } from './records.ts';

/*
 * A "Rest of …" row is its total less the members that are known. So a stored one gives up what this import's rows
 * have of it, and takes back what they replace; and a staged one gives up what other files have.
 */

/** A rest that names one of these holds only the trade that has it too. */
const SHARES = ['transit', 'transport', 'trade_mode', 'port', 'foreign_port', 'origin_place'];
const CELL = ['dataset', 'flow', 'reporter_key', 'partner_key', 'goods', 'period', 'rest', ...SHARES];
const COLUMNS = `${[...SHARES, ...AMOUNT_COLUMNS].join(', ')}, currency, unit, hash(${CELL.join(', ')}) AS cell`;
const MEASURED_IN: Record<string, string> = { value: 'currency', quantity: 'unit' };
/** All that is stored is one side, and each new file another. */
const SIDE = `CASE WHEN owner < ${FIRST_NEW_OWNER} THEN 0 ELSE owner END`;
/** How deep rests may lie within one another. */
const MAX_DEPTH = 6;
const TOLERANCE = 0.005;

export interface Netting {
  scratch: Scratch;
  stored: string | undefined;
  duplicates: string;
  /** A table of the `key` of each record that is replaced, and the `file_no` that replaces it. */
  replaced?: string;
}

/** Tables of each rest with what is left of it, and of the members that it gave up. */
export interface Rests {
  nets: string;
  members: string;
}

async function holdersOf(scratch: Scratch, rests: string, members: string): Promise<string> {
  const areasIn = async (table: string) =>
    (
      await scratch.rows<{ key: string }>(`SELECT DISTINCT unnest([reporter_key, partner_key]) AS key FROM ${table}`)
    ).map(({ key }) => areaOf(key));
  const groups = (await areasIn(rests)).filter(({ width }) => width > 1);
  const pairs = (await areasIn(members)).flatMap((inner) =>
    [inner, ...groups.filter((outer) => outer.key !== inner.key && holds(outer, inner))].map((outer) => [
      inner.key,
      outer.key,
      outer.width,
    ]),
  );
  return scratch.tableOf({ name: 'VARCHAR', holder: 'VARCHAR', width: 'INTEGER' }, pairs);
}

/** Gives each row to the narrowest rest that holds it, on each side that does not list the same trade itself. */
async function assignMembers(
  { scratch, duplicates, replaced }: Netting,
  records: string,
  rests: string,
): Promise<string> {
  const isGone = replaced ? `key IN (SELECT key FROM ${replaced})` : 'false';
  const candidates = scratch.newName('candidates');
  await scratch.run(
    `CREATE TABLE ${candidates} AS WITH listed AS (
       SELECT DISTINCT cell, ${SIDE} AS side FROM ${records} WHERE NOT ${isGone})
     SELECT * FROM (SELECT record.*, side, CASE WHEN ${isGone} THEN -1 ELSE 1 END AS sign
       FROM ${records} AS record JOIN (SELECT DISTINCT dataset, side FROM ${rests}) USING (dataset)) AS own
     WHERE CASE WHEN sign < 0 THEN side = 0 ELSE ${SIDE} <> side END
       AND (sign < 0 OR CASE WHEN rest > 0 THEN key IN (SELECT arg_min(key, side) FROM ${rests} GROUP BY cell)
         ELSE -key NOT IN (SELECT row_no FROM ${duplicates}) END)
       AND NOT EXISTS (FROM listed WHERE listed.cell = own.cell AND listed.side = own.side)`,
  );
  const holders = await holdersOf(scratch, rests, candidates);
  const members = scratch.newName('members');
  await scratch.run(
    `CREATE TABLE ${members} AS WITH placed AS MATERIALIZED (
       SELECT own.*, reporters.holder AS in_reporter, partners.holder AS in_partner, left(goods, digits) AS in_goods,
         spans.period AS in_period, reporters.width * partners.width AS width
       FROM ${candidates} AS own JOIN ${holders} AS reporters ON reporters.name = reporter_key
       JOIN ${holders} AS partners ON partners.name = partner_key
       JOIN (SELECT DISTINCT length(goods) AS digits FROM ${rests}) ON digits <= length(goods)
       JOIN (SELECT DISTINCT period, first, last FROM ${rests}) AS spans ON spans.first <= own.first AND own.last <= spans.last)
     SELECT total.key AS rest_key, own.key, own.file_no, own.rest, sign,
       ${AMOUNT_COLUMNS.map((name) => `own.${name}`).join(', ')}, own.currency, own.unit
     FROM placed AS own JOIN ${rests} AS total ON total.side = own.side AND total.dataset = own.dataset AND total.flow = own.flow
       AND total.reporter_key = in_reporter AND total.partner_key = in_partner AND total.goods = in_goods AND total.period = in_period
     WHERE (NOT ${isRest('total', 'goods')} OR own.goods <> total.goods OR ${isRest('own', 'goods')})
       AND (NOT ${isRest('total', 'period')} OR own.period <> total.period OR ${isRest('own', 'period')})
       AND ${SHARES.map((name) => `(total.${name} IS NULL OR total.${name} = own.${name})`).join(' AND ')}
     QUALIFY row_number() OVER (PARTITION BY own.key, own.side
       ORDER BY width, length(total.goods) DESC, total.last - total.first, total.amount DESC, total.key) = 1`,
  );
  await scratch.run(`DROP TABLE ${candidates}`);
  return members;
}

async function subtractMembers(scratch: Scratch, rests: string, members: string): Promise<string> {
  const nets = scratch.newName('nets');
  const left = AMOUNT_COLUMNS.map((name) => {
    const unit = MEASURED_IN[name];
    const fits = unit ? `own.${unit} IS NOT DISTINCT FROM total.${unit}` : 'true';
    const share = `CASE WHEN net.key IS NULL THEN own.${name} WHEN net.amount > 0 THEN greatest(net.${name}, 0) END`;
    return `any_value(total.${name}) - coalesce(sum(CASE WHEN sign < 0 THEN -own.${name} ELSE ${share} END) FILTER (${fits}), 0) AS ${name}`;
  });
  await scratch.run(`CREATE TABLE ${nets} AS FROM ${rests}`);
  const isNested = (await scratch.count(`${members} WHERE rest > 0`)) > 0;
  for (let pass = 0; pass < (isNested ? MAX_DEPTH : 1); pass++) {
    await scratch.run(
      `CREATE OR REPLACE TABLE ${nets} AS SELECT *, ${AMOUNT} AS amount FROM (
         SELECT total.key, total.owner, total.side, total.cell, total.file_no, total.amount AS before, ${left.join(', ')}
         FROM ${rests} AS total LEFT JOIN ${members} AS own ON own.rest_key = total.key LEFT JOIN ${nets} AS net ON net.key = own.key
         GROUP BY total.key, total.owner, total.side, total.cell, total.file_no, total.amount)`,
    );
  }
  return nets;
}

/**
 * Works out what is left of each rest, and corrects `duplicates`: a staged rest is one if nothing is left of it, or as
 * much as of the same rest in an earlier file.
 */
export async function netRests(netting: Netting): Promise<Rests | undefined> {
  const { scratch, stored, duplicates, replaced } = netting;
  if (!stored && (await scratch.count(`(SELECT DISTINCT source_no FROM ${STAGED})`)) < 2) return undefined;
  const records = everyRecordSql(stored, COLUMNS);
  const rests = scratch.newName('rests');
  await scratch.run(
    `CREATE TABLE ${rests} AS SELECT *, ${AMOUNT} AS amount, ${SIDE} AS side
     FROM ${everyRecordSql(stored, COLUMNS, (from) => `(FROM ${from} WHERE date_precision <> 'day')`)}
     WHERE rest > 0 AND amount > 0 ${replaced ? `AND key NOT IN (SELECT key FROM ${replaced})` : ''}`,
  );
  if ((await scratch.count(rests)) === 0) return undefined;
  const members = await assignMembers(netting, records, rests);
  const nets = await subtractMembers(scratch, rests, members);
  // Those that another dataset has stay its duplicates.
  await scratch.run(
    `DELETE FROM ${duplicates} WHERE -row_no IN (SELECT key FROM ${nets}) AND original IN (SELECT key FROM ${nets})`,
  );
  await scratch.run(
    `INSERT INTO ${duplicates} BY NAME SELECT -own.key AS row_no, own.file_no, own.owner, arg_min(earlier.key, earlier.side) AS original
     FROM ${nets} AS own LEFT JOIN ${nets} AS earlier
       ON earlier.cell = own.cell AND earlier.side < own.side AND abs(earlier.amount - own.amount) <= own.before / 1e9
     WHERE own.key < 0 AND -own.key NOT IN (SELECT row_no FROM ${duplicates}) AND (own.amount <= 0 OR earlier.key IS NOT NULL)
     GROUP BY ALL`,
  );
  return { nets, members };
}

/**
 * Lessens the staged rests. The stored ones that changed are added to `retiring`, and what is left of them is `carried`:
 * a table of rows to store in their place.
 */
export async function applyRests(
  { scratch, stored, duplicates, replaced }: Netting,
  { nets, members }: Rests,
  retiring: string,
): Promise<{ carried?: string; warnings?: Map<number, Message[]> }> {
  const changed = scratch.newName('changed');
  const causes = replaced
    ? `coalesce(gone.file_no, own.file_no) AS cause FROM ${members} AS own LEFT JOIN ${replaced} AS gone USING (key)`
    : `file_no AS cause FROM ${members}`;
  await scratch.run(
    `CREATE TABLE ${changed} AS SELECT key, before, amount, CASE WHEN key < 0 THEN file_no ELSE cause END AS file_no,
       ${AMOUNT_COLUMNS.map((name) => `CASE WHEN ${name} > 0 THEN ${name} END AS ${name}`).join(', ')}
     FROM ${nets} JOIN (SELECT rest_key AS key, min(cause) AS cause FROM (SELECT rest_key, ${causes}) GROUP BY ALL) USING (key)
     WHERE amount <> before AND -key NOT IN (SELECT row_no FROM ${duplicates} WHERE original IS NOT NULL)`,
  );
  const counts = await scratch.rows<{ fileNo: number; count: number; exceeded: number }>(
    `SELECT file_no AS fileNo, count(*)::DOUBLE AS count, (count(*) FILTER (amount < -before * ${TOLERANCE}))::DOUBLE AS exceeded
     FROM ${changed} GROUP BY ALL`,
  );
  const warnings = new Map(
    counts.map(({ fileNo, count, exceeded }) => [
      fileNo,
      [message('restsAdjusted', { count }), ...(exceeded > 0 ? [message('restsExceeded', { count: exceeded })] : [])],
    ]),
  );
  await scratch.run(
    `UPDATE ${STAGED} SET ${AMOUNT_COLUMNS.map((name) => `${name} = net.${name}`).join(', ')} FROM ${changed} AS net WHERE row_no = -net.key`,
  );
  if (!stored || (await scratch.run(`INSERT INTO ${retiring} SELECT key FROM ${changed} WHERE key > 0`)) === 0)
    return { warnings };
  const own = ['file_no', ...AMOUNT_COLUMNS];
  const columns = Object.keys(INPUT_COLUMNS)
    .filter((name) => !['line', 'other_cells'].includes(name))
    .map((name) => `${own.includes(name) ? 'net' : 'record'}."${name}"`);
  const carried = scratch.newName('carried');
  await scratch.run(
    `CREATE TABLE ${carried} AS SELECT ${columns.join(', ')}, (SELECT max(place) FROM ${STAGED}) + row_number() OVER (ORDER BY id) AS place
     FROM ${stored} AS record JOIN ${changed} AS net ON net.key = record.id WHERE net.amount > 0`,
  );
  return { carried, warnings };
}

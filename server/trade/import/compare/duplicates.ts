import { INPUT_COLUMNS } from '../../store/index.ts';
import type { Scratch } from '../scratch.ts';
import { STAGED } from '../staging.ts';

const NOT_OF_THE_TRADE = ['file_no', 'line', 'dataset', 'import_rate', 'value_basis', 'other_cells'];
const FIELDS = Object.keys(INPUT_COLUMNS).filter((name) => !NOT_OF_THE_TRADE.includes(name));
const FINGERPRINT = `md5_number(lower(concat(${FIELDS.map((name) => `"${name}"`).join(', chr(31), ')})))`;
/** Equal rows share it, and it costs far less, so only rows that might be equal get a fingerprint. */
const HINT = 'hash(date, value_usd::DECIMAL(38, 6), value::DECIMAL(38, 6), weight_kg::DECIMAL(38, 6))';

export interface Duplicates {
  /** A table of their `row_no`. */
  table: string;
  /** The earlier imports that hold them, and in which datasets, those that hold most first. */
  holders: { fileNo: number; importId: number; dataset: string }[];
  /** For each file, an earlier one of this import that has some of its rows. */
  twins: { fileNo: number; twinNo: number }[];
}

/** Matches rows one for one: a file's third equal row is a duplicate only if three are there already. */
export async function findDuplicates(scratch: Scratch, stored: string | undefined): Promise<Duplicates> {
  const table = scratch.newName('duplicates');
  await scratch.run(`CREATE TABLE ${table} (row_no BIGINT)`);
  const isOneFile = (await scratch.count(`(SELECT DISTINCT source_no FROM ${STAGED})`)) < 2;
  const none = { table, holders: [], twins: [] };
  if (!stored && isOneFile) return none;

  const [own, held] = [scratch.newName('prints'), scratch.newName('prints')];
  await scratch.run(`CREATE TABLE ${held} (hint UBIGINT, print UHUGEINT, import_id INTEGER, dataset VARCHAR)`);
  if (stored) {
    const hints = scratch.newName('hints');
    await scratch.run(
      `CREATE TABLE ${hints} AS SELECT DISTINCT ${HINT} AS hint, date FROM ${stored} WHERE hint IN (SELECT ${HINT} FROM ${STAGED})`,
    );
    if ((await scratch.count(hints)) > 0) {
      await scratch.run(
        `INSERT INTO ${held} SELECT ${HINT}, ${FINGERPRINT}, import_id, dataset FROM ${stored}
         WHERE date IN (SELECT date FROM ${hints}) AND ${HINT} IN (SELECT hint FROM ${hints})`,
      );
    } else if (isOneFile) return none;
    await scratch.run(`DROP TABLE ${hints}`);
  }
  const candidates = isOneFile
    ? `SELECT hint FROM ${held}`
    : `SELECT hint FROM ${held} UNION ALL SELECT ${HINT} FROM ${STAGED} GROUP BY ALL HAVING min(source_no) < max(source_no)`;
  await scratch.run(
    `CREATE TABLE ${own} AS SELECT row_no, file_no, source_no, ${FINGERPRINT} AS print FROM ${STAGED} WHERE ${HINT} IN (${candidates})`,
  );
  const shared = scratch.newName('shared');
  await scratch.run(
    `CREATE TABLE ${shared} AS
     WITH everywhere AS (SELECT print, source_no, file_no FROM ${own} UNION ALL SELECT print, 0, NULL FROM ${held})
     SELECT print, source_no, max(copies) OVER earlier AS before, min(file_no) OVER earlier AS twin_no
     FROM (SELECT print, source_no, count(*) AS copies, min(file_no) AS file_no FROM everywhere
       WHERE print IN (SELECT print FROM everywhere GROUP BY print HAVING min(source_no) < max(source_no)) GROUP BY ALL)
     WINDOW earlier AS (PARTITION BY print ORDER BY source_no ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
     QUALIFY before IS NOT NULL`,
  );
  await scratch.run(
    `INSERT INTO ${table} SELECT row_no FROM ${own} JOIN ${shared} USING (print, source_no)
     QUALIFY row_number() OVER (PARTITION BY print, source_no ORDER BY row_no) <= before`,
  );
  const holders = await scratch.rows<Duplicates['holders'][number]>(
    `SELECT file_no AS fileNo, import_id AS importId, dataset
     FROM (SELECT DISTINCT print, file_no FROM ${own} SEMI JOIN ${shared} USING (print)) JOIN ${held} USING (print)
     GROUP BY ALL ORDER BY count(*) DESC, importId`,
  );
  const twins = await scratch.rows<Duplicates['twins'][number]>(
    `SELECT file_no AS fileNo, min(twin_no) AS twinNo FROM ${own} JOIN ${shared} USING (print, source_no)
     WHERE twin_no IS NOT NULL GROUP BY ALL`,
  );
  for (const done of [own, held, shared]) await scratch.run(`DROP TABLE ${done}`);
  return { table, holders, twins };
}

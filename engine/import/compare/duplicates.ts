import { INPUT_COLUMNS } from '../../store/index.ts';
import type { Scratch } from '../scratch.ts';
import { STAGED } from '../staging.ts';
import { STAGED_OWNER, STORED_OWNER } from './records.ts';

const NOT_OF_THE_TRADE = ['file_no', 'line', 'dataset', 'import_rate', 'value_basis', 'other_cells'];
const FIELDS = Object.keys(INPUT_COLUMNS).filter((name) => !NOT_OF_THE_TRADE.includes(name));
const FINGERPRINT = `md5_number(lower(concat(${FIELDS.map((name) => `"${name}"`).join(', chr(31), ')})))`;
/** Equal rows share it, and it costs far less, so only rows that might be equal get a fingerprint. */
const HINT = 'hash(date, value_usd::DECIMAL(38, 6), value::DECIMAL(38, 6), weight_kg::DECIMAL(38, 6))';
/** Many more fingerprints cannot be matched within an import's memory. */
const MATCHED_AT_ONCE = 2_000_000;

/**
 * Matches rows one for one: a file's third equal row is a duplicate only if three are there already. Returns a table
 * of each duplicate's `row_no`, `file_no` and `owner`, with the key, owner and so on of its `original`.
 */
export async function findDuplicates(scratch: Scratch, stored: string | undefined): Promise<string> {
  const table = scratch.newName('duplicates');
  await scratch.run(
    `CREATE TABLE ${table} (row_no BIGINT, file_no INTEGER, owner BIGINT, original BIGINT, original_owner BIGINT,
       original_file_no INTEGER, original_dataset VARCHAR, is_on_same_line BOOLEAN)`,
  );
  const isOneFile = (await scratch.count(`(SELECT DISTINCT source_no FROM ${STAGED})`)) < 2;
  if (!stored && isOneFile) return table;

  const prints = scratch.newName('prints');
  await scratch.run(
    `CREATE TABLE ${prints} (hint UBIGINT, print UHUGEINT, key BIGINT, owner BIGINT, source_no INTEGER, file_no INTEGER,
       line INTEGER, dataset VARCHAR)`,
  );
  if (stored) {
    const hints = scratch.newName('hints');
    await scratch.run(
      `CREATE TABLE ${hints} AS SELECT DISTINCT ${HINT} AS hint, date FROM ${stored} WHERE hint IN (SELECT ${HINT} FROM ${STAGED})`,
    );
    if ((await scratch.count(hints)) > 0) {
      await scratch.run(
        `INSERT INTO ${prints} SELECT ${HINT}, ${FINGERPRINT}, id, ${STORED_OWNER}, 0, file_no, line, dataset FROM ${stored}
         WHERE date IN (SELECT DISTINCT date FROM ${hints}) AND ${HINT} IN (SELECT hint FROM ${hints})`,
      );
    } else if (isOneFile) return table;
    await scratch.run(`DROP TABLE ${hints}`);
  }
  const candidates = isOneFile
    ? `SELECT hint FROM ${prints}`
    : `SELECT hint FROM ${prints} UNION ALL SELECT ${HINT} FROM ${STAGED} GROUP BY ALL HAVING min(source_no) < max(source_no)`;
  await scratch.run(
    `INSERT INTO ${prints} SELECT NULL, ${FINGERPRINT}, -row_no, ${STAGED_OWNER}, source_no, file_no, line, NULL
     FROM ${STAGED} WHERE ${HINT} IN (${candidates})`,
  );
  const copies = scratch.newName('copies');
  const parts = Math.max(1, Math.ceil((await scratch.count(prints)) / MATCHED_AT_ONCE));
  for (let part = 0; part < parts; part++) {
    const some = `(FROM ${prints} WHERE hash(print) % ${parts} = ${part})`;
    await scratch.run(
      `CREATE OR REPLACE TABLE ${copies} AS SELECT * EXCLUDE hint, row_number() OVER (PARTITION BY print, source_no ORDER BY abs(key)) AS copy
       FROM ${some} WHERE print IN (SELECT print FROM ${some} GROUP BY print HAVING min(source_no) < max(source_no))`,
    );
    await scratch.run(
      `INSERT INTO ${table} SELECT -own.key, own.file_no, own.owner, original.key, original.owner, original.file_no,
         original.dataset, own.line = original.line
       FROM (SELECT print, copy, min(source_no) AS source_no FROM ${copies} GROUP BY ALL) AS earliest
       JOIN ${copies} AS original USING (print, copy, source_no)
       JOIN ${copies} AS own ON own.print = earliest.print AND own.copy = earliest.copy AND own.source_no > earliest.source_no`,
    );
  }
  for (const done of [prints, copies]) await scratch.run(`DROP TABLE ${done}`);
  return table;
}

import type { Scratch } from '../../scratch.ts';
import { addUp, type Series } from './arithmetic.ts';

/** Arithmetic works on the largest names in the largest cells, so that its cost does not grow with the file. */
const MAX_NAMES = 5000;
const MAX_CELLS = 1500;
const MAX_FIGURES = 600_000;

export interface Named extends Series {
  key: string;
  label: string;
  /** Its first line. */
  line: number;
  /** The next line says only "of which". */
  headsList?: boolean;
}

export interface Breakdown {
  /** A FROM item with `amount`, `line` and `period`. */
  rows: string;
  key: string;
  label: string;
  /** What else tells the rows apart. */
  beside: string[];
  /** The key of a total over all, whose rows may be subtotals too. */
  all: string;
}

/** A column of names, and the field by which `--means` knows it. */
export interface Names extends Breakdown {
  field: string;
}

/** The power of ten that all the figures are multiples of. */
function stepOf(amounts: number[]): number {
  const isMultiple = (step: number): boolean =>
    amounts.every((amount) => Math.abs(amount / step - Math.round(amount / step)) < 1e-4);
  return [1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1, 0.1, 0.01, 1e-3].find(isMultiple) ?? 1e-4;
}

/** Each name's amounts, in the order of the file. */
export async function loadSeries(
  scratch: Scratch,
  { rows, key, label, beside, all }: Breakdown,
): Promise<{ series: Named[]; step: number }> {
  const table = scratch.newName('figures');
  await scratch.run(
    `CREATE TABLE ${table} AS SELECT ${key} AS key, hash(${beside.join(', ')}) AS cell, min(period) AS period, min(line) AS line, min(${label}) AS label,
       CASE WHEN ${key} = ${all} AND abs(sum(amount) - 2 * max(amount)) <= max(amount) * 0.005 THEN max(amount) ELSE sum(amount) END AS amount
     FROM ${rows} WHERE amount IS NOT NULL GROUP BY 1, 2`,
  );
  const names = await scratch.rows<{ key: string; label: string | null; line: number; periods: string[] }>(
    `SELECT key, label, line, periods FROM (SELECT key, min(label) AS label, min(line) AS line, list(DISTINCT period) AS periods FROM ${table}
       GROUP BY key ORDER BY sum(amount) DESC, key LIMIT ${MAX_NAMES}) ORDER BY line, key`,
  );
  const wanted = Math.min(MAX_CELLS, Math.ceil(MAX_FIGURES / Math.max(1, names.length)));
  const cells = await scratch.rows<{ period: string; keys: string[]; amounts: number[] }>(
    `SELECT min(period) AS period, list(key) AS keys, list(amount) AS amounts FROM ${table}
     WHERE cell IN (SELECT cell FROM ${table} GROUP BY cell HAVING count(*) > 1 ORDER BY sum(amount) DESC, cell LIMIT ${wanted})
     GROUP BY cell ORDER BY sum(amount) DESC, cell`,
  );
  await scratch.run(`DROP TABLE ${table}`);
  const byKey = new Map(
    names.map((name) => {
      const periods = new Set(name.periods);
      return [name.key, Float64Array.from(cells, ({ period }) => (periods.has(period) ? 0 : NaN))];
    }),
  );
  for (const [cell, { keys, amounts }] of cells.entries())
    for (const [at, name] of keys.entries()) byKey.get(name)?.fill(amounts[at] ?? 0, cell, cell + 1);
  const series = names.map((name): Named => {
    const amounts = byKey.get(name.key) ?? new Float64Array();
    return { key: name.key, label: name.label ?? '', line: name.line, amounts, sum: addUp(amounts) };
  });
  return { series, step: stepOf(cells.slice(0, 200).flatMap(({ amounts }) => amounts.slice(0, 200))) };
}

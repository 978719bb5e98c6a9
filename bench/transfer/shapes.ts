import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { textLiteral } from '../../engine/duckdb/index.ts';
import { recordsFile } from '../cache.ts';
import { isWanted, scaled } from '../options.ts';
import { withDuck } from '../records.ts';
import { atMost, type Row } from '../row.ts';
import { size } from '../timing.ts';
import { Session } from './api.ts';
import { describe, runCommand, temporaryFolder, timeRow, type Run } from './runs.ts';
import { expectSame, totalsOfFile, type Totals } from './totals.ts';

const MEMORY = 1.5e9;
const ROWS_PER_FILE = 12;

const reportSchema = z.object({
  files: z.array(z.object({ summary: z.object({ records: z.number(), valueUsd: z.number() }) })),
});

/** Into a new workspace. It fails unless the files' totals come to `expected`. */
async function imported(path: string, expected: Totals): Promise<Run> {
  await using folder = await temporaryFolder();
  const { output, ...run } = await runCommand(folder.path, 'import', path, '--overlap', 'add');
  const { files } = reportSchema.parse(output);
  const sum = (key: keyof Totals): number => files.reduce((total, { summary }) => total + summary[key], 0);
  expectSame({ records: sum('records'), valueUsd: sum('valueUsd') }, expected);
  return run;
}

const letters = (seed: string): string => `translate(left(md5((${seed})::VARCHAR), 12), '0123456789', 'ghijklmnop')`;
const NEW_NAMES = `${letters('2 * n')} AS "Importer", ${letters('2 * n + 1')} AS "Exporter"`;
const LONG_CELL = `(SELECT string_agg(left(md5((n * 10000 + word)::VARCHAR), 9), ' ') FROM range(3100) AS words(word)) AS "Description", 'Acme' AS "Importer"`;

/** Files of one market over 24 months, which strain an import's memory. */
const STRAINS = [
  { count: 1_000_000, what: 'rows whose companies all differ', columns: NEW_NAMES },
  { count: 10_000_000, what: 'rows whose companies all differ', columns: NEW_NAMES },
  { count: 10_500, what: 'cells of 31,000 characters', columns: LONG_CELL },
];

async function strainRow(name: string, count: number, columns: string): Promise<Row> {
  await using folder = await temporaryFolder();
  const path = join(folder.path, 'records.csv');
  await withDuck((duck) =>
    duck.run(`COPY (SELECT strftime(DATE '2023-01-01' + to_months((n % 24)::INTEGER), '%Y-%m') AS "Month", 'import' AS "Flow",
        'IN' AS "Reporter", 'CN' AS "Partner", '090111' AS "HS Code", ${columns}, 100 + n % 9973 AS "Value (USD)"
      FROM range(${count}) AS numbers(n)) TO ${textLiteral(path)}`),
  );
  const run = await imported(path, await totalsOfFile(path));
  return atMost(name, run.peak / MEMORY, 1, describe(run));
}

async function manyFilesRow(name: string, files: number): Promise<Row> {
  const whole = await recordsFile(files * ROWS_PER_FILE, 'csv');
  const [header, ...lines] = (await readFile(whole, 'utf8')).trimEnd().split('\n');
  await using folder = await temporaryFolder();
  const parts = join(folder.path, 'parts');
  await mkdir(parts);
  for (let file = 0; file < files; file++) {
    const own = lines.slice(file * ROWS_PER_FILE, (file + 1) * ROWS_PER_FILE);
    await writeFile(join(parts, `part-${file}.csv`), [header, ...own, ''].join('\n'));
  }
  const expected = await totalsOfFile(whole);
  return timeRow(name, 10, await imported(parts, expected), await imported(whole, expected));
}

const copyOf = (source: string, path: string, select: string, order = ''): Promise<unknown> =>
  withDuck((duck) =>
    duck.run(`COPY (SELECT ${select} FROM read_csv(${textLiteral(source)}) ${order}) TO ${textLiteral(path)}`),
  );

/** Files that are harder than the same records in the order of their dates, in an empty workspace. */
async function largeRows(count: number): Promise<Row[]> {
  const byCode = `Import of ${size(count)} rows sorted by HS code, against the same sorted by date`;
  const revision = `Import of ${size(count)} rows in place of as many, a tenth of them revised: peak memory, against 1.5 GB`;
  if (!isWanted(byCode) && !isWanted(revision)) return [];
  const dated = await recordsFile(count, 'csv');
  await using folder = await temporaryFolder();
  const [path, dataDir] = [join(folder.path, 'records.csv'), join(folder.path, 'data')];
  const first = await runCommand(dataDir, 'import', dated);
  const rows: Row[] = [];
  if (isWanted(byCode)) {
    await copyOf(dated, path, '*', 'ORDER BY "HS Code"');
    rows.push(timeRow(byCode, 1.5, await imported(path, await totalsOfFile(dated)), first));
  }
  if (isWanted(revision)) {
    const value = '"Value (USD)"::DECIMAL(18, 2) + (hash("Reference") % 10 = 0)::INTEGER';
    await copyOf(dated, path, `* REPLACE (${value} AS "Value (USD)")`);
    const run = await runCommand(dataDir, 'import', path, '--overlap', 'replace');
    await using session = await Session.open(dataDir);
    expectSame(await session.totals(), await totalsOfFile(path));
    rows.push(atMost(revision, run.peak / MEMORY, 1, describe(run)));
  }
  return rows;
}

/** Imports of unusual shapes, by the command line. */
export async function shapeRows(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { count, what, columns } of STRAINS) {
    const name = `Import of ${size(scaled(count))} ${what}: peak memory, against 1.5 GB`;
    if (isWanted(name)) rows.push(await strainRow(name, scaled(count), columns));
  }
  rows.push(...(await largeRows(scaled(10_000_000))));
  const files = scaled(2000);
  const name = `Import of ${size(files)} files of ${ROWS_PER_FILE} rows, against one file of them all`;
  return isWanted(name) ? [...rows, await manyFilesRow(name, files)] : rows;
}

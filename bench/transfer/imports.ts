import { join } from 'node:path';
import { textLiteral } from '../../engine/duckdb/index.ts';
import { recordsFile } from '../cache.ts';
import { isWanted, scaled } from '../options.ts';
import { withDuck } from '../records.ts';
import { withinMemory, type Row } from '../row.ts';
import { duration, size, timed } from '../timing.ts';
import {
  highestPeak,
  medianRun,
  onNewServer,
  runExceljs,
  temporaryFolder,
  timeRow,
  workbookFile,
  type Run,
} from './runs.ts';
import { expectSame, totalsIn, type Totals } from './totals.ts';

type Baseline = (path: string) => Promise<Run & Totals>;

/** What storing the records takes at the least: reading them, sorting them as a segment is, and writing Parquet. */
const sortIntoParquet: Baseline = async (path) => {
  await using folder = await temporaryFolder();
  const file = textLiteral(join(folder.path, 'records.parquet'));
  return await withDuck(async (duck) => {
    const { ms } = await timed(() =>
      duck.run(`COPY (FROM read_csv(${textLiteral(path)}) ORDER BY "HS Code", "Partner", "Date") TO ${file}`),
    );
    return { ms, peak: 0, ...(await totalsIn(duck, file)) };
  });
};

/** Ours runs from the first byte of the upload until the records are stored, roll-ups and all. */
async function race(name: string, target: number, runs: number, path: string, baseline: Baseline): Promise<Row> {
  const [ours, theirs]: [Run[], Run[]] = [[], []];
  let stages = new Map<string, number>();
  for (let run = 0; run < runs; run++) {
    await using folder = await temporaryFolder();
    const expected = await baseline(path);
    theirs.push(expected);
    ours.push(
      await onNewServer(
        folder.path,
        (session) => session.import(path),
        async (session) => {
          expectSame(await session.totals(), expected);
          stages = session.stages;
        },
      ),
    );
  }
  const row = withinMemory(timeRow(name, target, medianRun(ours), medianRun(theirs)), highestPeak(ours));
  const profile = [...stages].map(([stage, ms]) => `${stage} ${duration(ms)}`).join(', ');
  return { ...row, detail: `${row.detail}; the last run: ${profile}` };
}

export async function importRows(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [lines, runs] of [
    [scaled(1_000_000), 3],
    [scaled(10_000_000), 1],
  ] as const) {
    const name = `Import of ${size(lines)} CSV rows, against DuckDB reading, sorting and writing them`;
    if (isWanted(name)) rows.push(await race(name, 2, runs, await recordsFile(lines, 'csv'), sortIntoParquet));
  }
  const count = scaled(500_000);
  const xlsx = `Import of ${size(count)} xlsx rows, against exceljs reading them`;
  if (isWanted(xlsx)) rows.push(await race(xlsx, 1, 1, await workbookFile(count), (path) => runExceljs('read', path)));
  return rows;
}

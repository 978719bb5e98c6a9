import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { textLiteral } from '../../engine/duckdb/index.ts';
import { recordsFile } from '../cache.ts';
import { isWanted, scaled } from '../options.ts';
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

const loadIntoDuckDb: Baseline = async (path) => {
  await using folder = await temporaryFolder();
  const instance = await DuckDBInstance.create(join(folder.path, 'baseline.duckdb'));
  const duck = await instance.connect();
  try {
    const { ms } = await timed(() =>
      duck.run(`CREATE TABLE records AS FROM read_csv(${textLiteral(path)}); CHECKPOINT`),
    );
    return { ms, peak: 0, ...(await totalsIn(duck, 'records')) };
  } finally {
    duck.closeSync();
    instance.closeSync();
  }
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
  const [lines, rows] = [scaled(1_000_000), scaled(500_000)];
  const csv = `Import of ${size(lines)} CSV rows, against DuckDB loading them`;
  const xlsx = `Import of ${size(rows)} xlsx rows, against exceljs reading them`;
  return [
    ...(isWanted(csv) ? [await race(csv, 3, 3, await recordsFile(lines, 'csv'), loadIntoDuckDb)] : []),
    ...(isWanted(xlsx) ? [await race(xlsx, 1, 1, await workbookFile(rows), (path) => runExceljs('read', path))] : []),
  ];
}

import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { recordsFile } from '../cache.ts';
import { isWanted, scaled } from '../options.ts';
import { atLeast, atMost, withinMemory, type Row } from '../row.ts';
import { size } from '../timing.ts';
import {
  describe,
  highestPeak,
  jsonLinesFile,
  medianRun,
  onNewServer,
  runExceljs,
  temporaryFolder,
  timeRow,
  workspaceOf,
  type Run,
} from './runs.ts';
import { expectSame, totalsOfFile } from './totals.ts';
import { totalsOfWorkbook } from './workbook-totals.ts';

/** From the request until the workbook is downloaded. */
async function exportAll(count: number): Promise<Run> {
  await using folder = await temporaryFolder();
  const [dataDir, path] = [await workspaceOf(count), join(folder.path, 'records.xlsx')];
  const run = await onNewServer(dataDir, (session) => session.export('xlsx', path));
  await rm(join(dataDir, 'exports'), { recursive: true });
  expectSame(await totalsOfWorkbook(path), await totalsOfFile(await recordsFile(count, 'parquet')));
  return run;
}

async function writeWithExceljs(count: number): Promise<Run> {
  await using folder = await temporaryFolder();
  const path = join(folder.path, 'records.xlsx');
  const run = await runExceljs('write', await jsonLinesFile(count), path);
  expectSame(await totalsOfWorkbook(path), await totalsOfFile(await recordsFile(count, 'parquet')));
  return run;
}

export async function exportRows(): Promise<Row[]> {
  const [few, many] = [scaled(500_000), scaled(5_000_000)];
  const names = {
    peer: `Export of ${size(few)} × 22 to xlsx, against exceljs`,
    growth: `Export of ${size(many)} records, against our own ${size(few)}`,
  };
  if (!Object.values(names).some(isWanted)) return [];
  // The two long runs come once, each between two of the short one.
  const runs = [await exportAll(few)];
  const peer = isWanted(names.peer) && (await writeWithExceljs(few));
  runs.push(await exportAll(few));
  const large = isWanted(names.growth) && (await exportAll(many));
  runs.push(await exportAll(few));
  const ours = medianRun(runs);

  const rows: Row[] = [];
  if (peer) {
    const detail = `${describe(ours)} against ${describe(peer)}`;
    rows.push(
      withinMemory(atLeast(`${names.peer}: times faster`, peer.ms / ours.ms, 4, detail), highestPeak(runs)),
      atMost(`${names.peer}: memory`, ours.peak / peer.peak, 0.5, detail),
    );
  }
  if (large) {
    const time = timeRow(`${names.growth}: time`, 11, large, ours);
    rows.push(time, atMost(`${names.growth}: memory`, large.peak / ours.peak, 1.3, time.detail));
  }
  return rows;
}

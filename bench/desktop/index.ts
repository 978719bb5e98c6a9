import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import setUpDesktop from '../../e2e/support/global-setup.js';
import { recordsFile } from '../cache.ts';
import { isWanted, scaled } from '../options.ts';
import { note, type Row } from '../row.ts';
import { size } from '../timing.ts';
import { workspaceOf } from '../transfer/runs.ts';
import { emptyApp, leftOn, ourApp, type App } from './apps.ts';
import { exportRow, importRow, scrollRow } from './freezes.ts';
import { memoryRows, startRow } from './starting.ts';

export async function desktopRows(): Promise<Row[]> {
  await using opened = new AsyncDisposableStack();
  const stopDesktop = await setUpDesktop();
  opened.defer(() => stopDesktop?.());
  const folder = await mkdtemp(join(tmpdir(), 'portolan-bench-'));
  opened.defer(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));

  const [held, imported, exported] = [scaled(10_000_000), scaled(1_000_000), scaled(500_000)];
  const empty = emptyApp(join(folder, 'empty'));
  let large: Promise<App> | undefined;
  const full = async (): Promise<App> => (large ??= ourApp(join(folder, 'full'), await workspaceOf(held)));
  const onTrend = async (): Promise<App> => leftOn(await full(), 'market-trend');
  const holding = async (name: string, count: number): Promise<App> =>
    ourApp(join(folder, name), await workspaceOf(count));

  const measures: Record<string, (name: string) => Promise<Row | Row[]>> = {
    [`Start to the first chart, ${size(held)} records`]: async (name) => startRow(name, await onTrend(), empty),
    'Memory of each further analysis window': async (name) => memoryRows(name, await onTrend(), empty),
    [`Long tasks while scrolling ${size(held)} records (a count)`]: async (name) => scrollRow(name, await full()),
    [`Longest freeze while importing ${size(imported)} rows, over 100 ms`]: async (name) =>
      importRow(name, await holding('importing', exported), await recordsFile(imported, 'csv')),
    [`Longest freeze while exporting ${size(exported)} records, over 100 ms`]: async (name) =>
      exportRow(name, await holding('exporting', exported)),
  };
  const rows: Row[] = [];
  for (const [name, measure] of Object.entries(measures)) {
    if (!isWanted(name)) continue;
    note(name);
    rows.push(...[await measure(name)].flat());
  }
  return rows;
}

import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { recordsFile } from '../cache.ts';
import { isWanted, scaled } from '../options.ts';
import { atMost, withinMemory, type Row } from '../row.ts';
import { duration, median, megabytes, size, timed } from '../timing.ts';
import { Session } from './api.ts';
import { temporaryFolder, workspaceOf } from './runs.ts';
import { viewRound } from './views.ts';

const IDLE_ROUNDS = 8;

/** Rounds of views follow each other for as long as the work lasts. The same rounds, before it, are the baseline. */
async function during(name: string, session: Session, work: () => Promise<unknown>): Promise<Row> {
  const time = async (round: number): Promise<number> =>
    (await timed(() => viewRound(session.owner, round % IDLE_ROUNDS))).ms;
  const [idle, busy]: [number[], number[]] = [[], []];
  await time(0);
  while (idle.length < IDLE_ROUNDS) idle.push(await time(idle.length));
  const state = { working: true };
  const watch = async (): Promise<void> => {
    while (state.working) busy.push(await time(busy.length));
  };
  await Promise.all([work().finally(() => (state.working = false)), watch()]);
  const peak = session.server.peakMemory();
  const detail = `${duration(median(busy))} (slowest of ${busy.length}: ${duration(Math.max(...busy))}) against ${duration(median(idle))}, ${megabytes(peak)}`;
  return withinMemory(atMost(name, median(busy) / median(idle), 4, detail), peak);
}

export async function busyRows(): Promise<Row[]> {
  const [held, added] = [scaled(5_000_000), scaled(500_000)];
  const names = {
    export: `Views of ${size(held)} records during an export, against idle`,
    import: `Views of ${size(held)} records during an import, against idle`,
  };
  if (!Object.values(names).some(isWanted)) return [];
  await using folder = await temporaryFolder();
  const [dataDir, file] = [join(folder.path, 'data'), await recordsFile(added, 'csv')];
  await cp(await workspaceOf(held), dataDir, { recursive: true });
  await using session = await Session.open(dataDir);
  const halfYear = { from: '2024-01', to: '2024-06' };
  return [
    await during(names.export, session, () => session.export('xlsx', join(folder.path, 'records.xlsx'), halfYear)),
    await during(names.import, session, () => session.import(file, { overlap: 'add' })),
  ];
}

import { recordsFile } from './cache.ts';
import { scaled } from './options.ts';
import { atMost, type Row } from './row.ts';
import { megabytes, size } from './timing.ts';
import { describe, onNewServer, temporaryFolder, type Run } from './transfer/runs.ts';
import { expectSame, totalsOfFile } from './transfer/totals.ts';
import { MANY_RUNS, openTrack } from './views/race.ts';
import { unseenMarket } from './views/selections.ts';
import { VIEWS } from './views/views.ts';

const SERVER_MEMORY = 4e9;
const TARGET = 1.3;

/** One file of `count` records, `times` over. A hundred million would be past the limit for one file. */
async function importRun(count: number, times: number): Promise<Run> {
  const path = await recordsFile(count, 'csv');
  const { records, valueUsd } = await totalsOfFile(path);
  await using folder = await temporaryFolder();
  return await onNewServer(
    folder.path,
    async (session) => {
      for (let time = 0; time < times; time++)
        await session.import(path, { options: { set: { dataset: `Part ${time}` } }, overlap: 'add' });
    },
    async (session) => expectSame(await session.totals(), { records: records * times, valueUsd: valueUsd * times }),
  );
}

async function marketView(count: number): Promise<{ ratio: number; detail: string; peak: number }> {
  await using track = await openTrack(count);
  await track.measure('Country view of an unseen product and country', 0.7, track.owner, MANY_RUNS, (ask, run) =>
    VIEWS.Country(ask, unseenMarket(4, run)),
  );
  const [{ ratio, detail } = { ratio: NaN, detail: 'left out' }] = track.rows;
  return { ratio, detail, peak: track.server.peakMemory() };
}

/** A hundred million records against ten million. It takes hours, and about 100 GB of disk. */
export async function scaleRows(): Promise<Row[]> {
  const [few, many] = [scaled(10_000_000), scaled(100_000_000)];
  const sizes = `${size(many)} records against ${size(few)}`;
  const [small, large] = [await importRun(few, 1), await importRun(few, 10)];
  const [near, far] = [await marketView(few), await marketView(many)];
  const peak = Math.max(large.peak, far.peak);
  return [
    atMost(
      `Import per record, ${sizes}`,
      large.ms / 10 / small.ms,
      TARGET,
      `${describe(large)} against ${describe(small)}`,
    ),
    atMost(
      `A market view's ratio to DuckDB, ${sizes}`,
      far.ratio / near.ratio,
      TARGET,
      `${far.detail}; ${near.detail}`,
    ),
    atMost(`The server's peak memory at ${size(many)} records, over 4 GB`, peak / SERVER_MEMORY, 1, megabytes(peak)),
  ];
}

import { join } from 'node:path';
import { textLiteral } from '../engine/duckdb/index.ts';
import { scaled } from './options.ts';
import { generatedRecordsSql, withDuck } from './records.ts';
import { atMost, type Row } from './row.ts';
import { megabytes, size, timed } from './timing.ts';
import { Session } from './transfer/api.ts';
import { describe, temporaryFolder, type Run } from './transfer/runs.ts';
import { expectSame, totalsOfFile } from './transfer/totals.ts';
import { MANY_RUNS, openTrack } from './views/race.ts';
import { unseenMarket } from './views/selections.ts';
import { VIEWS } from './views/views.ts';

const SERVER_MEMORY = 4e9;
const TARGET = 1.3;

/** In files of `perFile` records, since a hundred million would be past the limit for one. Making them is not timed. */
async function importRun(count: number, perFile: number): Promise<Run> {
  await using folder = await temporaryFolder();
  await using session = await Session.open(join(folder.path, 'data'));
  const path = join(folder.path, 'records.csv');
  const expected = { records: 0, valueUsd: 0 };
  let ms = 0;
  for (let first = 0; first < count; first += perFile) {
    const part = generatedRecordsSql(count, [first, Math.min(count, first + perFile)]);
    await withDuck((duck) => duck.run(`COPY (${part}) TO ${textLiteral(path)}`));
    const { records, valueUsd } = await totalsOfFile(path);
    expected.records += records;
    expected.valueUsd += valueUsd;
    ms += (await timed(() => session.import(path, { overlap: 'add' }))).ms;
  }
  const peak = session.server.peakMemory();
  expectSame(await session.totals(), expected);
  return { ms, peak };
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
  const [small, large] = [await importRun(few, few), await importRun(many, few)];
  const [near, far] = [await marketView(few), await marketView(many)];
  const peak = Math.max(large.peak, far.peak);
  return [
    atMost(
      `Import per record, ${sizes}`,
      large.ms / many / (small.ms / few),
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

import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { textLiteral } from '../engine/duckdb/index.ts';
import { scaled } from './options.ts';
import { generatedRecordsSql, withDuck } from './records.ts';
import { atMost, note, type Row } from './row.ts';
import { duration, megabytes, size } from './timing.ts';
import { runCommand, temporaryFolder, type Run } from './transfer/runs.ts';
import { MANY_RUNS, openTrack } from './views/race.ts';
import { everything, unseenMarket } from './views/selections.ts';
import { VIEWS } from './views/views.ts';
import { DATASET } from './workspace.ts';

const SERVER_MEMORY = 4e9;
const TARGET = 1.3;

/** Half of the generator's columns, so that both sides fit on a laptop's disk. */
const COLUMNS = {
  date: 'Date',
  flow: 'Flow',
  reporter: 'Reporter',
  partner: 'Partner',
  hs: 'HS Code',
  importer: 'Importer',
  exporter: 'Exporter',
  quantity: 'Quantity',
  unit: 'Unit',
  weight_kg: 'Weight (kg)',
  value_usd: 'Value (USD)',
};
const UNSTATED = `product description manufacturer port foreign_port origin_place transport trade_mode incoterm value_basis reference`;
/** As an import reads it. */
const WEIGHT = `coalesce(weight_kg, CASE WHEN unit = 'kg' THEN quantity END)::DECIMAL(18, 2)`;

const generated = (count: number, part?: [number, number]): string =>
  `SELECT ${Object.values(COLUMNS)
    .map((header) => `"${header}"`)
    .join(', ')} FROM (${generatedRecordsSql(count, part)})`;

/** In files of `perFile` records, since a hundred million would be past the limit for one. Making them is not timed. */
async function importAll(dataDir: string, path: string, count: number, perFile: number): Promise<Run> {
  const all = { ms: 0, peak: 0 };
  for (let first = 0; first < count; first += perFile) {
    const part = generated(count, [first, Math.min(count, first + perFile)]);
    await withDuck((duck) => duck.run(`COPY (${part}) TO ${textLiteral(path)}`));
    const { ms, peak } = await runCommand(dataDir, 'import', path, '--set', `dataset=${DATASET}`, '--overlap', 'add');
    note(`Imported from record ${first}: ${duration(ms)}, ${megabytes(peak)}`);
    all.ms += ms;
    all.peak = Math.max(all.peak, peak);
  }
  await rm(path);
  return all;
}

function writeBaseline(file: string, count: number): Promise<unknown> {
  const unstated = UNSTATED.split(' ').map((name) => `NULL::VARCHAR AS ${name}`);
  const records = `(${generated(count)}) AS generated(${Object.keys(COLUMNS).join(', ')})`;
  return withDuck((duck) =>
    duck.run(`ATTACH ${textLiteral(file)} AS baseline;
      CREATE TABLE baseline.records AS SELECT * REPLACE (${WEIGHT} AS weight_kg), ${unstated.join(', ')}
        FROM (FROM ${records} ORDER BY hs, partner, date);
      DETACH baseline`),
  );
}

async function measureAt(count: number, perFile: number) {
  await using folder = await temporaryFolder();
  const made = { dataDir: join(folder.path, 'data'), duckFile: join(folder.path, 'baseline.duckdb') };
  const imported = await importAll(made.dataDir, join(folder.path, 'records.csv'), count, perFile);
  const [compacted] = await Promise.all([runCommand(made.dataDir, 'compact'), writeBaseline(made.duckFile, count)]);
  note(`Made the market files: ${duration(compacted.ms)}, ${megabytes(compacted.peak)}`);

  await using track = await openTrack(count, made);
  const { owner, measure, rows, server } = track;
  await measure('Country view of an unseen product and country', 0.7, owner, MANY_RUNS, (ask, run) =>
    VIEWS.Country(ask, unseenMarket(4, run)),
  );
  // It also shows that every record arrived.
  await measure('Trend view of all records', 0.5, owner, 1, (ask, run) => VIEWS.Trend(ask, everything(run)));
  const [market = { ratio: NaN, detail: 'left out' }] = rows;
  return {
    imported,
    market,
    rows,
    peaks: { import: imported.peak, compact: compacted.peak, serve: server.peakMemory() },
  };
}

/** A hundred million records against ten million. */
export async function scaleRows(): Promise<Row[]> {
  const [few, many] = [scaled(10_000_000), scaled(100_000_000)];
  const sizes = `${size(many)} records against ${size(few)}`;
  const [small, large] = [await measureAt(few, few), await measureAt(many, few)];
  const peaks = Object.entries(large.peaks).map(([command, peak]) => `${command} ${megabytes(peak)}`);
  return [
    atMost(
      `Import per record, ${sizes}`,
      large.imported.ms / many / (small.imported.ms / few),
      TARGET,
      `${duration(large.imported.ms)} against ${duration(small.imported.ms)}`,
    ),
    atMost(
      `A market view's ratio to DuckDB, ${sizes}`,
      large.market.ratio / small.market.ratio,
      TARGET,
      `${large.market.detail}; ${small.market.detail}`,
    ),
    ...large.rows.slice(1),
    atMost(
      `Peak memory at ${size(many)} records, over 4 GB`,
      Math.max(...Object.values(large.peaks)) / SERVER_MEMORY,
      1,
      peaks.join(', '),
    ),
  ];
}

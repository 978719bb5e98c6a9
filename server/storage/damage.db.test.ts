import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { importSettingsSchema } from '../../contract/data/imports/index.ts';
import { importFiles } from '../data/imports/index.ts';
import { uploadTo } from '../testing/accounts.ts';
import { storeRecords, totalOf } from '../testing/records.ts';
import { COLD, temporaryDir, testConfig, testServer } from '../testing/workspace.ts';
import { nameKey, segmentFile } from '../../engine/store/index.ts';
import { backUp, checkWorkspace } from './index.ts';

/** Flips a bit of a stored number, so that the file still decodes and keeps its size and time. */
function flip(file, number) {
  const [bytes, { atime, mtime }] = [readFileSync(file), statSync(file)];
  const at = number === undefined ? bytes.length >> 2 : bytes.indexOf(Buffer.from(BigInt64Array.of(number).buffer));
  expect(at).toBeGreaterThan(0);
  bytes[at + 3] ^= 1;
  writeFileSync(file, bytes);
  utimesSync(file, atime, mtime);
}

async function stored(...companies) {
  const config = await testConfig(COLD);
  const { workspace, owner } = await testServer(config);
  for (const importer of companies) await storeRecords(workspace, [{ importer, valueUsd: 1234.5 }]);
  const { dir, segments } = await workspace.store.snapshot();
  const byImporter = async () =>
    (await owner.call('query', { by: ['importer'] })).rows
      .map(({ keys, figures }) => [keys[0], figures.valueUsd])
      .sort();
  return { config, workspace, owner, byImporter, fileOf: (at, part) => segmentFile(dir, segments[at].id, part) };
}

const AMOUNT = 1_234_500_000n;
const RIGHT = [
  ['Acme', 1234.5],
  ['Bolt', 1234.5],
];
const keyOf = (name) => BigInt(nameKey(name));
const problems = (faults) => faults.map(({ file, problem }) => `${file.split(/[\\/]/).at(-1)} ${problem}`).sort();

it('rebuilds a file of names for the view, the check or the backup that finds it damaged', async () => {
  const { config, workspace, byImporter, fileOf } = await stored('Acme', 'Bolt');
  flip(fileOf(0, 'names'), keyOf('Acme'));
  expect(await byImporter()).toEqual(RIGHT);
  rmSync(fileOf(1, 'names'));
  const { faults, mended } = await checkWorkspace(config);
  expect([faults, problems(mended)]).toEqual([[], ['names.parquet missing']]);
  const { dir, segments } = await workspace.store.snapshot();
  flip(segmentFile(dir, segments[0].id, 'names'));
  expect(problems((await backUp(config, join(temporaryDir(), 'backup.zip'))).mended)).toEqual([
    'names.parquet damaged',
  ]);
  expect(await checkWorkspace(config)).toMatchObject({ faults: [], mended: [] });
  expect(await byImporter()).toEqual(RIGHT);
});

it('judges a file of names that was stored with no checksum by its records', async () => {
  const { config, workspace, fileOf } = await stored('Acme', 'Bolt');
  await workspace.db.updateTable('trade_segments').set({ names_sha256: null }).execute();
  flip(fileOf(1, 'names'), keyOf('Bolt'));
  const { faults, mended } = await checkWorkspace(config);
  expect([faults, mended.map(({ file }) => join(config.dataDir, file))]).toEqual([[], [fileOf(1, 'names')]]);
});

it('names the records that cannot be rebuilt, and shows, copies and backs up none of them', async () => {
  const { config, workspace, owner, byImporter, fileOf } = await stored('Acme', 'Bolt');
  writeFileSync(join(config.dataDir, 'trade', 'records', 'segment=leftover.tmp'), 'Of an interrupted job');
  expect(await byImporter()).toEqual(RIGHT);
  flip(fileOf(0, 'records'), AMOUNT);
  const named = { code: 'segmentUnreadable', params: { detail: fileOf(0, 'records') } };
  await expect(totalOf(workspace)).rejects.toMatchObject(named);
  await expect(workspace.store.compact({ tempDir: workspace.tempDir, fewest: 2 })).rejects.toMatchObject(named);
  rmSync(fileOf(1, 'records'));
  expect(problems((await checkWorkspace(config)).faults)).toEqual([
    'records.parquet damaged',
    'records.parquet missing',
  ]);
  expect(await owner.envelope('records', { filter: {}, offset: 0, limit: 10 })).toMatchObject({
    msg: 'apiMsg.segmentUnreadable',
  });
  const path = join(temporaryDir(), 'backup.zip');
  await expect(backUp(config, path)).rejects.toMatchObject({ code: 'filesDamaged' });
  expect(existsSync(path)).toBe(false);
});

it('rebuilds compacted records from their other copy, either way', async () => {
  const { config, workspace, byImporter, fileOf } = await stored('Acme', 'Bolt');
  await workspace.store.compact({ tempDir: workspace.tempDir, fewest: 2 });
  flip(fileOf(0, 'records'), AMOUNT);
  expect((await checkWorkspace(config)).faults).toEqual([]);
  const { dir, segments } = await workspace.store.snapshot();
  flip(segmentFile(dir, segments[0].id, 'records'));
  expect(await byImporter()).toEqual(RIGHT);
  await workspace.store.undo(2);
  expect(await byImporter()).toEqual(RIGHT.slice(0, 1));
});

it('finds a flipped bit in an upload, and in the rows that an import set aside', async () => {
  const config = await testConfig();
  const { url, workspace, owner } = await testServer(config);
  const path = join(temporaryDir(), 'trade.csv');
  writeFileSync(path, 'date,flow,valueUsd\n2024-01-05,import,5\nnever,import,6\n');
  const files = [{ key: 'a', name: 'trade.csv', path }];
  await importFiles(workspace, { files, settings: importSettingsSchema.parse({}), userId: null, dryRun: false });
  await uploadTo(`${url}/api/file/feedback`, owner, 'note.txt', 'A note of some length');
  const [id] = readdirSync(join(config.dataDir, 'attachments'));
  flip(join(config.dataDir, 'attachments', id));
  flip(join(config.dataDir, 'trade', 'set-aside', '1.parquet'));
  expect(problems((await checkWorkspace(config)).faults)).toEqual(['1.parquet damaged', `${id} damaged`].sort());
  expect((await owner.envelope('setAsideRows', { id: 1, offset: 0, limit: 10 })).msg).toBe('apiMsg.fileDamagedInStore');

  await workspace.store.undo(1);
  const { faults, mended } = await checkWorkspace(config);
  expect([problems(faults), problems(mended)]).toEqual([[`${id} damaged`], ['1.parquet damaged']]);
  expect(await checkWorkspace(config)).toMatchObject({ faults, mended: [] });
});

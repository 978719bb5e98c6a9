import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { importSettingsSchema } from '../../../contract/data/imports/index.ts';
import { importer, lines } from '../../../engine/import/testing/importing.ts';
import { xlsx, zip } from '../../../engine/import/testing/saving.ts';
import { importFiles } from './import-files.ts';
import { Uploads } from './uploads.ts';

const HEADER = ['date', 'flow', 'importer', 'valueUsd'];
const CSV = `${lines(HEADER, '2024-01-05,import,"Acme\nLtd",5', '2024-01-06,import,Crème de Paris,7')}2024-01-07,imp`;
const LATIN = iconv.encode(CSV, 'windows-1252');
const workbook = () =>
  xlsx({ Data: [HEADER, ['2024-02-05', 'import', 'Acme', 5], ['', 'import', 'Bolt', 7]] }, ({ worksheets: [sheet] }) =>
    sheet.mergeCells('A2:A3'),
  );

async function uploaded(bytes) {
  const { workspace, total } = await importer();
  const uploads = new Uploads(workspace);
  const { id } = await uploads.begin(1, 'trade', bytes.length);
  const send = (content) => uploads.write(1, id, 0, [content]);
  await send(bytes);
  const { path, stage } = await uploads.file(1, id);
  const run = async ({ dryRun = true, signal, onProgress, ...options } = {}) => {
    // As on another node, which has only the stage.
    await workspace.keptPreview.drop();
    return importFiles(workspace, {
      files: [await uploads.file(1, id)],
      settings: importSettingsSchema.parse({ options }),
      ...{ dryRun, signal, onProgress, userId: null },
    });
  };
  /** After this, whatever reads the file finds nothing in it. */
  function wipe() {
    const { atime, mtime } = statSync(path);
    writeFileSync(path, Buffer.alloc(bytes.length));
    utimesSync(path, atime, mtime);
  }
  return { run, send, wipe, total, stage };
}

it.each([
  ['text', () => LATIN, 12],
  ['a workbook', workbook, 12],
  ['an archive', async () => zip({ 'a.csv.gz': gzipSync(LATIN), 'b.xlsx': await workbook() }), 24],
])('reads %s once, for two jobs at a time, a correction and the import', async (_name, save, valueUsd) => {
  const { run, wipe, total } = await uploaded(await save());
  const [first, second] = await Promise.all([run(), run()]);
  wipe();
  expect([second, await run()]).toEqual([first, first]);
  expect((await run({ scale: { valueUsd: 1000 } })).summary.valueUsd).toBe(valueUsd * 1000);
  await run({ dryRun: false });
  expect((await total()).valueUsd).toBe(valueUsd);
});

it('reads a file again for another encoding, and when it has changed', async () => {
  const { run, send } = await uploaded(LATIN);
  const names = async (options) => (await run(options)).files[0].preview[1].cells[2];
  expect([await names(), await names({ encoding: 'windows-1250' })]).toEqual(['Crème de Paris', 'Crčme de Paris']);
  await send(iconv.encode(CSV.replace('Paris', 'Lille'), 'windows-1252'));
  expect(await names()).toBe('Crème de Lille');
});

it('takes nothing from a job that was cancelled, or that died while it staged', async () => {
  const { run, stage } = await uploaded(Buffer.from(CSV));
  const cancel = new AbortController();
  const onProgress = (done) => done > 0 && cancel.abort();
  await expect(run({ signal: cancel.signal, onProgress })).rejects.toThrow(/abort/);
  const whole = await run();
  expect(whole.summary.valueUsd).toBe(12);
  // The cells are half written, and the notes that come after them are missing.
  for (const name of readdirSync(stage)) {
    if (!name.endsWith('.json')) writeFileSync(join(stage, name), 'PAR1');
    else if (name.includes('-')) rmSync(join(stage, name));
  }
  expect(await run()).toEqual(whole);
});

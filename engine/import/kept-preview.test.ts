import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { importSettingsSchema } from '../../contract/data/imports/index.ts';
import { importFiles } from '../../server/data/imports/index.ts';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { holding, lines, writeFiles } from './testing/importing.ts';

const file = (...rows) => lines('date,flow,partner,valueUsd', ...rows.map((row) => `2024-09,import,${row}`));

/** A file that repeats one stored row, revises another, and takes from a rest. */
async function wizard() {
  const into = await holding(file('Rest of EU-28,45', 'Germany,55'));
  await into.run(file('France,30', 'Spain,5'));
  const [path] = writeFiles(file('France,35', 'Spain,5'));
  const stage = join(temporaryDir(), 'stage');
  const send = ({ dryRun = true, signal, onProgress, ...settings } = {}, own = { stage }) =>
    importFiles(into.workspace, {
      files: [{ key: 'upload', name: 'revised.csv', path, ...own }],
      settings: importSettingsSchema.parse(settings),
      ...{ dryRun, signal, onProgress, userId: null },
    });
  /** After this, only kept rows can give a result. */
  const forget = () => {
    writeFileSync(path, '');
    rmSync(stage, { recursive: true });
  };
  const byPartner = async () => (await into.records()).map(({ partner, valueUsd }) => `${partner} ${valueUsd}`).sort();
  await byPartner();
  const ofViews = readdirSync(into.workspace.tempDir).length;
  const scratches = () => readdirSync(into.workspace.tempDir).length - ofViews;
  return { ...into, path, scratches, send, forget, byPartner };
}

it('answers the overlap question back and forth, and imports, from the rows of one preview', async () => {
  const { send, forget, byPartner, scratches } = await wizard();
  const choices = ['add', 'replace', undefined, 'replace', 'add'];
  const fresh = [];
  for (const overlap of choices) fresh.push(await send({ overlap }, {}));
  expect(fresh.map(({ summary }) => summary.valueUsd)).toEqual([35, 40, 35, 40, 35]);

  await send();
  forget();
  for (const [index, overlap] of choices.entries()) expect(await send({ overlap })).toEqual(fresh[index]);
  const { files } = await send({ overlap: 'replace', dryRun: false });
  expect(files[0].warnings).toEqual(fresh[1].files[0].warnings);
  expect(await byPartner()).toEqual(['DE 55', 'ES 5', 'FR 35', 'Rest of EU-28 5']);
  expect(scratches()).toBe(0);
});

it('checks the file again after a correction, and after another import or an undo', async () => {
  const { send, run, workspace } = await wizard();
  const counts = async (settings) => (await send(settings)).files[0].counts;
  expect(await counts()).toMatchObject({ imported: 1, duplicates: 1 });
  expect(await counts({ options: { scale: { valueUsd: 1000 } } })).toMatchObject({ imported: 2, duplicates: 0 });
  await counts();
  const { importId } = await run(file('France,35'), { overlap: 'add' });
  expect(await counts()).toMatchObject({ imported: 0, duplicates: 2 });
  await workspace.store.undo(importId);
  expect(await counts()).toMatchObject({ imported: 1, duplicates: 1 });
});

it('keeps nothing of a cancelled job, nor of a deleted file', async () => {
  const { send, workspace, byPartner, path, scratches } = await wizard();
  await send();
  const cancel = new AbortController();
  const onProgress = (_done, stage) => stage === 'storing' && cancel.abort();
  await expect(send({ overlap: 'replace', dryRun: false, signal: cancel.signal, onProgress })).rejects.toThrow(/abort/);
  expect((await send()).files[0].counts).toMatchObject({ imported: 1, duplicates: 1, replaced: 0 });
  expect(await byPartner()).toEqual(['DE 55', 'ES 5', 'FR 30', 'Rest of EU-28 10']);

  await workspace.keptPreview.dropIfOf('another');
  expect(scratches()).toBe(1);
  await workspace.keptPreview.dropIfOf('upload');
  expect(scratches()).toBe(0);
  await send({ onProgress: (_done, stage) => stage === 'comparing' && rmSync(path) });
  expect(scratches()).toBe(0);
});

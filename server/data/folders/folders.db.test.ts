import { appendFileSync, closeSync, openSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { querySchema } from '../../../contract/trade/query.ts';
import { EVERYTHING, openReader, runQuery } from '../../../engine/query/index.ts';
import { drop, monthFile } from '../../testing/folders.ts';
import { temporaryDir, testWorkspace } from '../../testing/workspace.ts';
import { importFiles, listImports, undoImport } from '../imports/index.ts';
import { followedRows, followFolder, listFolders, OUTPUT_MARK, refreshFolder } from './index.ts';
import { restOf } from './settling.ts';

async function following() {
  const [workspace, inbox] = [await testWorkspace(), temporaryDir()];
  await followFolder(workspace, 1, inbox);
  const [folder] = await followedRows(workspace.db);
  const how = { stillMs: 0, rounds: 1, signal: new AbortController().signal };
  return {
    workspace,
    inbox,
    refresh: (more = {}) => refreshFolder(workspace, folder, { ...how, ...more }),
    states: async () => Object.fromEntries((await listFolders(workspace))[0].files.map((one) => [one.name, one.state])),
    told: async () =>
      (await workspace.db.selectFrom('messages').select('title_en').execute()).map((one) => one.title_en),
    async total() {
      const reader = await openReader(workspace.engine, await workspace.store.snapshot(), EVERYTHING);
      return (await runQuery(reader, querySchema.parse({}))).total.valueUsd;
    },
  };
}

it('imports each content once, whatever becomes of its file or its import', async () => {
  const { workspace, inbox, refresh, states, total } = await following();
  const january = drop(inbox, 'january.csv', monthFile('2024-01', 400));
  drop(inbox, '2024/february.csv', monthFile('2024-02', 500));
  drop(inbox, 'readme.txt', 'These files come from customs.');
  for (const name of ['~$a.csv', '.a.csv', 'a.csv.part', 'a.csv.crdownload', 'out/a.csv', `out/${OUTPUT_MARK}`])
    drop(inbox, name, monthFile('2024-03', 600));
  await Promise.all([refresh(), refresh()]);
  expect(await states()).toEqual({
    'january.csv': 'imported',
    '2024/february.csv': 'imported',
    'readme.txt': 'passed',
  });
  expect(await total()).toBe(2900);

  await undoImport(workspace, (await listImports(workspace)).find(({ files }) => files[0] === 'january.csv').id, {});
  renameSync(january, join(inbox, 'renamed.csv'));
  utimesSync(join(inbox, '2024/february.csv'), 1e9, 1e9);
  await refresh();
  expect(await states()).toMatchObject({ 'renamed.csv': 'undone', '2024/february.csv': 'imported' });
  expect([await total(), (await listImports(workspace)).length]).toEqual([1500, 2]);
});

it('lets a revision and a question wait, tells of each once, and imports the others', async () => {
  const { workspace, inbox, refresh, states, told, total } = await following();
  drop(inbox, 'a.csv', monthFile('2024-01', 400));
  await refresh();
  drop(inbox, 'a.csv', monthFile('2024-01', 450).replaceAll('\n', ',x\n'));
  const path = drop(inbox, 'b.csv', monthFile('2024-02', 500, 'Value'));
  drop(inbox, 'c.csv', monthFile('2024-03', 600));
  await refresh();
  await refresh({ triesWaiting: true });
  expect(await states()).toEqual({ 'a.csv': 'asks', 'b.csv': 'asks', 'c.csv': 'imported' });
  expect([await total(), await told()]).toEqual([3000, ['a.csv waits for you', 'b.csv waits for you']]);

  const settings = { options: { set: { currency: 'USD' } }, overrides: {} };
  await importFiles(workspace, { files: [{ key: '0', name: 'copy.csv', path }], settings, dryRun: false, userId: 1 });
  await refresh({ overlap: 'replace' });
  expect(await states()).toEqual({ 'a.csv': 'imported', 'b.csv': 'imported', 'c.csv': 'imported' });
  expect([await total(), (await listImports(workspace)).length]).toEqual([4550, 4]);
});

it('stores nothing of a file that grows while it is read', async () => {
  const { inbox, refresh, total } = await following();
  const whole = monthFile('2024-01', 400);
  const path = drop(inbox, 'a.csv', whole.slice(0, -6));
  let rest = whole.slice(-6);
  const report = () => {
    if (rest) appendFileSync(path, rest);
    rest = '';
  };
  expect(await refresh({ report })).toMatchObject({ taken: [], arriving: ['a.csv'] });
  utimesSync(path, 1e9, 1e9);
  expect(await refresh()).toMatchObject({ taken: [{ state: 'imported' }], arriving: [] });
  expect(await total()).toBe(1400);
});

it('waits for a file that its writer still has open, though not for a reader, nor for ever', async () => {
  const { inbox, refresh, states } = await following();
  const [paused, read, forgotten] = ['01', '02', '03'].map((month) =>
    drop(inbox, `${month}.csv`, monthFile(`2024-${month}`, 400)),
  );
  utimesSync(forgotten, 1e9, 1e9);
  const handles = [openSync(paused, 'a'), openSync(read, 'r'), openSync(forgotten, 'a')];
  expect(await refresh()).toMatchObject({ arriving: ['01.csv'] });
  expect(await states()).toEqual({ '02.csv': 'imported', '03.csv': 'imported' });
  for (const handle of handles) closeSync(handle);
  expect(await refresh()).toMatchObject({ taken: [{ name: '01.csv', state: 'imported' }] });
});

it('gives a writer ten seconds to go on, and thirty within a line', async () => {
  const ahead = (text) => ({ path: drop(temporaryDir(), 'a.csv', text), modified: Infinity });
  expect([await restOf(ahead('a,b\n'), 4000), await restOf(ahead('a,b\n1,'), 4000)]).toEqual([6000, 26_000]);
});

it('says once that a folder is gone, and refuses those that it must not read', async () => {
  const { workspace, inbox, refresh, told } = await following();
  drop(inbox, `out/${OUTPUT_MARK}`, '');
  for (const [path, code] of [
    [join(inbox, 'out'), 'folderIsOutput'],
    [join(inbox, 'absent'), 'folderGone'],
    ['inbox', 'folderNeeded'],
    [workspace.dataDir, 'folderIsWorkspace'],
  ])
    await expect(followFolder(workspace, 1, path)).rejects.toMatchObject({ code });
  rmSync(inbox, { recursive: true });
  await refresh();
  expect(await refresh()).toMatchObject({ fault: { code: 'folderGone' } });
  expect(await told()).toEqual([expect.stringContaining('Cannot follow')]);
});

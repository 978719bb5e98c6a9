import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { routineFormSchema } from '../../../contract/analysis/routines/index.ts';
import { calls } from '../../../contract/calls.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { followedRows, followFolder, listFolders, refreshFolder } from '../../data/folders/index.ts';
import { importFiles } from '../../data/imports/index.ts';
import { saveRates } from '../../data/rates/index.ts';
import { fetcher } from '../../data/sources/testing/fetching.ts';
import { outcome } from '../../testing/accounts.ts';
import { drop, monthFile } from '../../testing/folders.ts';
import { chartsIn, partsOf } from '../../testing/office-files.ts';
import { PATIENCE, shopServer } from '../../testing/shop.ts';
import { movableClock, temporaryDir, testWorkspace } from '../../testing/workspace.ts';
import { boardsFeature } from '../boards/index.ts';
import { listRuns, routinesFeature, runDueRoutines } from './index.ts';

const TILES = [{ path: '/my-database/market-trend', panel: 'amountTrend', title: 'Trend' }];
const filesIn = (folder) => readdirSync(folder).filter((name) => !name.startsWith('.'));

function callsIn(workspace) {
  const handlers = { ...boardsFeature(workspace).handlers, ...routinesFeature(workspace, {}, {}).handlers };
  return (name, input) => handlers[name](calls[name].input.parse(input), { caller: { userId: 1 } });
}

/** With no server, nothing happens unless the test asks for it. */
async function desk() {
  const clock = movableClock();
  const [workspace, inbox, out] = [await testWorkspace({ clock }), temporaryDir(), temporaryDir()];
  const call = callsIn(workspace);
  const { folderId } = await followFolder(workspace, 1, inbox);
  async function refresh() {
    const [folder] = await followedRows(workspace.db);
    await refreshFolder(workspace, folder, { stillMs: 0, rounds: 2, signal: new AbortController().signal });
    return runDueRoutines(workspace);
  }
  return { workspace, clock, inbox, out, folderId, call, refresh };
}

it('delivers a month of several files once, and nothing while one of them waits', async () => {
  const { workspace, inbox, out, folderId, call, refresh } = await desk();
  const { boardId } = await call('addBoard', { name: 'Coffee: A/B?', tiles: TILES });
  const { viewId } = await call('saveView', { name: 'CON', path: '/my-database/country?partner=DE&period=last-month' });
  const items = [
    { kind: 'board', boardId, format: 'pptx' },
    { kind: 'view', viewId, format: 'csv' },
  ];
  await call('addRoutine', { name: 'Monthly', trigger: { kind: 'data', folderId }, items, folder: out });
  expect(await refresh()).toEqual([]);

  drop(inbox, 'a.csv', monthFile('2024-01', 400));
  drop(inbox, 'b.csv', monthFile('2024-02', 555, 'Value'));
  await refresh();
  expect(await refresh()).toMatchObject([{ status: 'held', reason: { params: { name: 'b.csv' } } }]);
  expect(filesIn(out)).toEqual([]);

  drop(inbox, 'b.csv', monthFile('2024-02', 555));
  drop(inbox, 'c.csv', monthFile('2024-03', 666).replace('-20,', '-31,'));
  const [{ files }] = await refresh();
  expect(files).toEqual([expect.stringMatching(/^Coffee A B \d{4}-\d\d-\d\d\.pptx$/), expect.stringMatching(/^_CON /)]);
  const slides = readFileSync(join(out, files[0]));
  expect(chartsIn(await partsOf(slides))[0][0].values).toEqual([1400, 1555, 1666]);
  expect(readFileSync(join(out, files[1]), 'utf8').trim().split('\n').slice(1)).toEqual([
    expect.stringContaining('666'),
  ]);

  // Neither its own export nor rows that are here already are news.
  drop(inbox, 'own.csv', readFileSync(join(out, files[1])));
  drop(inbox, 'again.csv', `${monthFile('2024-01', 400)}\n`);
  expect(await refresh()).toEqual([]);
  expect((await listFolders(workspace))[0].files.find(({ name }) => name === 'own.csv').state).toBe('passed');

  drop(inbox, 'd.csv', monthFile('2024-04', 700));
  await refresh();
  expect([filesIn(out).length, readFileSync(join(out, files[0])).equals(slides)]).toEqual([4, true]);
  expect((await listRuns(workspace.db, 1, 10)).map(({ status }) => status)).toEqual(['done', 'done', 'held']);
});

it('is held while a new month lacks the rate that its report needs, says so, and delivers when the rate comes', async () => {
  const { workspace, inbox, out, call, refresh } = await desk();
  const rate = (month, unitsPerUsd) => saveRates(workspace, null, [{ currency: 'EUR', month, unitsPerUsd }]);
  for (const [name, search] of Object.entries({
    Latest: 'period=last-month',
    All: '',
    Euros: 'in=EUR',
    January: 'to=2024-01',
  })) {
    const { boardId } = await call('addBoard', { name, tiles: [{ ...TILES[0], path: `${TILES[0].path}?${search}` }] });
    const items = [{ kind: 'board', boardId, format: 'pptx' }];
    await call('addRoutine', { name, trigger: { kind: 'data' }, items, folder: out });
  }
  const statuses = (runs) => Object.fromEntries(runs.map(({ routine, status }) => [routine, status]));
  // With no rate at all, euros are the currency of the reports.
  drop(inbox, 'a.csv', monthFile('2024-01', 400, 'Value EUR').replace('-20,', '-31,'));
  expect(statuses(await refresh())).toEqual({ Latest: 'done', All: 'done', Euros: 'done', January: 'done' });

  await rate('2024-01', 0.5);
  drop(inbox, 'b.csv', monthFile('2024-02', 500, 'Value EUR').replace('-20,', '-29,'));
  expect(statuses(await refresh())).toEqual({ Latest: 'held', All: 'held', Euros: 'done', January: 'done' });
  const held = { reason: { code: 'routineHeldByRate', params: { currency: 'EUR', month: '2024-02' } } };
  expect(await refresh()).toMatchObject([held, held]);
  const told = await workspace.db.selectFrom('messages').select('title_en').execute();
  expect(told.map(({ title_en }) => title_en)).toEqual(['Not delivered: All', 'Not delivered: Latest']);

  await rate('2024-02', 0.25);
  const charts = (await refresh()).map(async ({ files }) => chartsIn(await partsOf(readFileSync(join(out, files[0])))));
  expect((await Promise.all(charts)).map(([[{ values }]]) => values)).toEqual([[2800, 6000], [6000]]);
  expect(await refresh()).toEqual([]);
});

it("delivers a source's new month once, and is held while that source fails", async () => {
  const clock = movableClock();
  const { workspace, simulators, fetch, refresh, truth } = await fetcher({ clock });
  const [call, out, from] = [callsIn(workspace), temporaryDir(), simulators.trade.latestMonth];
  await fetch({ from, to: undefined });
  const { boardId } = await call('addBoard', {
    name: 'Coffee',
    tiles: [{ ...TILES[0], path: `${TILES[0].path}?period=last-month` }],
  });
  const items = [{ kind: 'board', boardId, format: 'pptx' }];
  await call('addRoutine', { name: 'Monthly', trigger: { kind: 'data', source: 'comtrade' }, items, folder: out });
  expect(await runDueRoutines(workspace)).toEqual([]);

  clock.advance(32 * DAY);
  await refresh();
  simulators.intercept = () => ({ status: 400 });
  clock.advance(32 * DAY);
  await refresh();
  expect([await runDueRoutines(workspace), filesIn(out)]).toMatchObject([[{ status: 'held' }], []]);

  simulators.intercept = undefined;
  await refresh();
  const [{ files }] = await runDueRoutines(workspace);
  const [[{ values }]] = chartsIn(await partsOf(readFileSync(join(out, files[0]))));
  expect(values).toEqual([truth([simulators.trade.latestMonth])]);
  await refresh();
  expect([await runDueRoutines(workspace), filesIn(out)]).toEqual([[], files]);
});

it('catches up missed runs once, also from two processes, and after a failure', async () => {
  const { workspace, clock, inbox, out, call, refresh } = await desk();
  drop(inbox, 'a.csv', monthFile('2024-01', 400));
  const { viewId } = await call('saveView', { name: 'All', path: '/my-database/country' });
  const items = [{ kind: 'view', viewId, format: 'csv' }];
  const form = routineFormSchema.parse({
    name: 'Daily',
    trigger: { kind: 'schedule', every: 'day' },
    items,
    folder: out,
  });
  const { routineId } = await call('addRoutine', form);
  await expect(call('addRoutine', { ...form, folder: inbox })).rejects.toMatchObject({ code: 'folderIsInput' });
  expect(await refresh()).toEqual([]);
  clock.advance(5 * DAY);
  await Promise.all([runDueRoutines(workspace), runDueRoutines(workspace)]);
  expect([await refresh(), filesIn(out).length]).toEqual([[], 1]);

  await call('removeView', { viewId });
  clock.advance(DAY);
  expect(await refresh()).toMatchObject([{ status: 'failed', reason: { code: 'routineItemGone' } }]);
  const other = await call('saveView', { name: 'Other', path: '/my-database/country' });
  await call('editRoutine', { ...form, routineId, items: [{ ...items[0], ...other }] });
  expect(await refresh()).toMatchObject([{ status: 'done' }]);
});

it("mails a buyer's own records to their proven address, for downloads, while they hold them", async () => {
  const { workspace, clock, buyer, buy, refund, user, admin, simulators } = await shopServer();
  const { db } = workspace;
  const placed = await buy(buyer);
  const { viewId } = await buyer.call('saveView', { name: 'Coffee', path: '/my-database/country' });
  const form = { name: 'Mine', trigger: { kind: 'data' }, items: [{ kind: 'view', viewId, format: 'csv' }] };
  const folder = temporaryDir();
  const importer = await user('importer', 'owner');
  expect(outcome(await buyer.envelope('addRoutine', { ...form, folder }))).toBe('foldersForAdmins');
  expect(outcome(await importer.envelope('followFolder', { path: folder }))).toBe('foldersForAdmins');
  expect(outcome(await importer.envelope('addRoutine', form))).toBe('routineItemGone');
  const prove = (email_verified) =>
    db.updateTable('users').set({ email_verified }).where('id', '=', buyer.userId).execute();
  await prove(0);
  expect(outcome(await buyer.envelope('addRoutine', form))).toBe('routineNeedsAddress');
  await prove(1);
  const { routineId } = await buyer.call('addRoutine', form);

  async function afterImportOf(month) {
    const files = [{ key: '0', name: 'new.csv', path: drop(temporaryDir(), 'new.csv', monthFile(month, 400)) }];
    await importFiles(workspace, { files, settings: { options: {}, overrides: {} }, dryRun: false, userId: 1 });
    return runDueRoutines(workspace);
  }
  const left = async () => (await db.selectFrom('entitlements').selectAll().executeTakeFirstOrThrow()).downloads_left;
  expect([await afterImportOf('2022-05'), await left()]).toEqual([[], 10]);
  const [run] = await afterImportOf('2024-11');
  expect([run, await left()]).toMatchObject([{ status: 'done', destination: 'buyer@sample.example' }, 9]);
  await expect
    .poll(() => simulators.inbox.list().filter(({ attachments }) => attachments), PATIENCE)
    .toMatchObject([{ to: 'buyer@sample.example', attachments: [{ name: run.files[0] }] }]);

  await refund(placed);
  await buyer.call('runRoutine', { routineId });
  await expect
    .poll(async () => (await buyer.call('routineRuns')).rows[0], PATIENCE)
    .toMatchObject({ status: 'failed', reason: { code: 'nothingHeld' } });

  await admin.call('followFolder', { path: folder });
  await db.deleteFrom('user_roles').where('user_id', '=', admin.userId).execute();
  drop(folder, 'late.csv', monthFile('2024-12', 400));
  clock.advance(DAY);
  await expect
    .poll(() => listFolders(workspace), PATIENCE)
    .toMatchObject([{ fault: { code: 'foldersForAdmins' }, files: [] }]);
});

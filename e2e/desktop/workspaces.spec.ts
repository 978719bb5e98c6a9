import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { portolan } from '../support/index.ts';
import { expect, statusBar, test, TWO_RECORDS, windowsOf } from './helpers.ts';

test('files from the command line or a drop reach the import page, and new data reaches every window', async ({
  launch,
  folder,
}) => {
  const [named, dropped] = ['咖啡 2024.csv', 'dropped.csv'].map((name) => join(folder, name));
  for (const path of [named, dropped]) writeFileSync(path, TWO_RECORDS);
  const app = await launch({ args: [named] });
  await expect
    .poll(() => app.electron.windows().map((page) => page.url()))
    .toEqual(['app://portolan/my-database/import']);
  const [page] = app.electron.windows();
  await expect(page.getByText('咖啡 2024.csv').first()).toBeVisible();

  const other = await app.windowAfter(() => app.menu(page, 'newWindow'));
  await expect(statusBar(other)).toContainText('0 records');
  await portolan(app.dataDir, 'import', named);
  for (const one of [page, other]) await expect(statusBar(one)).toContainText('2 records');

  const devTools = await other.context().newCDPSession(other);
  const drag = { x: 600, y: 400, data: { items: [], files: [dropped], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devTools.send('Input.dispatchDragEvent', { type, ...drag });
  await expect(other.getByText('dropped.csv').first()).toBeVisible();
});

test('workspaces are created, opened and switched, and one that cannot be opened says why @long', async ({
  launch,
  folder,
}) => {
  const app = await launch();
  const welcome = await app.firstWindow();
  await welcome.getByRole('button', { name: 'Open another workspace' }).click();
  await welcome.getByLabel('Name of a new workspace').fill('Coffee <b>');
  const created = await app.windowAfter(() => app.clickAway(welcome, /^Create$/));
  await expect(statusBar(created)).toContainText('0 records');

  const [stranger, newer] = [join(folder, 'photos'), join(folder, 'newer')];
  mkdirSync(stranger);
  writeFileSync(join(stranger, 'a.jpg'), '');
  await app.answerOpenDialog(stranger);
  await app.menu(created, 'openFolder');
  await expect(created.getByText('holds other files and no workspace')).toBeVisible();

  await portolan(newer, 'sample', '--rows', '100');
  const sql = (statement: string) => new Sqlite(join(newer, 'portolan.sqlite')).exec(statement).close();
  sql(`insert into migrations values (999, 'from the future')`);
  await app.answerOpenDialog(newer);
  const page = await app.windowAfter(() => app.menu(created, 'openFolder'));
  await expect(page.getByRole('alert')).toContainText('This workspace has format 999');
  renameSync(newer, `${newer}-away`);
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('alert')).toContainText('is gone');
  renameSync(`${newer}-away`, newer);
  sql('delete from migrations where id = 999');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(statusBar(page)).toContainText('100 records');

  await test.step('an expired token of the owner is replaced unseen', async () => {
    sql('update tokens set expires_at = 0');
    const answer = await page.evaluate(async () => (await fetch('/api/business/statistics/holdings')).json());
    expect(answer.data.records).toBe(100);
  });

  await page.getByRole('button', { name: 'newer' }).click();
  await Promise.all([
    page.waitForEvent('close'),
    page
      .getByRole('menuitem', { name: 'Coffee <b>' })
      .click()
      .catch(() => undefined),
  ]);
  for (const one of await windowsOf(app, 2))
    await expect(one.getByRole('button', { name: 'Coffee <b>' })).toBeVisible();
});

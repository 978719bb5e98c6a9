import { globSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { portolan } from '../support/index.ts';
import { expect, statusBar, test, TWO_RECORDS } from './helpers.ts';

test('the menu backs a workspace up, names a file that went missing, and restores the backup', async ({
  launch,
  folder,
}) => {
  const [records, backup] = [join(folder, 'records.csv'), join(folder, '备份.zip')];
  writeFileSync(records, TWO_RECORDS);
  const app = await launch();
  const page = await app.choose('Import my files');
  await portolan(app.dataDir, 'import', records);
  await Promise.all([app.answerSaveDialog(backup), app.answerOpenDialog(backup), app.answerMessageBox(0)]);
  const lastSaid = async () => (await app.shownDialogs()).at(-1)?.message;

  await app.menu(page, 'backUp');
  await expect.poll(lastSaid).toBe(`The backup is in ${backup}.`);
  const [file] = globSync('trade/records/*/records.parquet', { cwd: app.dataDir });
  rmSync(join(app.dataDir, file));
  await app.menu(page, 'check');
  await expect.poll(lastSaid).toContain(`${file} (missing)`);
  const restored = await app.windowAfter(() => app.menu(page, 'restore'));
  await expect(statusBar(restored)).toContainText('2 records');
});

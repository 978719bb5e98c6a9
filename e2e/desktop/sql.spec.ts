import { join } from 'node:path';
import { button, cell, goToView, panel } from '../views/screen.ts';
import { expect, readRecords, test } from './helpers.ts';

test('SQL is completed, run, canceled, saved and exported', async ({ sample: { app, page }, folder }) => {
  await goToView(page, 'SQL');
  const [editor, result] = [page.getByRole('textbox', { name: 'Statement' }), panel(page, 'Result')];
  const run = async (text: string) => {
    await editor.fill(text);
    await editor.press('Control+Enter');
  };
  const processes = () =>
    app.electron.evaluate(({ app }) => app.getAppMetrics().filter(({ name }) => name === 'Portolan SQL').length);

  await editor.fill('SELECT count(*), count(valueu');
  await expect(page.getByRole('option', { name: 'valueUsd' })).toBeVisible();
  await editor.press('Enter');
  await run(`${await editor.inputValue()}) FROM records`);
  await expect(cell(result, 0, '0')).toHaveText('4000');
  await run(`SELECT '<b>' AS name, 1234567.891::DOUBLE AS amount`);
  await expect(cell(result, 0, '0')).toHaveText('<b>');
  await cell(result, 0, '0').click();
  for (const key of ['ControlOrMeta+a', 'ControlOrMeta+c']) await page.keyboard.press(key);
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe('name\tamount\n<b>\t1234567.891');

  await run('SELECT sum(hash(range)) FROM range(1000000000000000)');
  await expect.poll(processes).toBe(1);
  await button(page, 'Cancel').click();
  await expect(result.getByRole('alert')).toContainText('Canceled');
  await expect.poll(processes).toBe(0);

  const text = 'SELECT date, copy FROM records, range(3) AS copies(copy)';
  await run(text);
  await goToView(page, 'Fields');
  await goToView(page, 'SQL');
  await expect(editor).toHaveValue(text);
  await expect(result).toContainText('The first 10,000 rows');

  await button(page, 'Save').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Thrice');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Thrice')).toBeVisible();
  await button(page, 'Largest partners').click();
  await expect(editor).toHaveValue(/LIMIT 20/);
  await button(page, 'Thrice').click();
  await expect(editor).toHaveValue(text);

  const file = join(folder, 'thrice.xlsx');
  await app.answerSaveDialog(file);
  await button(result, 'Export').click();
  await page.getByRole('menuitem', { name: 'Excel' }).click();
  await expect(page.getByText('Saved 12,000 rows in thrice.xlsx')).toBeVisible();
  const rows = await readRecords(file);
  expect([rows.length, rows[0]]).toEqual([12_000, { date: expect.any(Date), copy: expect.any(Number) }]);
});

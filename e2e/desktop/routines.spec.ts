import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { drop, monthFile } from '../../server/testing/folders.ts';
import { chartsIn, partsOf } from '../../server/testing/office-files.ts';
import { field } from '../accounts/steps.ts';
import { expect, portolan, test, visit } from '../support/index.ts';
import { button, panel, settled } from '../views/screen.ts';

const SLOW = { timeout: 90_000 };
const wholeMonth = (month: string, last: number, value: number) => monthFile(month, value).replace('-20,', `-${last},`);

test("the next month lands in a folder, and slides and a workbook with the screen's figures in another @long", async ({
  launch,
  folder,
}) => {
  test.slow();
  const [inbox, out] = ['inbox', 'reports'].map((name) => join(folder, name));
  mkdirSync(out);
  for (const [month, last, value] of [
    ['2024-09', 30, 4100],
    ['2024-10', 31, 4200],
    ['2024-11', 30, 4300],
  ] as const)
    drop(inbox, `${month}.csv`, wholeMonth(month, last, value));
  await portolan(join(folder, 'profile', 'workspaces', 'default'), 'import', inbox);
  const app = await launch();
  const page = await app.choose('Import my files');
  await visit(page, '/my-database/market-trend?period=last-3-months');
  await page.locator('.panel:has(.js-plotly-plot)').getByRole('button', { name: 'Pin to a board' }).first().click();
  await field(page, 'Name of the new board').fill('Coffee');
  await button(page.getByRole('dialog'), 'Pin').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await visit(page, '/my-database/boards');
  await page.getByRole('link', { name: 'Coffee', exact: true }).click();
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'Deliver regularly…' }).click();
  const dialog = page.getByRole('dialog', { name: 'New routine' });
  const following = page.getByRole('dialog', { name: 'Follow a folder' });
  await button(dialog, 'Follow a folder').click();
  await app.answerOpenDialog(inbox);
  await button(following, 'Choose…').click();
  await expect(field(following, 'Folder')).toHaveValue(inbox);
  await button(following, 'Save').click();
  await expect(following).toBeHidden();
  await field(dialog, 'Wait for further files').selectOption('A few seconds');
  await app.answerOpenDialog(out);
  await button(dialog, 'Choose…').click();
  await expect(field(dialog, 'Folder for the files')).toHaveValue(out);
  await dialog.getByLabel('Language').last().selectOption('zh');
  await button(dialog, 'Save').click();
  await expect(panel(page, 'Routines')).toContainText(/After new data from .*inbox/);

  const delivered = () => readdirSync(out).filter((name) => !name.startsWith('.'));
  async function expectAsOnScreen(names: string[], figures: number[]) {
    await visit(page, '/my-database/boards');
    await page.getByRole('link', { name: 'Coffee', exact: true }).click();
    await settled(page);
    const chart = page.locator('.board-tile .js-plotly-plot');
    const shown = await chart.evaluate(({ data: [{ x, y }] }) => ({ categories: x, values: y }));
    expect(shown).toEqual({ categories: ['2024-10', '2024-11', '2024-12'], values: figures });
    expect(names.map((name) => name.slice(-4)).sort()).toEqual(['pptx', 'xlsx']);
    for (const name of names) expect(chartsIn(await partsOf(readFileSync(join(out, name))))[0][0]).toMatchObject(shown);
  }

  drop(inbox, '2024-12.csv', wholeMonth('2024-12', 31, 4400));
  await expect(panel(page, 'Runs')).toContainText('Delivered', SLOW);
  const first = delivered();
  await expectAsOnScreen(first, [5200, 5300, 5400]);

  // A revision waits for its answer, and then gives files of its own.
  drop(inbox, '2024-12.csv', wholeMonth('2024-12', 31, 4900));
  await visit(page, '/my-database/boards');
  await expect(panel(page, 'Alerts')).toContainText('2024-12.csv waits for you', SLOW);
  await page.getByRole('link', { name: 'Routines and folders' }).click();
  await button(page, 'Run now').click();
  await expect(panel(page, 'Runs')).toContainText('Held', SLOW);
  await page.getByRole('link', { name: 'Answer' }).click();
  await page.getByText('A revision:').click();
  await page.getByTestId('start-import').click();
  await expect.poll(() => delivered().length, SLOW).toBe(4);
  await expectAsOnScreen(
    delivered().filter((name) => !first.includes(name)),
    [5200, 5300, 5900],
  );
});

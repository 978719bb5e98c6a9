import { expect, test } from '../support/index.ts';
import { addField, button, cell, chips, header, importRows, openView, panel, signInAsAdmin } from './screen.ts';

const [KIND, EACH] = ['Kind, main', 'Landed, each'];

test('a category filters and ranks by a measure, in the address and on a board', async ({ page, platform }) => {
  await signInAsAdmin(page, platform);
  await importRows(platform, 'kitchen', [
    ['date', 'flow', 'reporter', 'partner', 'description', 'valueUsd', 'weightKg', 'Duty USD'],
    ['2024-01-10', 'import', 'IN', 'CN', 'STEEL CUP 100 PCS', 900, 50, 100],
    ['2024-02-10', 'import', 'IN', 'CN', 'GLASS CUP', 300, 20, 30],
    ['2024-02-11', 'import', 'IN', 'VN', 'OAK BOWL 10 PCS', 400, 10, 100],
    ['2024-03-30', 'import', 'IN', 'VN', 'TRAY 5 PCS', 5000, 80, 500],
  ]);
  const rules = ['Cup', 'Bowl', 'Tray'].map((words) => ({ words, label: `${words}s` }));
  await addField(page, KIND, { kind: 'rules', rules });
  const pieces = String.raw`NUMBER(REGEXEXTRACT([description], "(\d+) PCS"))`;
  await addField(page, EACH, { kind: 'formula', formula: `SUM([landedCost]) / SUM(${pieces})` });

  await openView(page, platform, 'by-field');
  const table = panel(page, KIND);
  await expect(cell(table, 0, 'key')).toHaveText('Trays');
  await button(page, 'Add filter').click();
  await page.getByRole('menuitem', { name: KIND }).click();
  const editor = page.getByRole('form', { name: KIND });
  for (const value of ['Cups', 'Bowls']) await editor.getByText(value, { exact: true }).click();
  await button(editor, 'Apply').click();
  await expect(cell(table, 0, 'key')).toHaveText('Cups');
  await button(table, 'Add figures').click();
  await page.getByRole('group', { name: 'Add figures' }).getByText(EACH).click();
  await page.keyboard.press('Escape');
  await header(table, `[${EACH}]`).click();
  await expect(page).toHaveURL(/sort=/);

  await page.reload();
  await expect(chips(page)).toHaveText([`${KIND} Cups, Bowls`]);
  await expect(cell(table, 0, `[${EACH}]`)).toHaveText('50.00');
  await expect(cell(table, 1, `[${EACH}].coverage`)).toHaveText('75.0%');
  await expect(page.getByTestId('figure-hhi')).toHaveText('6,250');
  const ranking = panel(page, `Ranking by ${EACH}`);
  await button(ranking, 'Pin to a board').click();
  await button(page.getByRole('dialog'), 'Pin').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.goto(`${page.url()}&not.[Colour]=red`);
  await expect(page.getByRole('heading', { name: 'The field “Colour” cannot be used here' })).toBeVisible();
  await button(page, 'Take “Colour” out of this view').click();
  await expect(cell(table, 0, 'key')).toHaveText('Bowls');

  await openView(page, platform, 'boards');
  await page.locator('main a[href*="/boards/"]:not([href$="/routines"])').click();
  await expect.poll(() => ranking.locator('.js-plotly-plot').evaluate((plot) => plot.data?.[0].x)).toEqual([50, 10]);
});

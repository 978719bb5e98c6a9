import type { Page } from '@playwright/test';
import { expect } from '../support/index.ts';
import { button, cell, downloaded, header, panel } from '../views/screen.ts';
import { landedPerPiece, SHIPMENTS } from './kitchenware.ts';

export const previewTable = (page: Page, name: string) => panel(page, 'Preview').getByRole('table', { name });
export const previewFact = (page: Page, name: string) =>
  panel(page, 'Preview').locator('dt', { hasText: name }).locator('+ dd');

/** Saves the open editor, and waits for the list. */
export async function saveField(page: Page, name?: string) {
  if (name) await page.getByLabel('Name', { exact: true }).fill(name);
  await button(page, 'Save').click();
  await expect(panel(page, 'Your fields')).toBeVisible();
}

/** Starts a rule from the largest description without one that has this text. */
export async function startRule(page: Page, text: string, words: string, label: string) {
  await previewTable(page, 'Largest without a result').getByRole('button', { name: text }).first().click();
  const row = page.getByRole('table', { name: 'Categories by rules' }).getByRole('row').last();
  await expect(row.getByLabel('Label of rule')).toBeFocused();
  await page.keyboard.type(label);
  await row.getByLabel('Words of rule').fill(words);
}

// Each of these begins at the list of fields.

/** Makes "Pieces". */
export async function extractPieces(page: Page) {
  await button(page, 'Extract by example').click();
  await previewTable(page, 'Largest descriptions').getByRole('option', { name: '600', exact: true }).click();
  await expect(previewFact(page, 'Records with a result')).toHaveText('66.7%');
  // From the end of "(TOTAL 1300 SETS)".
  const miss = previewTable(page, 'Largest without a result').getByRole('listbox').first();
  for (const key of ['End', 'ArrowLeft', 'Enter']) await miss.press(key);
  await expect(previewFact(page, 'Records with a result')).toHaveText('91.7%');
  await saveField(page, 'Pieces');
}

/** Makes "Category". */
export async function sortIntoCategories(page: Page) {
  await button(page, 'Categories by rules').click();
  await startRule(page, 'CUTLERY', 'holder', 'Holders');
  await startRule(page, 'SCRUBBER', 'scrubber', 'Scrubbers');
  await startRule(page, 'BOTTLE', 'bottle', 'Bottles');
  await expect(previewFact(page, 'Value with a result')).toHaveText('100.0%');
  await page.getByLabel('Name', { exact: true }).fill('pieces');
  await button(page, 'Save').click();
  await expect(page.getByText('There is a field called "pieces" already.')).toBeVisible();
  await saveField(page, 'Category');
}

/** Makes "Aisle" and "Buyer" from "Category". */
export async function joinList(page: Page) {
  await button(page, 'Look-up').click();
  const list = 'Category\tAisle\tBuyer\nholders\tKitchen\tAsha\nSCRUBBERS\tCleaning\tRavi\n';
  await page.getByLabel('Paste two or more columns').fill(`${list}Holders\tGarden\tAsha`);
  await expect(panel(page, 'Preview').getByRole('alert')).toContainText('"holders / Holders" has two values');
  await page.getByLabel('Paste two or more columns').fill(list);
  await expect(previewTable(page, 'Largest keys not in the list').getByRole('cell').first()).toHaveText('Bottles');
  await page.getByLabel('Paste two or more columns').fill(`${list}Bottles\tSports\tAsha`);
  await expect(previewFact(page, 'Value with a result')).toHaveText('100.0%');
  await saveField(page);
}

/** Makes "Landed per piece" from "Pieces". */
export async function measureLandedPerPiece(page: Page) {
  await button(page, 'Formula').click();
  const formula = page.getByRole('textbox', { name: 'Formula' });
  for (const typed of ['su', '[landedC', ') / su']) {
    await formula.pressSequentially(typed);
    await formula.press('Enter');
  }
  await formula.pressSequentially('[Peices])');
  await expect(page.locator('.code-marks mark')).toHaveText('[Peices]');
  await formula.fill('SUM([landedCost]) / SUM([pie');
  await page.getByRole('option', { name: '[Pieces]' }).click();
  await formula.press(')');
  await expect(previewFact(page, 'Whole selection')).toHaveText(landedPerPiece(SHIPMENTS).toFixed(2));
  await saveField(page, 'Landed per piece');
}

export async function rankAndExport(page: Page) {
  const expected = Object.entries({ Kitchen: 'Holders', Cleaning: 'Scrubbers', Sports: 'Bottles' })
    .map(([aisle, kind]) => ({ aisle, cost: landedPerPiece(SHIPMENTS.filter(({ category }) => category === kind)) }))
    .sort((a, b) => b.cost - a.cost);
  await page.getByRole('link', { name: 'Ranking by Aisle' }).click();
  const table = panel(page, 'Aisle');
  await button(table, 'Add figures').click();
  await page.getByRole('group', { name: 'Add figures' }).getByText('Landed per piece').click();
  await page.keyboard.press('Escape');
  await header(table, '[Landed per piece]').click();
  for (const [row, { aisle, cost }] of expected.entries()) {
    await expect(cell(table, row, 'key')).toHaveText(aisle);
    await expect(cell(table, row, '[Landed per piece]')).toHaveText(cost.toFixed(2));
  }

  const { bytes } = await downloaded(page, async () => {
    await button(table, 'Export this table').click();
    await page.getByRole('menuitem', { name: 'CSV' }).click();
  });
  const lines = bytes.toString().trim().split(/\r?\n/);
  const [headers, ...rows] = lines.map((line) =>
    line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map((text) => text.replaceAll('"', '')),
  );
  const place = headers.indexOf('Landed per piece (USD)');
  expect(
    rows.map((cells) => ({ aisle: cells[0], cost: Number(cells[place]) })),
    lines.join('\n'),
  ).toEqual(expected.map(({ aisle, cost }) => ({ aisle, cost: expect.closeTo(cost, 4) })));
}

import type { Page } from '@playwright/test';
import { expect } from '../support/index.ts';
import { button, panel } from '../views/screen.ts';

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

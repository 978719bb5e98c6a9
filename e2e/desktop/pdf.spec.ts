import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath } from '../../scripts/launcher/environment.js';
import { button } from '../accounts/steps.ts';
import { visit } from '../support/index.ts';
import { expect, run, test } from './helpers.ts';

test.skip(!findOnPath('pdftotext'), 'Needs pdftotext');

test("the market report saves as a PDF with the screen's words, also over an older one @long", async ({
  sample: { app, page },
  folder,
}) => {
  const path = join(folder, '市场 报告.pdf');
  const saved = () => readdirSync(folder).filter((name) => /\.(pdf|part)$/.test(name));
  await visit(page, '/my-database/market-report');
  await app.answerSaveDialog();
  await button(page, 'Save as PDF').click();
  await expect.poll(app.shownDialogs).toMatchObject([{ defaultPath: expect.stringMatching(/\.pdf$/) }]);
  expect(saved()).toEqual([]);

  writeFileSync(path, 'An older file');
  await app.answerSaveDialog(path);
  await button(page, 'Save as PDF').click();
  await expect(page.getByText('市场 报告.pdf')).toBeVisible();
  expect(saved()).toEqual(['市场 报告.pdf']);

  const squeezed = (text: string) => text.normalize('NFKC').replace(/[\s-]/g, '');
  const printed = squeezed((await run('pdftotext', ['-raw', path, '-'])).stdout);
  const shown = await page.locator('.report').locator('h2, p').allInnerTexts();
  expect(shown.join()).toMatch(/\d/);
  for (const text of shown) expect(printed).toContain(squeezed(text));
  expect(printed).not.toContain(squeezed('Save as PDF'));
});

import { AXE, expect, test } from '../support/index.ts';
import { button, downloaded, figure, goToView, money, openView, panel, settled } from '../views/screen.ts';

test('a buyer ranks suppliers, checks one, keeps a note and takes a report', async ({
  samplePage: page,
  samplePlatform,
}) => {
  const expectAccessible = async () => {
    await settled(page);
    const { violations } = await page.evaluate(() =>
      window.axe.run({ include: ['main'], exclude: ['.chart', '.grid'] }),
    );
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
  };
  await page.addInitScript({ path: AXE });
  await openView(page, samplePlatform, 'find-companies?hs=380893');
  const rows = panel(page, 'Company ranking').locator('tbody tr');
  await expect(rows.first()).toContainText(/For: .*of the market/);
  const name = await rows.first().locator('.candidate a').innerText();
  // The second tick comes before the page has drawn the first.
  await rows.getByRole('checkbox').evaluateAll(async ([first, second]) => {
    first.click();
    await new Promise((resolve) => setTimeout(resolve));
    second.click();
  });
  const comparison = panel(page, 'Side by side');
  await expect(comparison.getByRole('columnheader').getByRole('link')).toHaveCount(2);
  await expectAccessible();
  await button(comparison, 'Shortlist these').click();
  await page.getByRole('menuitem', { name: 'New shortlist' }).click();
  await page.getByRole('dialog').getByLabel('Name').fill('Glyphosate');
  await button(page.getByRole('dialog'), 'Save').click();

  await goToView(page, 'Shortlists');
  await page.getByLabel(`Note on ${name}`).fill('Ask for a sample');
  const saved = page.waitForResponse((response) => response.request().method() === 'PUT');
  await page.keyboard.press('Tab');
  await saved;
  await expectAccessible();
  const list = await downloaded(page, async () => {
    await button(page, 'Export: Company ranking').click();
    await page.getByRole('menuitem', { name: 'CSV' }).click();
  });
  expect(list.bytes.toString()).toMatch(/"Ask for a sample","Fictional sample data"/);

  await page.getByRole('link', { name }).click();
  const { overpaidUsd, rows: months } = await samplePlatform.cli(
    'indicator',
    'benchmark',
    '--company',
    name,
    '--where',
    'hs=380893',
  );
  const benchmark = panel(page, 'Price benchmark');
  await expect(benchmark.locator('dd').first()).toHaveAttribute('title', money(Math.abs(overpaidUsd)));
  await expect(panel(page, 'Who came and went')).toContainText('Kept');
  await button(benchmark, 'How it is worked out: Price benchmark').click();
  await expect(page.getByRole('note')).toContainText("everyone else's price");
  await page.keyboard.press('Escape');
  await benchmark.locator('tbody a').first().click();
  await expect(page).toHaveURL(new RegExp(`trade-details.*month=${months[0].month}`));
  await expect(figure(page, 'records')).toHaveText(/^[1-9]/);

  await openView(page, samplePlatform, 'trade-balance?reporter=CN');
  await expect(panel(page, 'Breakdown')).toContainText('Brazil');
  await goToView(page, 'Market report');
  await expect(page.getByRole('article')).toContainText(/Fictional sample data[^]*Trade came to/);
  await expect(page.locator('.report-chart .main-svg:first-child')).toHaveCount(7);
  await expectAccessible();
  const workbook = await downloaded(page, () => button(page, 'Save as workbook').click());
  expect(workbook.bytes.toString('latin1')).toContain('xl/charts/chart7.xml');
  expect((await page.pdf()).toString('latin1')).toMatch(/\/Count [3-6]\b/);
});

import { expect, test } from '../support/index.ts';
import { button, chips, downloaded, expectMoney, figure, goToView, openView, panel } from './screen.ts';

test('codes become a product, which is pivoted, copied and opened @long', async ({
  samplePage: page,
  samplePlatform,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openView(page, samplePlatform, 'hs-codes');
  await button(page, '44 Sawn pine').click();
  await button(page, '4407 Sawn pine').click();
  await expect(page.getByRole('row', { name: /440713/ })).toContainText('New in HS 2022');
  for (const code of ['440711', '440713']) await page.getByLabel(`Tick ${code}`).check({ force: true });
  await button(page, 'Group 2 codes').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Softwood');
  await page.keyboard.press('Enter');
  await button(page, 'Softwood').click();
  await expect(chips(page)).toHaveText(['Own product Softwood']);

  await goToView(page, 'Pivot');
  const { rows } = await samplePlatform.cli('stats', '--where', 'hs=4407', '--by', 'partner', '--by', 'year');
  const valueOf = (some) => some.reduce((sum, row) => sum + row.valueUsd, 0);
  const [largest] = [...Map.groupBy(rows, (row) => row.partner).values()].sort((a, b) => valueOf(b) - valueOf(a));
  const valueIn = (year: string) => largest.find((row) => row.year === year).valueUsd;
  const table = panel(page, 'Pivot table');
  await table.locator('.bp6-table-quadrant-main .bp6-table-cell-row-0.bp6-table-cell-col-1').click();
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('ControlOrMeta+c');
  await expect(page.getByText('Copied.')).toBeVisible();
  const copied = (await page.evaluate(() => navigator.clipboard.readText()))
    .split('\n')
    .map((line) => line.split('\t').slice(1));
  expect([copied[0], copied[2]!.map(Number)]).toEqual([
    ['2020', '2021'],
    [valueIn('2020'), valueIn('2021')],
  ]);
  await expect(panel(page, 'Chart of the selection').locator('.bars .point')).toHaveCount(2);
  await button(table, 'Export this table').click();
  const { bytes } = await downloaded(page, () => page.getByRole('menuitem', { name: /CSV/ }).click());
  expect(bytes.toString()).toContain(`",${valueIn('2020')},${valueIn('2021')},`);
  // The menu hands the focus back once it has faded.
  await expect(page.getByRole('menu')).toHaveCount(0);
  await expect(button(table, 'Export this table')).toBeFocused();
  await table.locator('.bp6-table-quadrant-main .bp6-table-cell-row-0.bp6-table-cell-col-3').click();
  await page.keyboard.press('Enter');
  await expectMoney(figure(page, 'value'), valueIn('2022'));

  await goToView(page, 'Keywords');
  await button(page, 'Clear all').click();
  await page.getByLabel('Your own words').fill('41%, 草甘膦');
  await page.keyboard.press('Enter');
  const worded = await samplePlatform.cli('stats', '--keyword', '41%');
  await expectMoney(page.getByRole('row', { name: /^41%/ }).getByRole('cell').first(), worded.total.valueUsd);

  await goToView(page, 'Trade details');
  const { total } = await samplePlatform.cli('stats', '--outliers', 'only');
  await button(page, `${total.records} price outliers`).click();
  await expectMoney(figure(page, 'value'), total.valueUsd);
  await page.locator('.ag-row .outlier').first().click();
  await expect(page.getByRole('complementary', { name: 'Record' })).toContainText('is an outlier');
});

test('a suggested merge counts at once, and is undone', async ({ samplePage: page, samplePlatform }) => {
  await openView(page, samplePlatform, 'names');
  const first = page.locator('.suggestion').first();
  await expect(first).toContainText('Same goods');
  const name = await first.locator('strong').innerText();
  const recordsOf = async () => (await samplePlatform.cli('stats', '--where', `company=${name}`)).total.records;
  const before = await recordsOf();
  await button(first, 'Merge').click();
  await expect(first.locator('strong')).not.toHaveText(name);
  const merged = await recordsOf();
  await page.getByRole('radio', { name: 'Merged' }).click();
  await button(page.getByRole('row', { name }), 'Undo').click();
  await expect(page.getByText('Nothing is merged yet')).toBeVisible();
  expect([merged > before, await recordsOf()]).toEqual([true, before]);
});

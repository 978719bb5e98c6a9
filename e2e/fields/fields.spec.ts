import { expect, test } from '../support/index.ts';
import { button, openView, panel, signInAsAdmin } from '../views/screen.ts';
import { importShipments, landedPerPiece, SHIPMENTS } from './kitchenware.ts';
import { extractPieces, joinList, measureLandedPerPiece, sortIntoCategories } from './steps.ts';

test('an analyst finds what a piece of each kind of goods costs, landed', async ({ page, platform }) => {
  await signInAsAdmin(page, platform);
  await importShipments(platform);
  await openView(page, platform, 'fields');
  await test.step('extracts pieces by example', () => extractPieces(page));
  await test.step('sorts goods into categories', () => sortIntoCategories(page));
  await test.step('joins a pasted list', () => joinList(page));
  await test.step('makes a measure of the landed cost per piece', () => measureLandedPerPiece(page));

  await expect(panel(page, 'Your fields').getByRole('rowheader')).toHaveText([
    'Pieces',
    'Category',
    'Aisle',
    'Buyer',
    'Landed per piece',
  ]);
  await button(page, 'Remove Pieces').click();
  await expect(page.getByRole('dialog')).toContainText('Field: Landed per piece');
  await button(page, 'Cancel').click();

  const inAisle = (...categories: string[]) =>
    expect.closeTo(landedPerPiece(SHIPMENTS.filter(({ category }) => categories.includes(category))), 9);
  const response = await page.request.post(`${platform.url}/api/business/statistics/query`, {
    headers: { 'x-portolan-client': 'browser' },
    data: { by: ['[Aisle]'], measures: ['[Landed per piece]'] },
  });
  const { rows } = (await response.json()).data;
  expect(rows.map(({ keys, figures }) => [keys[0], figures.measures['[Landed per piece]'].value])).toEqual([
    ['Kitchen', inAisle('Holders', 'Bottles')],
    ['Cleaning', inAisle('Scrubbers')],
  ]);
});

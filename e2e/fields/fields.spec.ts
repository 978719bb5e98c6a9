import { expect, test } from '../support/index.ts';
import { button, header, openView, panel, signInAsAdmin } from '../views/screen.ts';
import { importShipments } from './kitchenware.ts';
import { extractPieces, joinList, measureLandedPerPiece, rankAndExport, sortIntoCategories } from './steps.ts';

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

  await test.step('ranks by it and exports the table', () => rankAndExport(page));

  await openView(page, platform, 'fields');
  await page.getByRole('link', { name: 'Ranking by Landed per piece' }).click();
  await expect(header(panel(page, 'Category'), '[Landed per piece]')).toHaveAttribute('aria-sort', 'descending');
});

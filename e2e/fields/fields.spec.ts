import { expect, test } from '../support/index.ts';
import { button, importRows, openView, panel, signInAsAdmin } from '../views/screen.ts';
import { previewFact, previewTable, saveField, startRule } from './steps.ts';

const RUPEES_PER_DOLLAR = 80;
const GOODS = [
  { name: 'TH5170 STEEL CUTLERY HOLDER', category: 'Holders', count: (pieces) => `QTY:${pieces} PCS/USD 2.03` },
  {
    name: 'AM-965 STEEL SPOON HOLDER',
    category: 'Holders',
    count: (pieces) => `qty ${pieces.toLocaleString('en')}pcs`,
  },
  { name: 'STEEL SCRUBBER 2PCS SET', category: 'Scrubbers', count: (pieces) => `TOTAL ${pieces} SETS` },
  { name: 'STEEL SPORTS BOTTLE 750ML', category: 'Bottles', count: (pieces) => `QTY-${pieces} PCS` },
];
const SHIPMENTS = Array.from({ length: 12 }, (_, index) => {
  const { name, category, count } = GOODS[index % GOODS.length];
  const [pieces, usd] = [600 + index * 350, 9000 - index * 500];
  // The last states no count, and so must stay out of the cost per piece.
  const stated = index < 11;
  return {
    description: `${name} (${stated ? count(pieces) : 'NET WT.220 KGS'})`,
    category,
    pieces: stated ? pieces : undefined,
    usd,
    dutyInr: usd * (20 + index),
  };
});

const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);
function landedPerPiece(shipments: typeof SHIPMENTS) {
  const counted = shipments.filter(({ pieces }) => pieces);
  const landed = sum(counted.map(({ usd, dutyInr }) => usd + dutyInr / RUPEES_PER_DOLLAR));
  return landed / sum(counted.map(({ pieces }) => pieces!));
}

test('an analyst finds what a piece of each kind of goods costs, landed', async ({ page, platform }) => {
  await signInAsAdmin(page, platform);
  await importRows(platform, 'kitchenware', [
    [
      'DATE',
      'flow',
      'reporter',
      'HS CODE',
      'GOODS DESCRIPTION',
      'QUANTITY',
      'UNIT',
      'TOTAL VALUE_INR',
      'TOTAL VALUE_USD',
      'DUTY PAID_INR',
    ],
    ...SHIPMENTS.map(({ description, usd, dutyInr }, index) => [
      `2025-03-${13 + index}`,
      ...['import', 'IN', '73239990', description, 100 + index, 'KGS', usd * RUPEES_PER_DOLLAR, usd, dutyInr],
    ]),
  ]);
  await openView(page, platform, 'fields');

  await test.step('extracts pieces by example', async () => {
    await button(page, 'Extract by example').click();
    await previewTable(page, 'Largest descriptions').getByRole('option', { name: '600', exact: true }).click();
    await expect(previewFact(page, 'Records with a result')).toHaveText('66.7%');
    // From the end of "(TOTAL 1300 SETS)".
    const miss = previewTable(page, 'Largest without a result').getByRole('listbox').first();
    for (const key of ['End', 'ArrowLeft', 'Enter']) await miss.press(key);
    await expect(previewFact(page, 'Records with a result')).toHaveText('91.7%');
    await saveField(page, 'Pieces');
  });

  await test.step('sorts goods into categories', async () => {
    await button(page, 'Categories by rules').click();
    await startRule(page, 'CUTLERY', 'holder', 'Holders');
    await startRule(page, 'SCRUBBER', 'scrubber', 'Scrubbers');
    await startRule(page, 'BOTTLE', 'bottle', 'Bottles');
    await expect(previewFact(page, 'Value with a result')).toHaveText('100.0%');
    await page.getByLabel('Name', { exact: true }).fill('pieces');
    await button(page, 'Save').click();
    await expect(page.getByText('There is a field called "pieces" already.')).toBeVisible();
    await saveField(page, 'Category');
  });

  await test.step('joins a pasted list', async () => {
    await button(page, 'Look-up').click();
    const list = 'Category\tAisle\tBuyer\nholders\tKitchen\tAsha\nSCRUBBERS\tCleaning\tRavi\n';
    await page.getByLabel('Paste two or more columns').fill(`${list}Holders\tGarden\tAsha`);
    await expect(panel(page, 'Preview').getByRole('alert')).toContainText('"holders / Holders" has two values');
    await page.getByLabel('Paste two or more columns').fill(list);
    await expect(previewTable(page, 'Largest keys not in the list').getByRole('cell').first()).toHaveText('Bottles');
    await page.getByLabel('Paste two or more columns').fill(`${list}Bottles\tKitchen\tAsha`);
    await expect(previewFact(page, 'Value with a result')).toHaveText('100.0%');
    await saveField(page);
  });

  await test.step('makes a measure of the landed cost per piece', async () => {
    await button(page, 'Formula').click();
    const formula = page.getByRole('textbox', { name: 'Formula' });
    for (const typed of ['su', '[landedC', ') / su']) {
      await formula.pressSequentially(typed);
      await formula.press('Enter');
    }
    await formula.pressSequentially('[Peices])');
    await expect(page.locator('.formula-marks mark')).toHaveText('[Peices]');
    await formula.fill('SUM([landedCost]) / SUM([pie');
    await page.getByRole('option', { name: '[Pieces]' }).click();
    await formula.press(')');
    await expect(previewFact(page, 'Whole selection')).toHaveText(landedPerPiece(SHIPMENTS).toFixed(2));
    await saveField(page, 'Landed per piece');
  });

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
});

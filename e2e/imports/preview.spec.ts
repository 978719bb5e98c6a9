import { expect, test } from './wizard.ts';

test('every column of a wide file can be reached, by scrolling and by the keyboard', async ({ page, wizard }) => {
  const others = Array.from({ length: 300 }, (_, index) => `Zq${index}`);
  const row = (day) => `2024-01-0${day},import,Example Roasters,10,${others.map((_, index) => index + day)}\n`;
  await wizard.choose('wide.csv', `Date,Flow,Importer,Value (USD),${others}\n${row(1)}${row(2)}`);
  const preview = page.getByRole('region', { name: 'First rows of the file' });
  const list = (column) => preview.getByLabel(`Field of column ${column}`, { exact: true });
  await expect(preview.getByRole('rowheader')).toHaveText(['2', '3']);

  await list('Date').focus();
  for (const column of ['Flow', 'Importer', 'Value (USD)', ...others.slice(0, 20)]) {
    await expect(list(column)).toBeAttached();
    await page.keyboard.press('Tab');
    await expect(list(column)).toBeFocused();
  }

  await preview.evaluate((element) => (element.scrollLeft = element.scrollWidth));
  await expect(list('Zq299')).toBeInViewport();
  await expect(preview.getByRole('rowheader').first()).toBeInViewport();
  const [head, cell] = await Promise.all(
    [list('Zq299'), preview.getByRole('cell', { name: '301' })].map((part) => part.boundingBox()),
  );
  expect(Math.abs(head.x - cell.x)).toBeLessThan(10);
  await list('Zq299').selectOption('weightKg');
  await expect(page.getByTestId('import-weight')).toHaveText('601');
});

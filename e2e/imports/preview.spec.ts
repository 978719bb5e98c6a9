import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, portolan, startPlatform, test } from '../support/index.ts';

test("the preview's line numbers stand beside their rows", async ({ page, folder }) => {
  const [held, previewed] = [join(folder, 'held.csv'), join(folder, 'previewed.csv')];
  writeFileSync(held, 'date,flow,importer,valueUsd\n2023-01-05,import,Earlier,1\n');
  writeFileSync(previewed, 'date,flow,importer,valueUsd\n2024-01-05,import,First,1\n2024-01-06,import,Second,1\n');
  await portolan(folder, 'import', held);
  const platform = await startPlatform(folder);
  try {
    await platform.signIn(page, 'owner');
    await page.goto(`${platform.url}/my-database/import`);
    await page.getByTestId('import-files').setInputFiles(previewed);
    const preview = page.locator('.import-preview');
    await expect(preview.getByText('valueUsd', { exact: true }).last()).toBeVisible();
    const topOf = async (text: string) =>
      (await preview.getByText(text, { exact: true }).last().boundingBox())?.y ?? NaN;
    await expect.poll(async () => Math.abs((await topOf('3')) - (await topOf('Second')))).toBeLessThan(4);
  } finally {
    await platform.stop();
  }
});

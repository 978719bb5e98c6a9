import { expect, test } from '../support/index.ts';
import { panel } from '../views/screen.ts';

const MARKS = { Plotly: 'js-plotly-plot', 'AG Grid': 'ag-root-wrapper' };

test("the shop's first page loads neither Plotly nor AG Grid", async ({ samplePlatform, page }) => {
  const scripts: Promise<string>[] = [];
  page.on('response', (response) => response.request().resourceType() === 'script' && scripts.push(response.text()));
  const loaded = async () => {
    const code = (await Promise.all(scripts)).join();
    return Object.keys(MARKS).filter((library) => code.includes(MARKS[library]));
  };

  await page.goto(samplePlatform.url, { waitUntil: 'networkidle' });
  await expect(page.getByRole('search').first()).toBeVisible();
  expect(await loaded()).toEqual([]);

  // The marks do find them where they are used.
  await samplePlatform.signIn(page, 'admin');
  await expect(page.locator('main')).toBeVisible();
  scripts.length = 0;
  await page.goto(`${samplePlatform.url}/my-database/market-trend`);
  await expect(panel(page, 'Value over time').locator('.bars .point').first()).toBeVisible();
  await expect(page.getByRole('gridcell').first()).toBeVisible();
  expect(await loaded()).toEqual(['Plotly', 'AG Grid']);
});

import { join } from 'node:path';
import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { environmentOf } from '../../simulators/environment.ts';
import { startSourceSimulators, type SourceSimulators } from '../../simulators/sources/index.ts';
import { test as base, expect, portolan, visit } from '../support/index.ts';
import { button, cell, chips, goToView, openView, panel, signInAsAdmin } from '../views/screen.ts';

const test = base.extend<{ sources: SourceSimulators }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async sources({}, use) {
    const sources = await startSourceSimulators({ key: 'right-key' });
    await use(sources);
    await sources.close();
  },
});

/** Every source's address, and no key. */
const addressesOf = ({ config }: SourceSimulators) => ({
  env: Object.fromEntries(Object.entries(environmentOf({ sources: config })).filter(([name]) => name.endsWith('_URL'))),
});

async function pick(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).pressSequentially(text);
  await page.keyboard.press('Enter');
}

test('from an empty profile to the suppliers of coffee to Germany, in four actions', async ({ launch, sources }) => {
  const app = await launch(addressesOf(sources));
  const page = await app.choose('Get data');
  await pick(page, 'Product', 'coffee');
  await pick(page, 'Country', 'Germany');
  await expect(page.getByRole('radio', { name: /Eurostat/ })).toBeChecked();
  await expect(page.getByTestId('fetch-plan')).toContainText('requests');
  expect(sources.requests).toEqual([]);
  await button(page, 'Get the figures').click();

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Countries');
  await expect(chips(page)).toContainText(['Germany', '0901 Coffee']);
  const { rows } = await portolan(app.dataDir, 'stats', '--by', 'partner');
  const suppliers = panel(page, 'Partners');
  await expect(cell(suppliers, 0, 'key')).toHaveText('Brazil');
  expect(rows[0].partner).toBe('BR');
  await expect(cell(suppliers, 0, 'price')).toHaveText(rows[0].priceUsdPerKg.toFixed(2));
  await expect(panel(page, 'Over time').locator('.main-svg').first()).toBeVisible();

  // A search for goods that are not here leads back, filled in.
  await page.getByRole('button', { name: 'Remove the filter: HS code' }).click();
  await page.getByRole('combobox', { name: 'Search' }).fill('葡萄酒');
  await page.getByRole('option', { name: /2204 · Wine/ }).click();
  await page.getByRole('main').getByRole('link', { name: 'Get data' }).click();
  await expect(panel(page, 'Which product, and which country?').locator('.bp6-tag')).toHaveText([
    '2204 · Wine',
    'Germany',
  ]);
});

test('names gaps, cancels, refreshes and keeps a key from the page @long', async ({ launch, sources }) => {
  const app = await launch(addressesOf(sources));
  const page = await app.choose('Get data');
  await visit(page, '/my-database/get-data?hs=0901&reporter=JP&from=2021-01&to=2023-12');
  const held = Promise.withResolvers<undefined>();
  sources.intercept = () => held.promise;
  await button(page, 'Get the figures').click();
  await button(page.getByRole('main'), 'Cancel').click();
  await expect(page.getByRole('alert')).toContainText('Canceled');
  held.resolve(undefined);

  sources.intercept = ({ path, query }) =>
    path.includes('preview') && query.get('period') === '2022' ? { status: 400, body: 'Broken' } : undefined;
  await button(page, 'Get the figures').click();
  const outcome = page.locator('.fetch-outcome');
  await expect(outcome).toContainText(/Failed\s*2022 · Japan/);
  sources.intercept = undefined;
  await button(outcome, 'Try again').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Countries');

  await goToView(page, 'Get data');
  const fetched = page.getByRole('listitem', { name: '0901 Coffee · Japan · Import' });
  await expect(fetched).toContainText('2021 – 2023');
  await button(fetched, 'Refresh').click();
  await expect(fetched.getByRole('status')).toHaveText('Nothing is new.');
  sources.trade.revisions.set('2023', (flow) => ({ ...flow, usd: flow.usd + 1 }));
  await button(fetched, 'Refresh').click();
  await expect(fetched.getByRole('status')).toContainText('earlier records were revised');
  await fetched.getByLabel('Schedule').selectOption('Every week');
  await expect(fetched).toContainText('next');

  await visit(page, '/my-database/get-data?hs=0901&reporter=US&from=2023-01&to=2023-02');
  await page.getByRole('radio', { name: /US Census/ }).check();
  await expect(button(page, 'Get the figures')).toBeDisabled();
  await button(panel(page, 'Which product, and which country?'), 'Enter the key').click();
  await page.getByRole('dialog').getByLabel('Key', { exact: true }).fill('right-key');
  await button(page, 'Save').click();
  await expect(button(page, 'Get the figures')).toBeEnabled();
  expect(await page.content()).not.toContain('right-key');
  await button(page, 'Get the figures').click();
  await expect(chips(page)).toContainText(['United States']);
  await goToView(page, 'Get data');
  await button(page, 'Remove the key').click();
  await expect(page.getByRole('listitem', { name: 'US Census Bureau' })).toContainText('Needs a free key');
});

test("offers the ECB's rates, and the codes that keep a series whole @long", async ({ launch, sources, folder }) => {
  const app = await launch(addressesOf(sources));
  const [trade, table] = [join(folder, 'phones.csv'), join(folder, 'correlation.csv')];
  const header = 'Date,Flow,Reporter,Partner,HS code,Value (EUR)';
  writeFileSync(trade, `${header}\n2021-05-03,Import,DE,CN,851712,100\n2022-05-03,Import,DE,CN,851713,120\n`);
  writeFileSync(table, 'HS2022,HS2017,Relationship\n851713,851712,1:1\n');
  const page = await app.choose('Get data');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Get data');
  await portolan(app.dataDir, 'import', trade);
  await page.getByTestId('correlation-file').setInputFiles(table);
  await expect(page.getByRole('listitem', { name: 'Correlation tables' })).toContainText('HS 2022 loaded');

  await visit(page, '/my-database/market-trend?hs=851713');
  await button(page, 'Add them').click();
  await expect(chips(page)).toHaveText([/851712 Mobile phones \(before 2022\), 851713 Smartphones/]);
  await expect(page.locator('.notes')).toContainText('hold the same goods before and after HS 2022');
  await button(page, "Get the ECB's rates").click();
  await expect(page.locator('.notes')).not.toContainText('EUR');
  expect((await portolan(app.dataDir, 'stats')).total.unconverted).toEqual({});
});

test('a vendor states a licence and withdraws it, and a server takes no key from a page @long', async ({
  page,
  platform,
}) => {
  await signInAsAdmin(page, platform);
  await openView(page, platform, 'get-data');
  const comtrade = page.getByRole('listitem', { name: 'UN Comtrade' });
  await expect(comtrade).toContainText('PORTOLAN_COMTRADE_KEY');
  await button(comtrade, 'State a licence').click();
  await button(page, 'We hold this licence').click();
  await expect(page.getByRole('dialog')).toContainText('Say which licence you hold.');
  await page.getByLabel('The licence', { exact: true }).fill('Agreement <b>7</b>');
  await button(page, 'We hold this licence').click();
  await expect(comtrade).toContainText('Agreement <b>7</b>');
  await button(comtrade, 'Withdraw the licence').click();
  await button(page.getByRole('dialog'), 'Withdraw the licence').click();
  await expect(comtrade).not.toContainText('Agreement');
});

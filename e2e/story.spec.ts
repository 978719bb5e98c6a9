import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportRecords, readRecords, sidebarLink } from './desktop/helpers.ts';
import { dropFile, expect, sampleFile, test } from './support/index.ts';
import { expectMoney, money } from './views/screen.ts';

const sum = (records, column) => records.reduce((total, record) => total + (record[column] ?? 0), 0);

/** From the first start to a workbook whose totals are those on the screen. */
async function mainJob({ launch, folder }, { file, valueColumn, total, partner, trader, port }) {
  const app = await launch();
  const page = await app.choose('Import my files');
  const figure = (name) => page.getByTestId(`figure-${name}`);
  const row = (text) => page.getByRole('row').filter({ hasText: text }).first();

  await test.step('see what was recognised, and import', async () => {
    await dropFile(page.getByText('Drop your trade files here'), file);
    await expect(page.getByTestId('import-records')).toHaveText(String(total.records));
    await expect(page.getByTestId('import-value')).toHaveText(money(total.valueUsd));
    await expect(page.getByLabel(`Field of column ${valueColumn}`)).toHaveValue('valueUsd');
    await page.getByTestId('start-import').click();
    await page.getByRole('link', { name: 'Analyse the market' }).click();
  });

  await test.step('study the market, traders, ports and countries', async () => {
    await expectMoney(figure('value'), total.valueUsd);
    await expect(page.locator('.js-plotly-plot .bars .point').first()).toBeVisible();
    for (const [view, name] of Object.entries({ Traders: trader, Ports: port, Countries: partner.name })) {
      await sidebarLink(page, view).click();
      await expect(row(name)).toBeVisible();
      await expectMoney(figure('value'), total.valueUsd);
    }
  });

  await test.step("open a country's records", async () => {
    await expectMoney(row(partner.name).locator('[col-id=valueUsd]'), partner.valueUsd);
    await row(partner.name).hover();
    await page
      .locator(`[row-id="${await row(partner.name).getAttribute('row-id')}"]`)
      .getByTitle('Show records')
      .click();
    await expect(page.getByRole('heading', { name: 'Trade details' })).toBeVisible();
    await expect(figure('records')).toHaveText(String(partner.records));
    await expectMoney(figure('value'), partner.valueUsd);
  });

  await test.step('export them, and find the same totals in the workbook', async () => {
    const workbook = join(folder, 'records.xlsx');
    await app.answerSaveDialog(workbook);
    await exportRecords(page);
    await expect.poll(() => existsSync(workbook), { timeout: 60_000 }).toBe(true);
    const records = await readRecords(workbook);
    expect(new Set(records.map((record) => record.Partner))).toEqual(new Set([partner.name]));
    await expect(figure('records')).toHaveText(String(records.length));
    await expectMoney(figure('value'), sum(records, 'Value (USD)'));
    await expect(figure('weight')).toHaveText(Math.round(sum(records, 'Weight (kg)')).toLocaleString('en'));
  });
}

test("a publisher's file goes from the disk to the same totals in Excel", async ({ launch, folder }) => {
  const file = sampleFile('trase-wood-pulp.csv');
  test.skip(!file, 'The real customs files are absent');
  await mainJob(
    { launch, folder },
    {
      file,
      valueColumn: 'fob',
      total: { records: 99, valueUsd: 655_059_684.86 },
      partner: { name: 'China', records: 26, valueUsd: 172_937_732.04 },
      trader: 'ALTO PARANA',
      port: 'IGUAZU',
    },
  );
});

test("a vendor's file, saved in Spanish, does the same @long", async ({ launch, folder }) => {
  const file = join(folder, 'ficticio.csv');
  writeFileSync(
    file,
    `Importaciones (datos ficticios)

Fecha;Régimen;Partida;Importador;País de origen;Aduana;Peso neto;Valor CIF USD
15/01/2024;Importación;0901.11;Tostadora Ejemplo S.A.;Brasil;Callao;1.000,5;4.200,50
20/02/2024;Importación;0901.11;Tostadora Ejemplo SA;Colombia;Paita;500;2.600,25
28/02/2024;Importación;0901.11;Café de Muestra E.I.R.L.;Brasil;Callao;2.000;8.100,10
`,
    'latin1',
  );
  await mainJob(
    { launch, folder },
    {
      file,
      valueColumn: 'Valor CIF USD',
      total: { records: 3, valueUsd: 14_900.85 },
      partner: { name: 'Brazil', records: 2, valueUsd: 12_300.6 },
      trader: 'Tostadora Ejemplo',
      port: 'Callao',
    },
  );
});

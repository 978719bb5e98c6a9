import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { findOnPath } from '../../scripts/launcher/environment.js';
import { button, field } from '../accounts/steps.ts';
import { portolan, visit } from '../support/index.ts';
import { expect, run, test } from './helpers.ts';

const NEWS = 'New supplier: New Estate, first seen 2026-02-27';

/** Watches a buyer in the sample, and then imports its shipment from a new supplier. */
async function raiseAlert(page: Page, dataDir: string, folder: string) {
  const importRow = (date: string, exporter: string) => {
    const file = join(folder, `${date}.csv`);
    const row = `${date},import,090111,Example Roasters,${exporter},1000,4000`;
    writeFileSync(file, `Date,Flow,HS code,Importer,Exporter,Weight (kg),Value (USD)\n${row}\n`);
    return portolan(dataDir, 'import', file);
  };
  await importRow('2026-01-30', 'Old Estate');
  await visit(page, '/my-database/trader?importer=Example+Roasters');
  await button(page, 'Watch for changes').click();
  await field(page, 'Name').fill('Roasters');
  await page.getByRole('dialog').getByText('Also by e-mail').click();
  await button(page.getByRole('dialog'), 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await visit(page, '/my-database/country');
  await importRow('2026-02-27', 'New Estate');
}

test('an alert reaches the mail server, with a link to its view @long', async ({ sample: { app, page }, folder }) => {
  await raiseAlert(page, join(app.profile, 'workspaces', 'sample'), folder);
  const mailed = () =>
    page.evaluate(async () => {
      const { data } = await (await fetch('/api/system/sample/inbox')).json();
      return data.filter(({ subject }) => subject === 'Alert: Roasters');
    });
  await expect
    .poll(mailed)
    .toMatchObject([{ to: expect.stringMatching(/^admin@/), text: expect.stringContaining(NEWS) }]);
  expect((await mailed())[0].text).toMatch(/\nhttp:\S+\/my-database\/trader\?importer=Example/);
});

test.describe('with a real notification service', () => {
  test.skip(process.platform !== 'linux' || !findOnPath('dunst'), 'Needs dunst');

  test('an alert is shown by the system, and a click on it opens its view @long', async ({
    sample: { app, page },
    folder,
  }) => {
    writeFileSync(join(folder, 'dunstrc'), '[all]\nsummary = "*"\noverride_dbus_timeout = 0\ntimeout = 0\n');
    const dunst = spawn('dunst', ['-config', join(folder, 'dunstrc')], { stdio: 'ignore' });
    const ask = async (...args: string[]) => (await run('dunstctl', args)).stdout.trim();
    try {
      await raiseAlert(page, join(app.profile, 'workspaces', 'sample'), folder);
      await expect.poll(() => ask('count', 'displayed')).toBe('1');
      await ask('action');
      await expect(page).toHaveURL(/trader\?importer=Example/);
      await ask('close-all');
      const [[shown]] = JSON.parse(await ask('history')).data;
      expect([shown.summary.data, shown.body.data]).toEqual(['Alert: Roasters', NEWS]);
    } finally {
      dunst.kill();
    }
  });
});

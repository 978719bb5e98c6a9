import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath } from '../../scripts/launcher/environment.js';
import { Inbox } from '../../simulators/inbox.ts';
import { startMailSimulator } from '../../simulators/mail.ts';
import { button, field } from '../accounts/steps.ts';
import { portolan, startPlatform, visit } from '../support/index.ts';
import { command, expect, run, statusBar, test as base } from './helpers.ts';

const NEWS = 'New supplier: New Estate, first seen 2024-02-28';
const WATCHED = '/my-database/trader?flow=import';

/** The app, on a platform with a mail server. Its user watches imports, and `raise` brings a new supplier. */
const test = base.extend({
  async watching({ launch, folder }, use) {
    const [data, inbox] = [join(folder, 'platform'), new Inbox()];
    const importRow = (date: string, exporter: string) => {
      const file = join(folder, `${date}.csv`);
      const row = `${date},import,090111,Example Roasters,${exporter},1000,4000`;
      writeFileSync(file, `Date,Flow,HS code,Importer,Exporter,Weight (kg),Value (USD)\n${row}\n`);
      return portolan(data, 'import', file);
    };
    await importRow('2024-01-30', 'Old Estate');
    const { path } = await portolan(data, 'add-admin', 'li', '--email', 'li@sample.example');
    const mail = await startMailSimulator(inbox);
    const env = { PORTOLAN_SMTP_URL: mail.url, PORTOLAN_SMTP_FROM: 'alerts@sample.example' };
    const platform = await startPlatform(data, 0, env);

    const app = await launch();
    const welcome = await app.firstWindow();
    await welcome.getByText('Welcome to Portolan').waitFor();
    const address = new URL(path, platform.url).href;
    const page = await app.windowAfter(() => command(welcome, 'connectPlatform', { address }).catch(() => undefined));
    await expect(statusBar(page)).toContainText('1 record');
    await visit(page, WATCHED);
    await button(page, 'Watch for changes').click();
    await field(page, 'Name').fill('Roasters');
    await page.getByRole('dialog').getByText('Also by e-mail').click();
    await button(page.getByRole('dialog'), 'Save').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await visit(page, '/my-database/country');

    await use({ page, inbox, raise: () => importRow('2024-02-28', 'New Estate') });
    await platform.stop();
    await mail.close();
  },
});

test('an alert is mailed, with a link to its view @long', async ({ watching: { inbox, raise } }) => {
  await raise();
  const mail = { to: 'li@sample.example', subject: 'Alert: Roasters', text: expect.stringContaining(NEWS) };
  await expect.poll(inbox.list).toMatchObject([mail]);
  expect(inbox.list()[0].text).toContain(WATCHED);
});

test.describe('with a real notification service', () => {
  test.skip(process.platform !== 'linux' || !findOnPath('dunst'), 'Needs dunst');

  test('an alert is shown by the system, and a click on it opens its view @long', async ({
    watching: { page, raise },
    folder,
  }) => {
    writeFileSync(join(folder, 'dunstrc'), '[all]\nsummary = "*"\noverride_dbus_timeout = 0\ntimeout = 0\n');
    const dunst = spawn('dunst', ['-config', join(folder, 'dunstrc')], { stdio: 'ignore' });
    const ask = async (...args: string[]) => (await run('dunstctl', args)).stdout.trim();
    try {
      // An earlier test's notification makes the bus start a dunst of its own, which may still show it.
      await expect(() => ask('close-all')).toPass();
      await expect.poll(() => ask('count', 'displayed')).toBe('0');
      await raise();
      await expect.poll(() => ask('count', 'displayed')).toBe('1');
      await ask('action');
      await expect(page).toHaveURL(/my-database\/trader\?flow=import/);
      await ask('close-all');
      const [[shown]] = JSON.parse(await ask('history')).data;
      expect([shown.summary.data, shown.body.data]).toEqual(['Alert: Roasters', NEWS]);
    } finally {
      dunst.kill();
    }
  });
});

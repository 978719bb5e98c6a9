import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { desktopCommand, portolan, visit } from '../support/index.ts';
import {
  expect,
  readRecords,
  run,
  sampleServerPid,
  sidebarLink,
  SMALL_SAMPLE,
  statusBar,
  test,
  windowsOf,
} from './helpers.ts';

test('the palette, find, zoom, context menu and links serve the keyboard and the mouse @long', async ({
  sample: { app, page },
}) => {
  const palette = async (typed: string) => {
    await app.menu(page, 'palette');
    await page.getByRole('combobox', { name: 'Go to a view' }).fill(typed);
  };
  const entries = page.getByRole('listbox', { name: 'Go to a view' }).getByRole('option');
  await palette('ports');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/portStatistical$/);
  await palette('0901');
  await page.getByRole('option', { name: /^0901/ }).first().click();
  await expect(page).toHaveURL(/market-trend\?hs=0901/);

  const { rows } = await portolan(join(app.profile, 'workspaces', 'sample'), 'stats', '--by', 'importer', '--top', '2');
  const company = rows.map((row) => row.importer).find(Boolean);
  await palette(company);
  await expect(entries.first()).toContainText(company);
  const other = await app.windowAfter(() => page.keyboard.press('ControlOrMeta+Enter'));
  await expect(other.getByRole('heading', { level: 1 })).toHaveText(company);
  await other.close();

  await app.menu(page, 'find');
  const find = page.getByRole('textbox', { name: 'Find in page' });
  const count = page.locator('.find-bar output');
  const marked = () => page.evaluate(() => [...CSS.highlights.get('current-match')].map(String));
  await find.pressSequentially('origin PL');
  await expect(count).toHaveAttribute('data-count', '1 / 1');
  expect(await marked()).toEqual(['Origin pl']);
  await find.fill('market');
  await find.press('Enter');
  await expect(count).toHaveAttribute('data-count', /^2 \//);
  await find.fill('(.*');
  await expect(count).toHaveAttribute('data-count', '0 / 0');
  await find.fill('market');
  await find.press('Escape');
  await expect.poll(marked).toEqual([]);

  await app.menu(page, 'zoomIn');
  await expect.poll(() => page.evaluate(() => devicePixelRatio)).toBeGreaterThan(1);
  await app.menu(page, 'resetZoom');
  await expect.poll(() => page.evaluate(() => devicePixelRatio)).toBe(1);

  await app.electron.evaluate(({ Menu }) => {
    Menu.prototype.popup = function () {
      globalThis.popup = this.items.map(({ label }) => label);
    };
  });
  await sidebarLink(page, 'Traders').click({ button: 'right' });
  await expect.poll(() => app.electron.evaluate(() => globalThis.popup)).toContain('Open in a new window');

  await test.step('a second start hands its link to the first, and ends', async () => {
    await app.menu(page, 'copyLink');
    await expect(page.getByText('The link is copied')).toBeVisible();
    const link = await app.electron.evaluate(({ clipboard }) => clipboard.readText());
    expect(link).toMatch(/^portolan:\/\/sample\/my-database\/market-trend\?hs=0901/);
    const { executablePath, args, env } = desktopCommand(app.profile, { args: [link, 'missing.csv'] });
    const missing = expect(page.getByText(/Cannot read .*missing\.csv/)).toBeVisible();
    await Promise.all([run(executablePath, args, { env }), missing]);
    expect((await windowsOf(app, 2)).map((one) => one.url())).toEqual([page.url(), page.url()]);
  });
});

test('keys pressed on the keyboard itself reach the menu, and a middle click opens a company @long', async ({
  sample: { app, page },
}) => {
  test.skip(process.platform !== 'linux', 'The keys are pressed through X11');
  const native = await app.electron.browserWindow(page);
  const id = await native.evaluate((window) => String(window.getNativeWindowHandle().readUInt32LE()));
  const press = (keys: string) => run('xdotool', ['windowfocus', '--sync', id, 'key', keys]);
  const zoom = () => page.evaluate(() => devicePixelRatio);

  await press('ctrl+KP_Add');
  await expect.poll(zoom).toBeGreaterThan(1);
  await press('ctrl+0');
  await expect.poll(zoom).toBe(1);
  await press('ctrl+slash');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Command palette');
  await press('ctrl+k');
  await page.getByRole('combobox', { name: 'Go to a view' }).fill('traders');
  await page.keyboard.press('Enter');

  const company = page.getByRole('gridcell').getByRole('link').filter({ hasText: /\S/ }).first();
  const other = await app.windowAfter(() => company.click({ button: 'middle' }));
  await expect(other.getByRole('heading', { level: 1 })).toHaveText(await company.innerText());
});

test('when the server process dies, a call in flight fails clearly and the server comes back', async ({
  sample: { app, page },
}) => {
  test.skip(process.platform === 'win32', 'Windows cannot pause a process');
  const pid = await sampleServerPid(app);
  process.kill(pid, 'SIGSTOP');
  const answer = await page.evaluateHandle(async () => ({
    body: (await fetch('/api/business/statistics/holdings')).json(),
  }));
  // One more round through the main process, by when the call has left it.
  await page.evaluate(() => fetch('/assets/none.js'));
  process.kill(pid, 'SIGKILL');
  expect(await answer.evaluate(({ body }) => body)).toMatchObject({ code: 500, msg: 'apiMsg.serverStopped' });

  await sidebarLink(page, 'Countries').click();
  await expect(page.locator('.chart').first()).toBeVisible();
  await expect(statusBar(page)).toContainText(SMALL_SAMPLE);
  expect(readFileSync(join(app.profile, 'logs', 'portolan.log'), 'utf8')).toContain('The server of sample ended');
});

test('a bulk export counts first, and writes one file for each or one in all, replacing nothing @long', async ({
  sample: { app, page },
  folder,
}) => {
  const target = join(folder, 'bulk');
  mkdirSync(target);
  writeFileSync(join(target, 'Fictional sample - 2024.xlsx'), 'older');
  await app.answerOpenDialog(target);
  await app.menu(page, 'bulkExport');
  const tick = (panel: string, text: string | RegExp) =>
    page.getByRole('region', { name: panel }).getByText(text, { exact: true }).click();
  await tick('Products', /^0901/);
  await tick('Products', /^8507/);
  await tick('Flows', 'Export');
  await tick('Years', '2024');
  await tick('Years', '2025');
  await page.getByLabel('Template').selectOption('compact');

  const filter = ['hs=0901', 'hs=8507', 'flow=export', 'year=2024', 'year=2025'].map((pair) => `--where=${pair}`);
  const { records } = (await portolan(join(app.profile, 'workspaces', 'sample'), 'stats', ...filter)).total;
  const total = page.locator('.bulk-total output');
  await expect(total).toHaveText(`${records} records · 1 file`);
  await page.getByRole('button', { name: 'Export to a folder' }).click();
  await expect(page.locator('.downloads [data-status=done]')).toHaveCount(1);
  await page.keyboard.press('Escape');
  await tick('Files', 'Year');
  await expect(total).toHaveText(`${records} records · 2 files`);
  await page.getByRole('button', { name: 'Export to a folder' }).click();
  await expect(page.locator('.downloads [data-status=done]')).toHaveCount(3);

  const names = ['Fictional sample.xlsx', 'Fictional sample - 2024 (2).xlsx', 'Fictional sample - 2025.xlsx'];
  expect(readdirSync(target).sort()).toEqual([...names, 'Fictional sample - 2024.xlsx'].sort());
  const [all, earlier, later] = await Promise.all(names.map((name) => readRecords(join(target, name))));
  expect(all).toHaveLength(records);
  expect([...later, ...earlier]).toEqual(all);
  expect(new Set(later.map((record) => record.Date.getUTCFullYear()))).toEqual(new Set([2025]));

  await visit(page, '/my-database/bulk-export?split=product,country,flow,year');
  await expect(page.getByText('at most 500 files')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Export to a folder' })).toBeDisabled();
});

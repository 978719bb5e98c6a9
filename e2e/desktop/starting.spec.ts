import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DesktopApp } from '../support/desktop-app.ts';
import { portolan } from '../support/index.ts';
import { expect, statusBar, test, TWO_RECORDS } from './helpers.ts';

function leaveWindow(folder: string, workspaceId: string): void {
  const bounds = { x: 0, y: 0, width: 1440, height: 900 };
  const window = { workspaceId, path: '/my-database/market-trend', bounds, maximized: false, linkGroup: null };
  mkdirSync(join(folder, 'profile'), { recursive: true });
  writeFileSync(join(folder, 'profile', 'settings.json'), JSON.stringify({ windows: [window] }));
}

const serversOf = ({ electron }: DesktopApp) =>
  electron.evaluate(({ app }) => app.getAppMetrics().flatMap(({ name }) => (name?.startsWith('Portolan') ? name : [])));

test('a saved window takes the server that was started ahead, and shows no chart but its own', async ({
  launch,
  folder,
}) => {
  writeFileSync(join(folder, 'two.csv'), TWO_RECORDS);
  await portolan(join(folder, 'profile', 'workspaces', 'default'), 'import', join(folder, 'two.csv'));
  leaveWindow(folder, 'default');
  const app = await launch();
  const page = await app.firstWindow();
  await expect(statusBar(page)).toContainText('2 records');
  await expect(page.getByRole('img', { name: 'Value over time' }).locator('.bars .point').first()).toBeVisible();
  await expect(page.locator('body > .js-plotly-plot')).toHaveCount(0);
  expect(await serversOf(app)).toEqual(['Portolan server default']);
});

test('a server that was started ahead for a workspace that is no longer listed is ended', async ({
  launch,
  folder,
}) => {
  leaveWindow(folder, 'forgotten');
  const app = await launch();
  await expect((await app.firstWindow()).getByRole('button', { name: 'Explore the sample' })).toBeVisible();
  await expect.poll(() => serversOf(app)).toEqual([]);
});

import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DEFAULT_WORKSPACE_ID } from '../../contract/desktop/index.ts';
import { electronEnvironment } from '../../scripts/launcher/electron.js';
import { SANDBOX_ARGS } from '../../scripts/launcher/sandbox.js';
import { ROOT } from '../cache.ts';

export const CHART = '[aria-label="Value over time"] .bars .point';

export interface App {
  entry: string;
  profile: string;
}

export function commandOf({ entry, profile }: App) {
  return {
    executablePath: process.env.PORTOLAN_TEST_ELECTRON ?? '',
    args: [entry, ...SANDBOX_ARGS, '--disable-gpu', '--lang=en-US'],
    env: electronEnvironment({ PORTOLAN_PROFILE: profile, NODE_COMPILE_CACHE: undefined }) as Record<string, string>,
  };
}

export const emptyApp = (profile: string): App => ({ entry: join(import.meta.dirname, 'empty-app.js'), profile });

/** The built app, with a copy of this workspace as its own. */
export async function ourApp(profile: string, workspace: string): Promise<App> {
  await mkdir(profile, { recursive: true });
  await cp(workspace, join(profile, 'workspaces', DEFAULT_WORKSPACE_ID), { recursive: true });
  return { entry: ROOT, profile };
}

/** Makes it start as if it had been left with a window on each of these pages of My Database. */
export async function leftOn(app: App, ...pages: string[]): Promise<App> {
  const windows = pages.map((page, index) => ({
    workspaceId: DEFAULT_WORKSPACE_ID,
    path: `/my-database/${page}`,
    bounds: { x: 300 * index, y: 200 * index, width: 1440, height: 900 },
    maximized: false,
    linkGroup: null,
  }));
  await writeFile(join(app.profile, 'settings.json'), JSON.stringify({ windows }));
  return app;
}

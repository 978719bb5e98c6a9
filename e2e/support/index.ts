import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test as base, type Page } from '@playwright/test';
import { makeFolder, portolan, startPlatform, type Platform } from './command-line.ts';
import { launchDesktop, type DesktopApp, type LaunchOptions } from './desktop-app.ts';

export { expect } from '@playwright/test';
export * from './command-line.ts';
export * from './desktop-app.ts';
export * from './drop-file.ts';

/** The script that gives a page `window.axe`, which checks its accessibility. */
export const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

const SAMPLE_ROWS = 20_000;

interface TestFixtures {
  /** Skips a test whose title ends in `@long`, unless all are asked for. */
  longTestGate: undefined;
  /** An empty folder, removed after the test. */
  folder: string;
  /** Starts the Electron app. Every start within one test has the same, at first empty, profile. */
  launch: (options?: LaunchOptions) => Promise<DesktopApp>;
  /** `portolan serve` on an empty workspace of this test's own. */
  platform: Platform;
  /** Chromium, signed in to `samplePlatform` as `admin`. */
  samplePage: Page;
}

interface WorkerFixtures {
  /** `portolan serve` on a small sample, shared by all tests: leave its records as they are. */
  samplePlatform: Platform;
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from this pattern, and some have none. */
export const test = base.extend<TestFixtures, WorkerFixtures>({
  longTestGate: [
    async ({}, use, testInfo) => {
      const isLeftOut = testInfo.tags.includes('@long') && !process.env.PORTOLAN_TEST_ALL;
      testInfo.skip(isLeftOut, 'It takes long: set PORTOLAN_TEST_ALL=1');
      await use(undefined);
    },
    { auto: true },
  ],

  async folder({}, use) {
    const folder = makeFolder();
    await use(folder.path);
    folder.remove();
  },

  async launch({ folder }, use, testInfo) {
    const apps: DesktopApp[] = [];
    await use(async (options) => {
      const app = await launchDesktop(join(folder, 'profile'), options);
      apps.push(app);
      return app;
    });
    if (apps.length > 0 && testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach('log', { path: join(folder, 'profile', 'logs', 'portolan.log') }).catch(() => undefined);
    }
    for (const app of apps) await app.close();
  },

  async platform({ folder }, use) {
    const platform = await startPlatform(join(folder, 'platform'));
    await use(platform);
    await platform.stop();
  },

  samplePlatform: [
    async ({}, use) => {
      const folder = makeFolder();
      await portolan(folder.path, 'sample', '--rows', String(SAMPLE_ROWS));
      const platform = await startPlatform(folder.path);
      await use(platform);
      await platform.stop();
      folder.remove();
    },
    { scope: 'worker' },
  ],

  async samplePage({ page, samplePlatform }, use) {
    await samplePlatform.signIn(page, 'admin');
    await use(page);
  },
});

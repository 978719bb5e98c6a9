import { defineConfig } from '@playwright/test';
import { findOnPath } from './scripts/launcher/environment.js';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/global-setup.js',
  // The Electron tests share one screen, and with it the focus and the clipboard.
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    screenshot: 'only-on-failure',
    launchOptions: {
      // The shell has no browser window to set up for each test, which spares a third of the time.
      executablePath: process.env.PORTOLAN_CHROMIUM ?? findOnPath('chromium-headless-shell') ?? findOnPath('chromium'),
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
});

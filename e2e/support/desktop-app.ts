import { join } from 'node:path';
import { _electron, type Page } from '@playwright/test';
import { electronEnvironment } from '../../scripts/launcher/electron.js';
import { SANDBOX_ARGS } from '../../scripts/launcher/sandbox.js';
import { ROOT } from './command-line.ts';

export interface LaunchOptions {
  args?: string[];
  env?: Record<string, string>;
}

export type DesktopApp = Awaited<ReturnType<typeof launchDesktop>>;

/** The program, arguments and variables that start the built app on a profile. */
export function desktopCommand(profile: string, { args = [], env = {} }: LaunchOptions = {}) {
  return {
    executablePath: process.env.PORTOLAN_TEST_ELECTRON!,
    args: [ROOT, ...SANDBOX_ARGS, '--disable-gpu', '--lang=en-US', ...args],
    env: electronEnvironment({ PORTOLAN_PROFILE: profile, ...env }),
  };
}

export async function launchDesktop(profile: string, options?: LaunchOptions) {
  // Playwright would otherwise turn the sandbox off for every user.
  const electron = await _electron.launch({
    ...desktopCommand(profile, options),
    chromiumSandbox: true,
    colorScheme: null,
  });
  electron.context().setDefaultTimeout(60_000);

  /** Native dialogs are out of a test's reach, so each of this kind gives this answer from now on. */
  const answer = (method: string, result: object) =>
    electron.evaluate(
      ({ dialog }, { method, result }) => {
        const shown = (globalThis.shownDialogs ??= []);
        dialog[method] = async (...args) => {
          shown.push(args.at(-1));
          return result;
        };
      },
      { method, result },
    );

  /** Does something that opens a window, and gives that window. */
  async function windowAfter(action: () => Promise<unknown>) {
    const [page] = await Promise.all([electron.waitForEvent('window'), action()]);
    return page;
  }

  /** Clicks on something that closes its own window, which Playwright may report as a failed click. */
  const clickAway = (page: Page, name: string | RegExp) =>
    page
      .getByRole('button', { name })
      .click()
      .catch((error) => {
        if (!page.isClosed()) throw error;
      });

  return {
    electron,
    profile,
    /** The workspace that "Import my files" opens. */
    dataDir: join(profile, 'workspaces', 'default'),
    firstWindow: () => electron.firstWindow(),
    windowAfter,
    clickAway,
    /** Takes one of the welcome window's choices, and gives the workspace's window. */
    async choose(choice: 'Get data' | 'Import my files' | 'Explore the sample') {
      const welcome = await electron.firstWindow();
      return windowAfter(() => clickAway(welcome, new RegExp(choice)));
    },
    /** Without a path, the user cancels. */
    answerSaveDialog: (filePath?: string) =>
      answer('showSaveDialog', { canceled: !filePath, filePath: filePath ?? '' }),
    answerOpenDialog: (...filePaths: string[]) => answer('showOpenDialog', { canceled: !filePaths.length, filePaths }),
    answerMessageBox: (response: number) => answer('showMessageBox', { response }),
    /** The options of every dialog that was answered. */
    shownDialogs: () => electron.evaluate(() => globalThis.shownDialogs ?? []),
    /** Picks an item of the application menu by its id, as if in this window. */
    async menu(page: Page, id: string) {
      const window = await electron.browserWindow(page);
      await electron.evaluate(
        ({ Menu }, { id, window }) => Menu.getApplicationMenu()!.getMenuItemById(id)!.click(undefined, window),
        { id, window },
      );
    },
    async close() {
      // A running download makes the app ask before it quits.
      await answer('showMessageBox', { response: 0 }).catch(() => undefined);
      await electron.close();
    },
  };
}

/** Goes to a page of the app, such as `/my-database/country`, in a window of the desktop app. */
export function visit(page: Page, path: string) {
  return page.goto(`app://portolan${path}`);
}

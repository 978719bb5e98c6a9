import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { app, Notification } from 'electron';
import { message, messageText } from '../contract/catalogue.ts';
import { log } from './log.ts';
import { localeOf } from './preferences.ts';
import { answerChallenge, type Answer } from './proxy.ts';
import type { Services } from './services.ts';

const CHECK_MS = 6 * 60 * 60 * 1000;

/** electron-builder writes the feed's file only into a build that was given a feed. Any other asks nobody. */
export async function followUpdates({ settings, windows }: Services): Promise<void> {
  if (!app.isPackaged || !existsSync(join(process.resourcesPath, 'app-update.yml'))) return;
  const { autoUpdater } = (await import('electron-updater')).default;
  autoUpdater.logger = log;
  autoUpdater.on('update-downloaded', ({ version }) => {
    const news = message('updateReady', { version });
    windows.latest()?.send({ type: 'notice', message: news, intent: 'success' });
    new Notification({ title: app.name, body: messageText(news, localeOf(settings)) }).show();
  });
  // Chromium keeps a login that works, so a second challenge within one check is a refusal.
  let challenges = 0;
  autoUpdater.on('login', (challenge, answer) => {
    // It is Electron's own callback, which cancels when given nothing.
    void answerChallenge(challenge, challenges++ === 0, answer as Answer);
  });
  const check = (): void => {
    challenges = 0;
    // The updater logs its own failures.
    autoUpdater.checkForUpdates().catch(() => undefined);
  };
  check();
  setInterval(check, CHECK_MS);
}
